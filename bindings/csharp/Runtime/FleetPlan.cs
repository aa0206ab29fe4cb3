#nullable enable
using System.Collections.Generic;

namespace Wayfare
{
    /// <summary>Paths on which no two agents collide, and what is proven about them. A number that does not apply is NaN.</summary>
    public sealed class FleetPlan
    {
        private readonly Native.wayfare_fleet_plan native;

        /// <summary>Copies a wayfare_fleet_plan, and frees it.</summary>
        internal unsafe FleetPlan(Handle made)
        {
            using (made)
            {
                native = made.Read<Native.wayfare_fleet_plan>();
                var paths = new Point[native.paths_length][];
                for (var agent = 0; agent < paths.Length; agent++)
                {
                    var path = ((Native.wayfare_points*)native.paths)[agent];
                    paths[agent] = Interop.Span<Point>(path.points, path.length).ToArray();
                }
                Paths = paths;
                BlockedAgents = Interop.Span<int>(native.blocked_agents, native.blocked_agents_length).ToArray();
                Verdict = Interop.Text(native.verdict);
            }
        }

        /// <summary>Whether every agent has a path.</summary>
        public bool Found => Status == Status.Found;

        /// <summary>Found, NoPath or Incomplete.</summary>
        public Status Status => native.status;

        /// <summary>What is proven about the cost of the plan.</summary>
        public Quality Quality => native.quality;

        /// <summary>Why no plan was found.</summary>
        public Reason Reason => native.reason;

        /// <summary>The sum of the arrival times.</summary>
        public double Cost => native.cost;

        /// <summary>No plan costs less than this.</summary>
        public double LowerBound => native.lower_bound;

        /// <summary>The plan costs at most this many times the cheapest.</summary>
        public double Bound => native.bound;

        /// <summary>The latest arrival time.</summary>
        public double Makespan => native.makespan;

        /// <summary>The work that the planning took, in the units of a step.</summary>
        public long Work => native.work;

        /// <summary>The time that the planning took, in microseconds.</summary>
        public double Micros => native.micros;

        /// <summary>Paths[i][t] is where agent i is at time t. A path ends at the agent's last arrival. Empty unless a plan was found.</summary>
        public IReadOnlyList<Point[]> Paths { get; }

        /// <summary>If there is no plan: agents that cannot all arrive, even with no others on the map.</summary>
        public IReadOnlyList<int> BlockedAgents { get; }

        /// <summary>What is proven, in one line.</summary>
        public string Verdict { get; }

        /// <inheritdoc/>
        public override string ToString() => Verdict;
    }
}
