#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Wayfare
{
    // The ways to make a map.
    public sealed partial class Map
    {
        /// <summary>Opens a file of any format. <paramref name="reading"/> has options for reading it, such as "walls=Houses".</summary>
        public static Map Open(string file, params string[] reading)
        {
            Warnings.Queue();
            return new Map(Native.wayfare_map_open(Interop.Utf8(file), Lines(reading), out var made), made);
        }

        /// <summary>Reads a file that is in memory. Its name helps to detect its format.</summary>
        public static unsafe Map Read(ReadOnlySpan<byte> contents, string name = "map", params string[] reading)
        {
            Warnings.Queue();
            fixed (byte* data = &contents.First())
            {
                return new Map(Native.wayfare_map_read((IntPtr)data, contents.Length, Interop.Utf8(name), Lines(reading), out var made), made);
            }
        }

        /// <summary>Makes a grid from its rows: . is free, # is a wall, 1 to 9 are costs, and a letter is a terrain class.</summary>
        public static Map FromText(params string[] rows) => Read(Encoding.UTF8.GetBytes(string.Join("\n", rows)), "grid.txt");

        /// <summary>Makes a grid from one such character for each cell, row by row.</summary>
        public static Map FromChars(string cells, int width, int height)
        {
            var bytes = Interop.Utf8(cells);
            return new Map(Native.wayfare_map_from_chars(bytes, bytes.Length - 1, width, height, out var made), made);
        }

        /// <summary>Makes a grid, row by row, where true is a wall. With a depth it makes voxels, slice by slice.</summary>
        public static Map FromWalls(ReadOnlySpan<bool> walls, int width, int height, int depth = 0) =>
            new Map(Native.wayfare_map_from_walls(ref MemoryMarshal.AsBytes(walls).First(), walls.Length, width, height, depth, out var made), made);

        /// <summary>Makes a grid or voxels from the cost of entering each cell. 0, negative or infinite is a wall.</summary>
        public static Map FromCosts(ReadOnlySpan<double> costs, int width, int height, int depth = 0) =>
            new Map(Native.wayfare_map_from_costs(ref costs.First(), costs.Length, width, height, depth, out var made), made);

        /// <summary>Makes a grid from <c>walls[row, column]</c>.</summary>
        public static Map FromWalls(bool[,] walls) => FromWalls(Rows(walls), walls.GetLength(1), walls.GetLength(0));

        /// <summary>Makes a grid from <c>costs[row, column]</c>.</summary>
        public static Map FromCosts(double[,] costs) => FromCosts(Rows(costs), costs.GetLength(1), costs.GetLength(0));

        /// <summary>Makes a graph.</summary>
        /// <param name="edges">Two nodes for each edge, numbered from 0.</param>
        /// <param name="weights">The cost of each edge, in place of 1.</param>
        /// <param name="directed">Whether each edge runs one way.</param>
        /// <param name="nodes">The smallest number of nodes that the graph has.</param>
        /// <param name="positions">2 or 3 coordinates for each node.</param>
        /// <param name="h">The Given heuristic of each node.</param>
        /// <param name="ids">The id of each node, as a JSON array.</param>
        public static Map FromEdges(
            ReadOnlySpan<int> edges, ReadOnlySpan<double> weights = default, bool directed = false, int nodes = 0,
            ReadOnlySpan<double> positions = default, ReadOnlySpan<double> h = default, string ids = "")
        {
            var code = Native.wayfare_map_from_edges(
                nodes, directed ? (byte)1 : (byte)0, ref edges.First(), edges.Length, ref weights.First(), weights.Length,
                ref positions.First(), positions.Length, ref h.First(), h.Length, Interop.Utf8(ids), out var made);
            return new Map(code, made);
        }

        /// <summary>Makes a navmesh of convex polygons.</summary>
        /// <param name="dimensions">The number of coordinates in a vertex: 2, or 3 with Y up.</param>
        /// <param name="vertices">The coordinates of each vertex.</param>
        /// <param name="indices">The vertices of each convex polygon, one after another.</param>
        /// <param name="sizes">The number of vertices in each polygon, in place of 3.</param>
        /// <param name="areas">A terrain class for each polygon.</param>
        /// <param name="tolerance">Polygons that are this close to meeting are joined.</param>
        public static Map FromPolygons(
            int dimensions, ReadOnlySpan<double> vertices, ReadOnlySpan<int> indices, ReadOnlySpan<int> sizes = default,
            string areas = "", double tolerance = 0)
        {
            var code = Native.wayfare_map_from_polygons(
                dimensions, ref vertices.First(), vertices.Length, ref indices.First(), indices.Length,
                ref sizes.First(), sizes.Length, Interop.Utf8(areas), tolerance, out var made);
            return new Map(code, made);
        }

        private static byte[] Lines(string[] lines) => Interop.Utf8(string.Join("\n", lines));

        private static ReadOnlySpan<T> Rows<T>(T[,] cells)
        {
            if (cells is null) throw new ArgumentNullException(nameof(cells));
            return cells.Length == 0 ? default : MemoryMarshal.CreateReadOnlySpan(ref cells[0, 0], cells.Length);
        }
    }
}
