using System;
using System.Runtime.CompilerServices;
using UnityEditor;
using UnityEngine;

namespace Wayfare.Editor
{
    /// <summary>Draws the map of a selected surface or tilemap.</summary>
    internal static class MapGizmos
    {
        private static readonly ConditionalWeakTable<WayfareSpace, Cache> Caches = new ConditionalWeakTable<WayfareSpace, Cache>();

        [DrawGizmo(GizmoType.Selected | GizmoType.Active)]
        private static void DrawSurface(WayfareSurface surface, GizmoType type)
        {
            var (frame, saved, map) = (surface.ReadFrame(), surface.Saved, surface.map);
            if (saved == null) return;
            Cached(surface, (object)map ?? saved, map?.Version ?? 0, () =>
            {
                using var opened = map == null ? saved.Open() : null;
                return MapDrawing.Of(map ?? opened, frame);
            })?.Draw(frame);
        }

#if WAYFARE_TILEMAP
        [DrawGizmo(GizmoType.Selected | GizmoType.Active)]
        private static void DrawTilemap(WayfareTilemap tilemap, GizmoType type)
        {
            // Outside Play mode nothing follows the edits, so the tiles are read again twice a second.
            var version = tilemap.map?.Version ?? (long)(2 * EditorApplication.timeSinceStartup);
            var cache = Caches.GetOrCreateValue(tilemap);
            var drawing = Cached(tilemap, (object)tilemap.map ?? tilemap, version, () =>
            {
                var (made, reader) = (new MapDrawing(), new TileReader(tilemap));
                var cells = tilemap.map != null ? tilemap.Cells : reader.ReadAll();
                if (cells == null) return null;
                cache.Frame = reader.FrameOf(cells);
                for (var index = 0; index < cells.Cells.Length; index++)
                {
                    if (cells.Cells[index] == Areas.Plain) continue;
                    var centre = cells.Centre(index);
                    made.Add(Array.ConvertAll(cells.Corners, corner => new Vector3(centre.x + corner.x, 0, centre.y + corner.y)), cells.Cells[index]);
                }
                return made;
            });
            drawing?.Draw(tilemap.map != null ? tilemap.Frame : cache.Frame);
        }
#endif

        /// <summary>Makes a drawing again only if its source has changed. A source that cannot be read is reported once.</summary>
        private static MapDrawing Cached(WayfareSpace space, object source, long version, Func<MapDrawing> make)
        {
            var cache = Caches.GetOrCreateValue(space);
            if (cache.Source == source && cache.Version == version) return cache.Drawing;
            (cache.Source, cache.Version, cache.Drawing) = (source, version, null);
            try
            {
                (cache.Drawing, cache.Problem) = (make(), null);
            }
            catch (Exception error) when (Problems.IsForUser(error))
            {
                if (error.Message != cache.Problem) Problems.Log(error, space);
                cache.Problem = error.Message;
            }
            return cache.Drawing;
        }

        private sealed class Cache
        {
            public object Source;
            public long Version;
            public MapDrawing Drawing;
            public string Problem;
#if WAYFARE_TILEMAP
            public MapFrame Frame;
#endif
        }
    }
}
