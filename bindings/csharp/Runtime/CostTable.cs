#nullable enable
using System;

namespace Wayfare
{
    /// <summary>The cost from each of some starts to each of some goals.</summary>
    public sealed class CostTable
    {
        /// <summary>Copies a wayfare_costs, and frees it.</summary>
        internal unsafe CostTable(Handle made)
        {
            using (made)
            {
                var native = made.Read<Native.wayfare_costs>();
                (Costs, Quality) = (new double[native.rows, native.columns], native.quality);
                fixed (double* first = Costs) Interop.Span<double>(native.costs, Costs.Length).CopyTo(new Span<double>(first, Costs.Length));
            }
        }

        /// <summary>Costs[i, j] is the cost from start i to goal j. It is infinite where there is no path.</summary>
        public double[,] Costs { get; }

        /// <summary>Exact, or Unproven if some costs are of paths that may not be the cheapest, as over a navmesh's slopes.</summary>
        public Quality Quality { get; }
    }
}
