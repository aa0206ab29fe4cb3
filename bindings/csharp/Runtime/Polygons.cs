#nullable enable
using System;

namespace Wayfare
{
    /// <summary>The polygons of a navmesh, with the obstacles cut out.</summary>
    public sealed class Polygons
    {
        private readonly Point[] vertices;
        private readonly int[] neighbours, sizes;

        internal Polygons(Handle made)
        {
            using (made)
            {
                var list = made.Read<Native.wayfare_polygons>();
                vertices = Interop.Span<Point>(list.vertices, list.vertices_length).ToArray();
                neighbours = Interop.Span<int>(list.neighbours, list.vertices_length).ToArray();
                sizes = Interop.Span<int>(list.sizes, list.length).ToArray();
                Areas = Interop.Text(list.areas);
            }
        }

        /// <summary>The corners of each polygon, one polygon after another.</summary>
        public ReadOnlySpan<Point> Vertices => vertices;

        /// <summary>For each vertex, the number of the polygon across the edge that starts there, or -1 for a wall.</summary>
        public ReadOnlySpan<int> Neighbours => neighbours;

        /// <summary>The number of vertices in each polygon.</summary>
        public ReadOnlySpan<int> Sizes => sizes;

        /// <summary>The terrain class of each polygon.</summary>
        public string Areas { get; }
    }
}
