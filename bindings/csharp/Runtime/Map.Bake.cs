#nullable enable
using System;
using System.Threading;

namespace Wayfare
{
    // Baking a navmesh, and changing a live level.
    public sealed partial class Map
    {
        /// <summary>Bakes a navmesh from an OBJ or glTF level, an outline or a grid.</summary>
        public static Map Bake(string file, BakeSettings? settings = null, CancellationToken cancellationToken = default) =>
            Baked(flag => (Native.wayfare_map_bake(Interop.Utf8(file), Lines(settings), flag, out var made), made), cancellationToken);

        /// <summary>Bakes a file that is in memory. Its name helps to detect its format.</summary>
        public static unsafe Map Bake(
            ReadOnlySpan<byte> contents, string name, BakeSettings? settings = null, CancellationToken cancellationToken = default)
        {
            fixed (byte* first = &contents.First())
            {
                var (data, length) = ((IntPtr)first, contents.Length);
                return Baked(flag =>
                    (Native.wayfare_map_bake_bytes(data, length, Interop.Utf8(name), Lines(settings), flag, out var made), made), cancellationToken);
            }
        }

        /// <summary>Bakes a level's triangles. In a live level, they are the object "level".</summary>
        /// <param name="vertices">3 coordinates for each vertex.</param>
        /// <param name="indices">3 vertices for each triangle, counter-clockwise seen from its front.</param>
        /// <param name="settings">The agent, and how finely to bake.</param>
        /// <param name="areas">A terrain class for each triangle, or one for all.</param>
        /// <param name="cancellationToken">Stops the bake, with an OperationCanceledException.</param>
        public static unsafe Map BakeTriangles(
            ReadOnlySpan<double> vertices, ReadOnlySpan<int> indices, BakeSettings? settings = null, string areas = "",
            CancellationToken cancellationToken = default)
        {
            fixed (double* firstVertex = &vertices.First())
            fixed (int* firstIndex = &indices.First())
            {
                var (coordinates, coordinateCount) = ((IntPtr)firstVertex, vertices.Length);
                var (corners, cornerCount) = ((IntPtr)firstIndex, indices.Length);
                return Baked(flag => (Native.wayfare_map_bake_triangles(
                    ref *(double*)coordinates, coordinateCount, ref *(int*)corners, cornerCount, Interop.Utf8(areas), Lines(settings),
                    flag, out var made), made), cancellationToken);
            }
        }

        /// <summary>
        /// Adds an object to a live level, or replaces the one that has its id. The arrays are as for <see cref="BakeTriangles"/>.
        /// The mesh changes at the next <see cref="Rebake"/>.
        /// </summary>
        public void SetGeometry(string id, ReadOnlySpan<double> vertices, ReadOnlySpan<int> indices, string areas = "") =>
            Native.wayfare_map_set_geometry(
                Handle, Interop.Utf8(id), ref vertices.First(), vertices.Length, ref indices.First(), indices.Length, Interop.Utf8(areas)).Check();

        /// <summary>The same for a solid box between two opposite corners. Its top has the terrain class <paramref name="area"/>.</summary>
        public void SetBox(string id, Point corner, Point opposite, char area = '.') =>
            Native.wayfare_map_set_box(Handle, Interop.Utf8(id), corner, opposite, Interop.Utf8(area.ToString())).Check();

        /// <summary>Removes an object of a live level, which may be an OBJ object or a glTF node of its file.</summary>
        public void RemoveGeometry(string id) => Native.wayfare_map_remove_geometry(Handle, Interop.Utf8(id)).Check();

        /// <summary>
        /// Bakes the tiles that are out of date, or at most <paramref name="maxTiles"/> of them, and returns the number that are left.
        /// The mesh changes in one edit, when the last is baked. Queries and edits on other threads go on meanwhile.
        /// </summary>
        public int Rebake(int? maxTiles = null)
        {
            if (maxTiles < 1) throw new ArgumentOutOfRangeException(nameof(maxTiles), "Use 1 or more, or null for all.");
            Native.wayfare_map_rebake(Handle, maxTiles ?? 0, out var left).Check();
            return (int)left;
        }

        private static byte[] Lines(BakeSettings? settings) => Lines(settings?.Lines() ?? Array.Empty<string>());

        /// <summary>Runs a bake with a native flag that the token raises.</summary>
        private static Map Baked(Func<Handle, (ErrorKind Code, Handle Made)> bake, CancellationToken token)
        {
            Warnings.Queue();
            Native.wayfare_cancel_new(out var flag).Check();
            using (flag)
            using (token.Register(() => Native.wayfare_cancel_raise(flag).Check()))
            {
                var (code, made) = bake(flag);
                if (code == ErrorKind.Cancelled) token.ThrowIfCancellationRequested();
                return new Map(code, made);
            }
        }
    }
}
