#nullable enable
using System;

namespace Wayfare
{
    /// <summary>A query in progress, on the map as it was when the query began. Stepping never changes its answer.</summary>
    public sealed class Search : IDisposable
    {
        private readonly Handle handle;

        internal Search(Map map, Point from, ReadOnlySpan<Point> to, Options? options) =>
            Native.wayfare_search_new(map.Handle, from, ref to.First(), to.Length, Options.HandleOf(options), out handle).Check(options);

        /// <summary>Expands at most this many nodes, and says whether the search has ended.</summary>
        public bool Step(long work)
        {
            Native.wayfare_search_step(handle, Interop.CheckedWork(work), out var done).Check();
            return done != 0;
        }

        /// <summary>The answer so far. It is Incomplete until the search has ended.</summary>
        public Answer Answer()
        {
            Native.wayfare_search_answer(handle, out var raw).Check();
            return new Answer().Fill(raw);
        }

        /// <summary>A legal path from the start toward the goal, so that a unit can start to move.</summary>
        public Point[] PathSoFar()
        {
            Native.wayfare_search_path_so_far(handle, out var made).Check();
            return made.TakePoints();
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
