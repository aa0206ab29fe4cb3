#nullable enable
using System;

namespace Wayfare
{
    /// <summary>The cost and the next step to the nearest goal, from everywhere.</summary>
    public sealed class Flow : IDisposable
    {
        private readonly Handle handle;

        internal Flow(Map map, ReadOnlySpan<Point> to, Options? options) =>
            Native.wayfare_flow_new(map.Handle, ref to.First(), to.Length, Options.Of(options), out handle).Check();

        /// <summary>To the nearest goal, or infinity.</summary>
        public double Cost(Point from) => At(from).Cost;

        /// <summary>The next step, or null at a goal and where none can be reached.</summary>
        public Point? Next(Point from) => At(from).Next is var next && next != from ? next : (Point?)null;

        /// <summary>Every point that can reach a goal.</summary>
        public Field Field()
        {
            Native.wayfare_flow_field(handle, out var made).Check();
            return new Field(made);
        }

        /// <summary>Repairs it after edits to its map.</summary>
        public void Update() => Native.wayfare_flow_update(handle).Check();

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        private Native.Move At(Point from)
        {
            Native.wayfare_flow_at(handle, from, out var move).Check();
            return move;
        }
    }
}
