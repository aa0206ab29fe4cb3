#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Shares a budget of work for each frame among requests. Each request has a key, such as its unit's id.</summary>
    public sealed class Scheduler : IDisposable
    {
        private readonly Handle handle;
        private readonly Answer last = new Answer();

        /// <summary>Makes a scheduler for a map. It sees the map's later edits.</summary>
        public Scheduler(Map map) => Native.wayfare_scheduler_new(Map.NotNull(map).Handle, out handle).Check();

        /// <summary>The number of requests that are not yet answered.</summary>
        public int Pending
        {
            get
            {
                Native.wayfare_scheduler_pending(handle, out var count).Check();
                return (int)count;
            }
        }

        /// <summary>Adds a request, which replaces any with the same key. A higher priority goes first.</summary>
        public void Submit(long key, Point from, Point to, Options? options = null, int priority = 0) =>
            Submit(key, from, Interop.AsSpan(ref to), options, priority);

        /// <summary>Adds a request to any of some goals.</summary>
        public void Submit(long key, Point from, ReadOnlySpan<Point> toAny, Options? options = null, int priority = 0)
        {
            Native.wayfare_scheduler_submit(handle, key, from, ref toAny.First(), toAny.Length, Options.HandleOf(options), priority).Check();
            Warnings.Report();
        }

        /// <summary>Drops a key's request, its answer and its planner.</summary>
        public void Cancel(long key) => Native.wayfare_scheduler_cancel(handle, key).Check();

        /// <summary>Does about this much work. One unit of work is one expansion of A*.</summary>
        public void Tick(long work) => Native.wayfare_scheduler_tick(handle, Interop.CheckedWork(work)).Check();

        /// <summary>Removes an answer, if one is ready. The next call overwrites it. An invalid request throws, but its key is still set.</summary>
        public bool TryPoll(out long key, out Answer answer)
        {
            key = 0;
            var code = Native.wayfare_scheduler_poll(handle, out key, out var raw);
            if (code != ErrorKind.None) code.Check(prefix: $"request {key}: ");
            answer = raw == IntPtr.Zero ? last : last.Fill(raw);
            return raw != IntPtr.Zero;
        }

        /// <summary>Whether a key has a request that is not yet answered.</summary>
        public bool IsPending(long key)
        {
            Native.wayfare_scheduler_is_pending(handle, key, out var pending).Check();
            return pending != 0;
        }

        /// <summary>A legal path toward the goal of a pending request. It is empty until the request's first turn.</summary>
        public Point[] PathSoFar(long key)
        {
            Native.wayfare_scheduler_path_so_far(handle, key, out var made).Check();
            return made.TakePoints();
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
