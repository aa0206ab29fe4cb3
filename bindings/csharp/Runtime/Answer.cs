#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>A path, and what is proven about it. A number that does not apply is NaN.</summary>
    public sealed unsafe class Answer
    {
        private Native.wayfare_answer native;
        private Point[] path = Array.Empty<Point>(), waypoints = Array.Empty<Point>();
        private LinkTaken[] links = Array.Empty<LinkTaken>();

        internal Answer() { }

        /// <summary>Whether the goal was reached.</summary>
        public bool Found => Status == Status.Found;

        /// <summary>How the query ended.</summary>
        public Status Status => native.status;

        /// <summary>What is proven about the cost of the path.</summary>
        public Quality Quality => native.quality;

        /// <summary>Why no path to the goal was found.</summary>
        public Reason Reason => native.reason;

        /// <summary>The algorithm that ran.</summary>
        public Algorithm Algorithm => native.algorithm;

        /// <summary>The cost of the path.</summary>
        public double Cost => native.cost;

        /// <summary>No path costs less than this.</summary>
        public double LowerBound => native.lower_bound;

        /// <summary>The path costs at most this many times the cheapest.</summary>
        public double Bound => native.bound;

        /// <summary>The version of the map that was searched.</summary>
        public long Version => native.version;

        /// <summary>The work that the query took.</summary>
        public Stats Stats => native.stats;

        /// <summary>The points from the start to the goal, both included. Empty if there is no path.</summary>
        public ReadOnlySpan<Point> Path => new ReadOnlySpan<Point>(path, 0, (int)native.path_length);

        /// <summary>The ends of the straight legs, if the option Smooth is on.</summary>
        public ReadOnlySpan<Point> Waypoints => new ReadOnlySpan<Point>(waypoints, 0, (int)native.waypoints_length);

        /// <summary>The links that the path takes, in order.</summary>
        public ReadOnlySpan<LinkTaken> Links => new ReadOnlySpan<LinkTaken>(links, 0, (int)native.links_length);

        /// <summary>The events as JSON Lines, if the option Trace is "-".</summary>
        public string Trace { get; private set; } = "";

        /// <inheritdoc/>
        public override string ToString() =>
            Found ? FormattableString.Invariant($"Found: cost {Cost:0.######}, {Quality}") : $"{Status}: {Reason}";

        /// <summary>Copies the answer that the library lent. Synchronous C# stays on its thread, so nothing can overwrite it first.</summary>
        internal Answer Fill(IntPtr raw)
        {
            native = *(Native.wayfare_answer*)raw;
            Copy(Interop.Span<Point>(native.path, native.path_length), ref path);
            Copy(Interop.Span<Point>(native.waypoints, native.waypoints_length), ref waypoints);
            if (links.Length < native.links_length) links = new LinkTaken[Math.Max((int)native.links_length, 2 * links.Length)];
            for (var at = 0; at < native.links_length; at++) links[at] = new LinkTaken(((Native.wayfare_link_taken*)native.links)[at], links[at].Id);
            Trace = Interop.Text(native.trace);
            return this;
        }

        private static void Copy(ReadOnlySpan<Point> points, ref Point[] buffer)
        {
            if (buffer.Length < points.Length) buffer = new Point[Math.Max(points.Length, 2 * buffer.Length)];
            points.CopyTo(buffer);
        }
    }

    /// <summary>The work that a query took.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Stats
    {
        /// <summary>A count of nodes.</summary>
        public readonly long Expanded, Generated, Reopened, Stale, PeakOpen;

        /// <summary>The time, in microseconds.</summary>
        public readonly double Micros;
    }
}
