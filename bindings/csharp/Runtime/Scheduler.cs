#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Shares a budget per frame among requests, each under a key such as its unit's id.</summary>
    public sealed class Scheduler : IDisposable
    {
        private readonly Handle handle;
        private readonly Answer last = new Answer();

        /// <summary>One that follows a map through its edits.</summary>
        public Scheduler(Map map) => Native.wayfare_scheduler_new(Map.Given(map).Handle, out handle).Check();

        /// <summary>The count of requests that are not yet answered.</summary>
        public int Pending
        {
            get
            {
                Native.wayfare_scheduler_pending(handle, out var count).Check();
                return (int)count;
            }
        }

        /// <summary>Adds a request, in place of any that its key has. A higher priority goes first.</summary>
        public void Submit(long key, Point from, Point to, Options? options = null, int priority = 0) =>
            Submit(key, from, Crossing.One(ref to), options, priority);

        /// <summary>The same, to any of some goals.</summary>
        public void Submit(long key, Point from, ReadOnlySpan<Point> toAny, Options? options = null, int priority = 0) =>
            Native.wayfare_scheduler_submit(handle, key, from, ref toAny.First(), toAny.Length, Options.Of(options), priority).Check();

        /// <summary>Drops a key's request, its answer and its planner.</summary>
        public void Cancel(long key) => Native.wayfare_scheduler_cancel(handle, key).Check();

        /// <summary>Does about this much work. A unit of it is one plain expansion.</summary>
        public void Tick(long work) => Native.wayfare_scheduler_tick(handle, Crossing.Work(work)).Check();

        /// <summary>Takes an answer, if one is ready. The next call writes over it. A refused request throws, and its key is still given.</summary>
        public bool TryPoll(out long key, out Answer answer)
        {
            key = 0;
            var code = Native.wayfare_scheduler_poll(handle, ref key, out var lent);
            if (code != ErrorKind.None) code.Check($"request {key}: ");
            answer = lent == IntPtr.Zero ? last : last.Fill(lent);
            return lent != IntPtr.Zero;
        }

        /// <summary>Whether a key has a request that is not yet answered.</summary>
        public bool IsPending(long key)
        {
            Native.wayfare_scheduler_is_pending(handle, key, out var pending).Check();
            return pending != 0;
        }

        /// <summary>A legal path toward the goal of a pending request. It is empty until its first turn.</summary>
        public Point[] PathSoFar(long key)
        {
            Native.wayfare_scheduler_path_so_far(handle, key, out var made).Check();
            return made.Take<Point>();
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
