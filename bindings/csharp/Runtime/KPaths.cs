#nullable enable
using System.Collections.Generic;

namespace Wayfare
{
    /// <summary>The cheapest paths of a graph. No path that is left out is cheaper than one that is listed.</summary>
    public sealed class KPaths
    {
        private readonly Native.wayfare_ranked_paths native;

        /// <summary>Copies a wayfare_ranked_paths, and frees it.</summary>
        internal unsafe KPaths(Handle made)
        {
            using (made)
            {
                native = made.Read<Native.wayfare_ranked_paths>();
                var paths = new (double, Point[])[native.paths_length];
                for (var rank = 0; rank < paths.Length; rank++)
                {
                    var each = ((Native.wayfare_ranked_path*)native.paths)[rank];
                    paths[rank] = (each.cost, Interop.Span<Point>(each.path, each.path_length).ToArray());
                }
                Paths = paths;
            }
        }

        /// <summary>In order of cost.</summary>
        public IReadOnlyList<(double Cost, Point[] Path)> Paths { get; }

        /// <summary>Found if these are the k cheapest or all that there are. Otherwise NoPath or Incomplete.</summary>
        public Status Status => native.status;

        /// <summary>Why there are fewer than k.</summary>
        public Reason Reason => native.reason;

        /// <summary>No path that is left out costs less than this. NaN if it is proven that there is none.</summary>
        public double LowerBound => native.lower_bound;
    }
}
