#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Answers the queries of one thread or unit without allocating. It keeps the plan of DStarLite between queries.</summary>
    public sealed class Searcher : IDisposable
    {
        private readonly Handle handle;
        private readonly Answer answer = new Answer();

        /// <summary>Makes a searcher, which can search any map.</summary>
        public Searcher() => Native.wayfare_searcher_new(out handle).Check();

        /// <summary>Finds the cheapest path. The next call overwrites the answer.</summary>
        public Answer Path(Map map, Point from, Point to, Options? options = null) => Path(map, from, Interop.AsSpan(ref to), options);

        /// <summary>Finds the cheapest path to any of some goals. The next call overwrites the answer.</summary>
        public Answer Path(Map map, Point from, ReadOnlySpan<Point> toAny, Options? options = null) =>
            Warnings.Report(answer.Fill(Map.NotNull(map).Find(handle, from, toAny, options)));

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
