#if WAYFARE_TILEMAP
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfare
{
    /// <summary>The area of each cell in a rectangle of a tilemap, and the map that stands for them. Cells are numbered row by row, from the lowest.</summary>
    internal abstract class CellMap
    {
        public readonly RectInt Bounds;
        public readonly char[] Cells;

        protected CellMap(RectInt bounds) => (Bounds, Cells) = (bounds, new char[bounds.width * bounds.height]);

        /// <summary>The corners of a cell around its centre, counter-clockwise.</summary>
        public abstract Vector2[] Corners { get; }

        /// <summary>The distance between two rows, if that between two columns is 1.</summary>
        public abstract float RowHeight { get; }

        /// <summary>The corners of the box around the map.</summary>
        public abstract (Vector2 Low, Vector2 High) Extent { get; }

        public abstract Vector2 Centre(int index);

        /// <summary>Makes the map, or gives null if there can be none.</summary>
        public abstract Map Build();

        /// <summary>Tells a map of the cells that have changed. It is false if the map must be built again.</summary>
        public abstract bool Update(Map map, List<int> changed);

        public Vector3Int Tile(int index) => new Vector3Int(Bounds.xMin + index % Bounds.width, Bounds.yMin + index / Bounds.width, 0);

        /// <summary>The number of a tile's cell, or -1 if it is outside the bounds.</summary>
        public int IndexOf(Vector3Int tile) =>
            Bounds.Contains(new Vector2Int(tile.x, tile.y)) ? (tile.y - Bounds.yMin) * Bounds.width + tile.x - Bounds.xMin : -1;

        /// <summary>Adds the cells that may touch a footprint to a set.</summary>
        public void AddCellsNear(Footprint footprint, HashSet<int> cells)
        {
            static int Near(float at, int offset, int count) => (int)Mathf.Clamp(Mathf.Floor(at) + offset, 0, count - 1);
            var (left, right) = (Near(footprint.Low.x, -1, Bounds.width), Near(footprint.High.x, 1, Bounds.width));
            var top = Near(footprint.High.z / RowHeight, 1, Bounds.height);
            for (var row = Near(footprint.Low.z / RowHeight, -1, Bounds.height); row <= top; row++)
            {
                for (var column = left; column <= right; column++) cells.Add(row * Bounds.width + column);
            }
        }

        /// <summary>Whether a footprint reaches into a cell. One that only touches the cell's edge does not.</summary>
        public bool Covers(Footprint footprint, int index)
        {
            const float inner = 0.98f;
            var centre = Centre(index);
            if (centre.x < footprint.Low.x - 1 || centre.x > footprint.High.x + 1 || centre.y < footprint.Low.z - 1 || centre.y > footprint.High.z + 1) return false;
            Span<Vector2> polygon = stackalloc Vector2[Corners.Length];
            for (var corner = 0; corner < polygon.Length; corner++) polygon[corner] = centre + Corners[corner] * inner;
            return footprint.Overlaps(polygon);
        }
    }
}
#endif
