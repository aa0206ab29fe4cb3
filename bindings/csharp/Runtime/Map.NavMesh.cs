#nullable enable
using System;

namespace Wayfare
{
    // The obstacles, paint, tiles and polygons of a navmesh.
    public sealed partial class Map
    {
        /// <summary>The number of polygons that a navmesh's last edit replaced. It is 0 after an obstacle that meets no floor.</summary>
        public int Changed
        {
            get
            {
                Native.wayfare_map_changed(Handle, out var count).Check();
                return (int)count;
            }
        }

        /// <summary>
        /// Adds an obstacle to a navmesh, and returns its id. It blocks the inside of the outline and a margin around it, from its
        /// lowest point to its highest, or to <paramref name="height"/> above its lowest.
        /// </summary>
        public unsafe long AddObstacle(ReadOnlySpan<Point> outline, double margin = 0, double? height = null)
        {
            var value = height.GetValueOrDefault();
            var given = height.HasValue ? &value : null;
            Native.wayfare_map_add_obstacle_with_height(Handle, ref outline.First(), outline.Length, margin, ref *given, out var id).Check();
            return id;
        }

        /// <summary>Removes an obstacle.</summary>
        public void RemoveObstacle(long id) => Native.wayfare_map_remove_obstacle(Handle, id).Check();

        /// <summary>Gives a terrain class to the ground that an obstacle of this shape would block, and returns the paint's id.</summary>
        public unsafe long Paint(ReadOnlySpan<Point> outline, char area, double margin = 0, double? height = null)
        {
            var value = height.GetValueOrDefault();
            var given = height.HasValue ? &value : null;
            Native.wayfare_map_paint(Handle, ref outline.First(), outline.Length, Interop.Utf8(area.ToString()), margin, ref *given, out var id).Check();
            return id;
        }

        /// <summary>Removes paint.</summary>
        public void RemovePaint(long id) => Native.wayfare_map_remove_paint(Handle, id).Check();

        /// <summary>The tiles of a navmesh. In a bake, each starts at these multiples of the tile size.</summary>
        public (int Column, int Row)[] Tiles()
        {
            Native.wayfare_map_tiles(Handle, out var made).Check();
            using (made)
            {
                var list = made.Read<Native.wayfare_tiles>();
                return Array.ConvertAll(Interop.Span<Native.wayfare_tile>(list.tiles, list.length).ToArray(), tile => (tile.column, tile.row));
            }
        }

        /// <summary>Makes a navmesh of one tile, to save or to add to another. It has no obstacles or paint.</summary>
        public Map Tile(int column, int row) => new Map(Native.wayfare_map_tile(Handle, column, row, out var made), made);

        /// <summary>Adds the tiles of a navmesh that was baked with the same settings, in place of those with the same column and row.</summary>
        public void AddTiles(Map other) => Native.wayfare_map_add_tiles(Handle, NotNull(other).Handle.Open).Check();

        /// <summary>Removes a tile, and its jump links.</summary>
        public void RemoveTile(int column, int row) => Native.wayfare_map_remove_tile(Handle, column, row).Check();

        /// <summary>Lists a navmesh's polygons, as they are now.</summary>
        public Polygons Polygons()
        {
            Native.wayfare_map_polygons(Handle, out var made).Check();
            return new Polygons(made);
        }
    }
}
