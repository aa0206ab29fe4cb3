#nullable enable
using System;

namespace Wayfare
{
    /// <summary>A query in progress, on the map as it was when it began. Stepping never changes its answer.</summary>
    public sealed class Search : IDisposable
    {
        private readonly Handle handle;

        internal Search(Map map, Point from, ReadOnlySpan<Point> to, Options? options) =>
            Native.wayfare_search_new(map.Handle, from, ref to.First(), to.Length, Options.Of(options), out handle).Check();

        /// <summary>Expands at most this many nodes, and says whether the search has ended.</summary>
        public bool Step(long work)
        {
            Native.wayfare_search_step(handle, Crossing.Work(work), out var done).Check();
            return done != 0;
        }

        /// <summary>The answer as it stands, which is Incomplete until the search has ended.</summary>
        public Answer Answer()
        {
            Native.wayfare_search_answer(handle, out var lent).Check();
            return new Answer().Fill(lent);
        }

        /// <summary>A legal path from the start toward the goal, so that a unit can set out.</summary>
        public Point[] PathSoFar()
        {
            Native.wayfare_search_path_so_far(handle, out var made).Check();
            return made.Take<Point>();
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
