#if WAYFARE_TILEMAP
using System.Collections.Generic;
using UnityEngine;

namespace Wayfare
{
    /// <summary>Rectangular or isometric cells, as a grid.</summary>
    internal sealed class SquareCellMap : CellMap
    {
        private static readonly Vector2[] Square = { new Vector2(-0.5f, -0.5f), new Vector2(0.5f, -0.5f), new Vector2(0.5f, 0.5f), new Vector2(-0.5f, 0.5f) };

        public SquareCellMap(RectInt bounds) : base(bounds) { }

        public override Vector2[] Corners => Square;

        public override float RowHeight => 1;

        public override (Vector2 Low, Vector2 High) Extent => (Vector2.zero, new Vector2(Bounds.width, Bounds.height));

        public override Vector2 Centre(int index) => new Vector2(index % Bounds.width + 0.5f, index / Bounds.width + 0.5f);

        public override Map Build() => Map.FromChars(new string(Cells), Bounds.width, Bounds.height);

        public override bool Update(Map map, List<int> changed)
        {
            foreach (var index in changed) map.Set(new Point(index % Bounds.width, index / Bounds.width), Cells[index]);
            return true;
        }
    }
}
#endif
