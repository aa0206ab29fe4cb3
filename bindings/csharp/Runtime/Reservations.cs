#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Paths that are taken at known times, and a search for one agent's earliest arrival among them. It sees the map's later edits.</summary>
    public sealed class Reservations : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Makes an empty table, on a grid or a graph. The options hold for every search.</summary>
        public Reservations(Map map, Options? options = null)
        {
            Native.wayfare_reservations_new(Map.NotNull(map).Handle, Options.HandleOf(options), out handle).Check(options);
            Warnings.Report();
        }

        /// <summary>
        /// Takes path[i] at time + i, and returns an id for <see cref="Release"/>. The path need not follow the map's moves, and
        /// may collide with others.
        /// </summary>
        public int Reserve(ReadOnlySpan<Point> path, int time = 0, AtEnd atEnd = AtEnd.Stay)
        {
            Native.wayfare_reservations_reserve(handle, ref path.First(), path.Length, CheckedTime(time), (int)atEnd, out var id).Check();
            return id;
        }

        /// <summary>Frees the places that a reserved path took.</summary>
        public void Release(int id) => Native.wayfare_reservations_release(handle, id).Check();

        /// <summary>
        /// Finds the earliest arrival, as a plan with one path, which begins at <paramref name="time"/> and is not reserved.
        /// An agent that stays arrives only when it can stay.
        /// </summary>
        public FleetPlan Path(Point from, Point to, int time = 0, AtEnd atEnd = AtEnd.Stay)
        {
            Native.wayfare_reservations_path(handle, from, to, CheckedTime(time), (int)atEnd, out var made).Check();
            return new FleetPlan(made);
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        private static int CheckedTime(int time) => time >= 0 ? time : throw new ArgumentOutOfRangeException(nameof(time), "Use 0 or more.");
    }
}
