#nullable enable
using System;

namespace Wayfare
{
    /// <summary>A flow field: the cost and the next step to the nearest goal, from every point.</summary>
    public sealed class Flow : IDisposable
    {
        private readonly Handle handle;

        internal Flow(Map map, ReadOnlySpan<Point> to, Options? options) =>
            Native.wayfare_flow_new(map.Handle, ref to.First(), to.Length, Options.HandleOf(options), out handle).Check(options);

        /// <summary>The cost to the nearest goal. Infinity if none can be reached.</summary>
        public double Cost(Point from) => At(from).cost;

        /// <summary>The next step, or null if the point is a goal or cannot reach one.</summary>
        public Point? Next(Point from) => At(from).next is var next && next != from ? next : (Point?)null;

        /// <summary>On a navmesh, whether the next step from a point is a link.</summary>
        public bool TakesLink(Point from)
        {
            Native.wayfare_flow_takes_link(handle, from, out var takesLink).Check();
            return takesLink != 0;
        }

        /// <summary>Every point that can reach a goal. On a navmesh, the goals and the vertices.</summary>
        public Field Field()
        {
            Native.wayfare_flow_field(handle, out var made).Check();
            return new Field(made);
        }

        /// <summary>Repairs the field after edits to its map.</summary>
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
