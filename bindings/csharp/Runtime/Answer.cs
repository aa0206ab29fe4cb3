#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>A path, and what is proven of it. A number that does not apply is NaN.</summary>
    public sealed unsafe class Answer
    {
        private Native.Answer facts;
        private Point[] path = Array.Empty<Point>(), waypoints = Array.Empty<Point>();

        internal Answer() { }

        /// <summary>Whether the goal was reached.</summary>
        public bool Found => Status == Status.Found;

        /// <summary>How the query ended.</summary>
        public Status Status => facts.Status;

        /// <summary>What is proven of the path.</summary>
        public Quality Quality => facts.Quality;

        /// <summary>Why the status is not Found.</summary>
        public Reason Reason => facts.Reason;

        /// <summary>The one that ran.</summary>
        public Algorithm Algorithm => facts.Algorithm;

        /// <summary>That of the path.</summary>
        public double Cost => facts.Cost;

        /// <summary>No path is cheaper.</summary>
        public double LowerBound => facts.LowerBound;

        /// <summary>The path costs at most this many times the cheapest.</summary>
        public double Bound => facts.Bound;

        /// <summary>The count of edits to the map that it is true of.</summary>
        public long Version => facts.Version;

        /// <summary>The work that it took.</summary>
        public Stats Stats => facts.Stats;

        /// <summary>From the start to the goal, both included, or empty.</summary>
        public ReadOnlySpan<Point> Path => new ReadOnlySpan<Point>(path, 0, (int)facts.Path.Length);

        /// <summary>The straight legs of Smooth.</summary>
        public ReadOnlySpan<Point> Waypoints => new ReadOnlySpan<Point>(waypoints, 0, (int)facts.Waypoints.Length);

        /// <summary>The events as JSON Lines, if the option Trace is "-".</summary>
        public string Trace { get; private set; } = "";

        /// <inheritdoc/>
        public override string ToString() =>
            Found ? FormattableString.Invariant($"Found: cost {Cost:0.######}, {Quality}") : $"{Status}: {Reason}";

        /// <summary>Copies the answer that the thread was lent.</summary>
        internal Answer Fill(IntPtr lent)
        {
            facts = *(Native.Answer*)lent;
            Copy(facts.Path, ref path);
            Copy(facts.Waypoints, ref waypoints);
            Trace = Crossing.Text(facts.Trace);
            return this;
        }

        private static void Copy(Native.List list, ref Point[] buffer)
        {
            var length = checked((int)list.Length);
            if (buffer.Length < length) buffer = new Point[Math.Max(length, 2 * buffer.Length)];
            new ReadOnlySpan<Point>(list.First, length).CopyTo(buffer);
        }
    }

    /// <summary>The work that a query took.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Stats
    {
        /// <summary>A count of nodes.</summary>
        public readonly long Expanded, Generated, Reopened, Stale, PeakOpen;

        /// <summary>Its time.</summary>
        public readonly double Micros;
    }
}
