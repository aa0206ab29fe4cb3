#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Wayfare
{
    // The ways to make a map.
    public sealed partial class Map
    {
        /// <summary>Opens a file of any format. Each of <paramref name="reading"/>, such as "walls=Houses", says what the file does not.</summary>
        public static Map Open(string file, params string[] reading) =>
            new Map(Native.wayfare_map_open(Crossing.Utf8(file), Lines(reading), out var made), made);

        /// <summary>Reads a file that is in memory. Its name helps to tell the format.</summary>
        public static Map Read(ReadOnlySpan<byte> contents, string name = "map", params string[] reading) =>
            new Map(Native.wayfare_map_read(ref contents.First(), contents.Length, Crossing.Utf8(name), Lines(reading), out var made), made);

        /// <summary>A grid from its rows: . free, # wall, 1 to 9 that cost, or a letter for a class of terrain.</summary>
        public static Map FromText(params string[] rows) => Read(Encoding.UTF8.GetBytes(string.Join("\n", rows)), "grid.txt");

        /// <summary>A grid, row by row, where true is a wall. With a depth it is voxels, slice by slice.</summary>
        public static Map FromWalls(ReadOnlySpan<bool> walls, int width, int height, int depth = 0) =>
            new Map(Native.wayfare_map_from_walls(ref MemoryMarshal.AsBytes(walls).First(), walls.Length, width, height, depth, out var made), made);

        /// <summary>The same from the cost of entering each cell, where 0, negative or infinite is a wall.</summary>
        public static Map FromCosts(ReadOnlySpan<double> costs, int width, int height, int depth = 0) =>
            new Map(Native.wayfare_map_from_costs(ref costs.First(), costs.Length, width, height, depth, out var made), made);

        /// <summary>A grid from <c>walls[row, column]</c>.</summary>
        public static Map FromWalls(bool[,] walls) => FromWalls(Rows(walls), walls.GetLength(1), walls.GetLength(0));

        /// <summary>A grid from <c>costs[row, column]</c>.</summary>
        public static Map FromCosts(double[,] costs) => FromCosts(Rows(costs), costs.GetLength(1), costs.GetLength(0));

        /// <summary>A graph.</summary>
        /// <param name="edges">Two nodes for each edge, numbered from 0.</param>
        /// <param name="weights">The cost of each edge, in place of 1.</param>
        /// <param name="directed">Whether each edge runs one way.</param>
        /// <param name="nodes">The least count of nodes.</param>
        /// <param name="positions">2 or 3 coordinates for each node.</param>
        /// <param name="h">The Given heuristic of each node.</param>
        /// <param name="ids">The id of each node, as a JSON array.</param>
        public static Map FromEdges(
            ReadOnlySpan<int> edges, ReadOnlySpan<double> weights = default, bool directed = false, int nodes = 0,
            ReadOnlySpan<double> positions = default, ReadOnlySpan<double> h = default, string ids = "")
        {
            var code = Native.wayfare_map_from_edges(
                nodes, directed ? (byte)1 : (byte)0, ref edges.First(), edges.Length, ref weights.First(), weights.Length,
                ref positions.First(), positions.Length, ref h.First(), h.Length, Crossing.Utf8(ids), out var made);
            return new Map(code, made);
        }

        /// <summary>A navmesh.</summary>
        /// <param name="dimensions">The coordinates in a vertex: 2, or 3 with Y up.</param>
        /// <param name="vertices">The coordinates of each vertex.</param>
        /// <param name="indices">The vertices of each convex polygon, one after another.</param>
        /// <param name="sizes">The count of each polygon's vertices, in place of 3.</param>
        /// <param name="areas">A class of terrain for each polygon.</param>
        /// <param name="tolerance">Polygons that are this close to meeting are joined.</param>
        public static Map FromPolygons(
            int dimensions, ReadOnlySpan<double> vertices, ReadOnlySpan<int> indices, ReadOnlySpan<int> sizes = default,
            string areas = "", double tolerance = 0)
        {
            var code = Native.wayfare_map_from_polygons(
                dimensions, ref vertices.First(), vertices.Length, ref indices.First(), indices.Length,
                ref sizes.First(), sizes.Length, Crossing.Utf8(areas), tolerance, out var made);
            return new Map(code, made);
        }

        private static byte[] Lines(string[] lines) => Crossing.Utf8(string.Join("\n", lines));

        private static ReadOnlySpan<T> Rows<T>(T[,] cells)
        {
            if (cells is null) throw new ArgumentNullException(nameof(cells));
            return cells.Length == 0 ? default : MemoryMarshal.CreateReadOnlySpan(ref cells[0, 0], cells.Length);
        }
    }
}
