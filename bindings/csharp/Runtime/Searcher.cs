#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Answers the queries of one thread or one unit without garbage, and keeps the planner of DStarLite.</summary>
    public sealed class Searcher : IDisposable
    {
        private readonly Handle handle;
        private readonly Answer answer = new Answer();

        /// <summary>One that can search any map.</summary>
        public Searcher() => Native.wayfare_searcher_new(out handle).Check();

        /// <summary>The cheapest path. The next call writes over the answer.</summary>
        public Answer Path(Map map, Point from, Point to, Options? options = null) => Path(map, from, Crossing.One(ref to), options);

        /// <summary>The same, to any of some goals.</summary>
        public Answer Path(Map map, Point from, ReadOnlySpan<Point> toAny, Options? options = null) =>
            answer.Fill(Map.Given(map).Find(handle, from, toAny, options));

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
