#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Watches paths, each under a key such as its unit's id, and says which of them the map's edits have broken.</summary>
    public sealed class PathWatcher : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Makes a watcher for a map. It sees the map's later edits.</summary>
        public PathWatcher(Map map) => Native.wayfare_watcher_new(Map.NotNull(map).Handle, out handle).Check();

        /// <summary>Watches an answer's path or waypoints, in place of any path that the key has. Give the options of its query.</summary>
        public void Watch(long key, ReadOnlySpan<Point> path, Options? options = null)
        {
            Native.wayfare_watcher_watch(handle, key, ref path.First(), path.Length, Options.HandleOf(options)).Check();
            Warnings.Report();
        }

        /// <summary>Says that a key's unit has reached the point at this index, so that the path before it no longer matters.</summary>
        public void Reached(long key, int index)
        {
            if (index < 0) throw new ArgumentOutOfRangeException(nameof(index), "Use 0 or more.");
            Native.wayfare_watcher_reached(handle, key, index).Check();
        }

        /// <summary>Stops watching a key's path.</summary>
        public void Forget(long key) => Native.wayfare_watcher_forget(handle, key).Check();

        /// <summary>The keys of the paths that are broken now, each with the index of its first point that cannot be reached. They are no longer watched.</summary>
        public (long Key, int Index)[] Poll()
        {
            Native.wayfare_watcher_poll(handle, out var made).Check();
            using (made)
            {
                var list = made.Read<Native.wayfare_breaks>();
                var keys = Interop.Span<long>(list.keys, list.length).ToArray();
                var indexes = Interop.Span<IntPtr>(list.indexes, list.length).ToArray();
                var breaks = new (long, int)[keys.Length];
                for (var nth = 0; nth < keys.Length; nth++) breaks[nth] = (keys[nth], indexes[nth].ToInt32());
                return breaks;
            }
        }

        /// <summary>Whether a key has a path that is watched.</summary>
        public bool IsWatched(long key)
        {
            Native.wayfare_watcher_is_watched(handle, key, out var watched).Check();
            return watched != 0;
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
