#if WAYFARE_TILEMAP
using System;
using System.Collections.Generic;
using System.Text;
using UnityEngine;

namespace Wayfare
{
    /// <summary>
    /// Hexagonal cells, as a flat navmesh with a polygon for each, because a crowd does not walk on a grid of hexes. The origin is the
    /// centre of the first cell, whose row must be even. Odd rows are shifted by half a cell toward the higher columns.
    /// </summary>
    internal sealed class HexCellMap : CellMap
    {
        /// <summary>All corners lie on a lattice of these steps, so that neighbours share them exactly.</summary>
        private const double StepX = 0.5, StepY = 0.28867513459481287;

        private static readonly (int X, int Y)[] Steps = { (0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1) };
        private static readonly Vector2[] Hexagon = Array.ConvertAll(Steps, ToVector);

        private Vector2 low, high;

        public HexCellMap(RectInt bounds) : base(bounds) { }

        public override Vector2[] Corners => Hexagon;

        public override float RowHeight => (float)(3 * StepY);

        public override (Vector2 Low, Vector2 High) Extent => (low, high);

        public override Vector2 Centre(int index) => ToVector(CentreInSteps(index));

        public override Map Build()
        {
            var (vertices, indices, sizes, areas) = (new List<double>(), new List<int>(), new List<int>(), new StringBuilder());
            var numbers = new Dictionary<(int X, int Y), int>();
            (low, high) = (Vector2.positiveInfinity, Vector2.negativeInfinity);
            for (var index = 0; index < Cells.Length; index++)
            {
                if (Cells[index] == Areas.Wall) continue;
                var centre = CentreInSteps(index);
                foreach (var step in Steps)
                {
                    var corner = (X: centre.X + step.X, Y: centre.Y + step.Y);
                    if (numbers.TryAdd(corner, numbers.Count))
                    {
                        vertices.Add(corner.X * StepX);
                        vertices.Add(corner.Y * StepY);
                        (low, high) = (Vector2.Min(low, ToVector(corner)), Vector2.Max(high, ToVector(corner)));
                    }
                    indices.Add(numbers[corner]);
                }
                sizes.Add(Steps.Length);
                areas.Append(Cells[index]);
            }
            return sizes.Count == 0 ? null : Map.FromPolygons(2, vertices.ToArray(), indices.ToArray(), sizes.ToArray(), areas.ToString());
        }

        /// <summary>The navmesh is one tile, and replacing that keeps the crowd and the links.</summary>
        public override bool Update(Map map, List<int> changed)
        {
            using var next = Build();
            if (next != null) map.AddTiles(next);
            return next != null;
        }

        private static Vector2 ToVector((int X, int Y) steps) => new Vector2((float)(steps.X * StepX), (float)(steps.Y * StepY));

        private (int X, int Y) CentreInSteps(int index)
        {
            var row = index / Bounds.width;
            return (2 * (index % Bounds.width) + (row & 1), 3 * row);
        }
    }
}
#endif
