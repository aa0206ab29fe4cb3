#nullable enable
using System;

namespace Wayfare
{
    public sealed partial class Map
    {
        /// <summary>Finds the cheapest cost from each start to each goal. With 0 threads it uses all cores.</summary>
        public CostTable CostTable(ReadOnlySpan<Point> starts, ReadOnlySpan<Point> goals, Options? options = null, int threads = 0)
        {
            if (threads < 0) throw new ArgumentOutOfRangeException(nameof(threads), "Use 0 or more.");
            Native.wayfare_cost_table(
                Handle, ref starts.First(), starts.Length, ref goals.First(), goals.Length, threads, Options.HandleOf(options), out var made).Check(options);
            return Warnings.Report(new CostTable(made));
        }

        /// <summary>Finds the k cheapest paths of a graph that visit no node twice. Budgets are for all of them together.</summary>
        public KPaths KPaths(Point from, Point to, int k, Options? options = null)
        {
            if (k < 0) throw new ArgumentOutOfRangeException(nameof(k), "Use 1 or more.");
            Native.wayfare_k_paths(Handle, from, to, k, Options.HandleOf(options), out var made).Check(options);
            return Warnings.Report(new KPaths(made));
        }
    }
}
