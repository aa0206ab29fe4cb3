#nullable enable
using System.Collections.Generic;

namespace Wayfare
{
    /// <summary>A path that a vehicle can drive, and what is proven about it. A number that does not apply is NaN.</summary>
    public sealed class VehicleRoute
    {
        private readonly Native.wayfare_vehicle_route native;

        /// <summary>Copies a wayfare_vehicle_route, and frees it.</summary>
        internal VehicleRoute(Handle made)
        {
            using (made)
            {
                native = made.Read<Native.wayfare_vehicle_route>();
                Path = Interop.Span<VehiclePose>(native.path, native.path_length).ToArray();
                Reversals = Interop.Span<int>(native.reversals, native.reversals_length).ToArray();
                Verdict = Interop.Text(native.verdict);
            }
        }

        /// <summary>Whether there is a path.</summary>
        public bool Found => Status == Status.Found;

        /// <summary>Found, NoPath or Incomplete.</summary>
        public Status Status => native.status;

        /// <summary>What is proven about the cost of the path.</summary>
        public Quality Quality => native.quality;

        /// <summary>Why no path was found.</summary>
        public Reason Reason => native.reason;

        /// <summary>The length times the costs of the cells under the pose, with the penalties.</summary>
        public double Cost => native.cost;

        /// <summary>No path costs less than this.</summary>
        public double LowerBound => native.lower_bound;

        /// <summary>The path costs at most this many times the cheapest.</summary>
        public double Bound => native.bound;

        /// <summary>How far the pose travels.</summary>
        public double Length => native.length;

        /// <summary>The work that the search took.</summary>
        public Stats Stats => native.stats;

        /// <summary>The poses from the start to the goal. Empty unless a path was found.</summary>
        public IReadOnlyList<VehiclePose> Path { get; }

        /// <summary>The indexes of the poses at which the vehicle changes between forward and reverse.</summary>
        public IReadOnlyList<int> Reversals { get; }

        /// <summary>Whether its first motion is in reverse.</summary>
        public bool StartsInReverse => native.starts_in_reverse != 0;

        /// <summary>What is proven, in one line.</summary>
        public string Verdict { get; }

        /// <inheritdoc/>
        public override string ToString() => Verdict;
    }
}
