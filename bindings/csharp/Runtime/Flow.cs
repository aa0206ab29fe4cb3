#nullable enable
using System;

namespace Wayfare
{
    /// <summary>A flow field: the cost and the next step to the nearest goal, from every point.</summary>
    public sealed class Flow : IDisposable
    {
        private readonly Handle handle;

        internal Flow(Handle handle) => this.handle = handle;

        /// <summary>Whether every point is settled, for the map as it was at the last tick or update.</summary>
        public bool IsFinished
        {
            get
            {
                Native.wayfare_flow_is_finished(handle, out var finished).Check();
                return finished != 0;
            }
        }

        /// <summary>The cost to the nearest goal. Infinity if none can be reached, and NaN until the point is settled.</summary>
        public double Cost(Point from) => At(from).cost;

        /// <summary>The next step, or null if the point is a goal, cannot reach one or is not settled yet.</summary>
        public Point? Next(Point from) => At(from).next is var next && next != from ? next : (Point?)null;

        /// <summary><see cref="Next"/> or, from a point that is not settled, a legal move that may prove to be a detour.</summary>
        public Point? NextSoFar(Point from)
        {
            Native.wayfare_flow_next_so_far(handle, from, out var next).Check();
            return next != from ? next : (Point?)null;
        }

        /// <summary>Whether the field knows the cost of a point, or knows that it reaches no goal.</summary>
        public bool IsSettled(Point point) => !double.IsNaN(Cost(point));

        /// <summary>Builds the field, or repairs it after edits, for about this much work. Returns the work that it did.</summary>
        public long Tick(long work)
        {
            Native.wayfare_flow_tick(handle, Interop.CheckedWork(work), out var done).Check();
            return done;
        }

        /// <summary>Ticks until the field is finished or the time is up, which is asked before every 1,024 units of work.</summary>
        public long TickUntil(Func<bool> timeIsUp)
        {
            var done = Tick(0);
            while (!IsFinished && !timeIsUp()) done += Tick(1024);
            return done;
        }

        /// <summary>On a navmesh, whether the next step from a point is a link.</summary>
        public bool TakesLink(Point from)
        {
            Native.wayfare_flow_takes_link(handle, from, out var takesLink).Check();
            return takesLink != 0;
        }

        /// <summary>Every settled point that can reach a goal. On a navmesh, the goals and the vertices.</summary>
        public Field Field()
        {
            Native.wayfare_flow_field(handle, out var made).Check();
            return new Field(made);
        }

        /// <summary>Finishes the field, or repairs it after edits to its map.</summary>
        public void Update() => Native.wayfare_flow_update(handle).Check();

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        private Native.wayfare_move At(Point from)
        {
            Native.wayfare_flow_at(handle, from, out var move).Check();
            return move;
        }
    }
}
