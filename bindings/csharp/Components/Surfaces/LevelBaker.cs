using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayfare
{
    /// <summary>Turns the objects that a surface collects into a live level, and keeps that level up to date.</summary>
    internal static class LevelBaker
    {
        /// <summary>Bakes a live level. <paramref name="saved"/> describes it, and has no bytes yet.</summary>
        public static Map Bake(WayfareSurface surface, out SavedMap saved)
        {
            NativePlugin.Require();
            var map = EmptyLevel(surface);
            try
            {
                saved = new SavedMap { agentRadius = surface.agentRadius, objects = Update(surface, map, Array.Empty<string>()) };
                if (saved.objects.Length == 0) throw new InvalidOperationException("There is nothing to bake. Check Collect Objects, Layer Mask and Use Geometry.");
                map.Rebake();
                if (map.Closest(default) != null) return map;
                throw new InvalidOperationException("Nothing is walkable. Check that a floor faces up, and is wider than twice the Agent Radius.");
            }
            catch
            {
                map.Dispose();
                throw;
            }
        }

        /// <summary>Bakes the contents of an asset. They keep the level only if the surface is live.</summary>
        public static SavedMap BakeAsset(WayfareSurface surface)
        {
            using var map = Bake(surface, out var saved);
            if (surface.live)
            {
                saved.bytes = map.Save();
                return saved;
            }
            var (column, row) = map.Tiles()[0];
            using var tiles = map.Tile(column, row);
            tiles.AddTiles(map);
            return new SavedMap { bytes = tiles.Save(), agentRadius = saved.agentRadius };
        }

        /// <summary>Gives a level the objects that the scene has now, and returns their ids. If one cannot be read, nothing changes.</summary>
        public static string[] Update(WayfareSurface surface, Map map, string[] before)
        {
            var objects = SourceCollector.Collect(surface);
            var (known, present) = (new HashSet<string>(before), new HashSet<string>());
            foreach (var each in objects)
            {
                if (present.Add(each.Id) && !known.Contains(each.Id)) map.SetGeometry(each.Id, each.Vertices, each.Indices, each.Area.ToString());
            }
            foreach (var id in before.Where(id => !present.Contains(id))) map.RemoveGeometry(id);
            return present.OrderBy(id => id, StringComparer.Ordinal).ToArray();
        }

        /// <summary>A level begins with one object that has a floor, so this bakes a small floor and removes it.</summary>
        private static Map EmptyLevel(WayfareSurface surface)
        {
            // The detour through decimal turns 0.4f into 0.4, as an agent's radius is.
            static double Exact(float length) => (double)(decimal)length;
            static double? Optional(float length) => length > 0 ? Exact(length) : (double?)null;
            var settings = new BakeSettings
            {
                Radius = Exact(surface.agentRadius),
                Height = Exact(surface.agentHeight),
                Climb = Exact(surface.stepHeight),
                Slope = Exact(surface.maxSlope),
                JumpDown = Optional(surface.dropHeight),
                JumpAcross = Optional(surface.jumpDistance),
                CellSize = Optional(surface.voxelSize),
                TileSize = Optional(surface.tileWidth),
                Up = Up.Y,
                Live = true,
            };
            var side = 16.0 * Math.Max(Math.Max(surface.agentRadius, surface.voxelSize), surface.agentHeight / 16);
            var map = Map.BakeTriangles(new[] { 0, 0, 0, 0, 0, side, side, 0, 0 }, new[] { 0, 1, 2 }, settings);
            map.RemoveGeometry("level");
            return map;
        }
    }
}
