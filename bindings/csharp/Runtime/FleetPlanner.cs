#nullable enable
using System;

namespace Wayfare
{
    /// <summary>
    /// Does the work of <see cref="Map.PlanFleet"/> in steps: it finds a first plan, and then cheaper ones. It plans on the map as
    /// that was at first.
    /// </summary>
    public sealed class FleetPlanner : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Checks the agents. Agent i goes from starts[i] to goals[i].</summary>
        public FleetPlanner(Map map, ReadOnlySpan<Point> starts, ReadOnlySpan<Point> goals, Options? options = null)
        {
            Native.wayfare_fleet_planner_new(
                Map.NotNull(map).Handle, ref starts.First(), starts.Length, ref goals.First(), goals.Length, Options.HandleOf(options), out handle).Check(options);
            Warnings.Report();
        }

        /// <summary>The cost of the best plan so far, or NaN if there is none. It copies no paths.</summary>
        public double Cost
        {
            get
            {
                Native.wayfare_fleet_planner_cost(handle, out var cost).Check();
                return cost;
            }
        }

        /// <summary>
        /// Sets a budget that gives the same plan on every machine. 0 stops at the first plan, and each 1 more improves it for about
        /// a second. With null, which is the default, steps go on until there is a proof.
        /// </summary>
        public unsafe void SetEffort(double? effort)
        {
            var value = effort.GetValueOrDefault();
            Native.wayfare_fleet_planner_set_effort(handle, ref *(effort.HasValue ? &value : null)).Check();
        }

        /// <summary>Sets the number of threads that improve the plan. Default: 1, which is the caller's.</summary>
        public void SetThreads(int threads) => Native.wayfare_fleet_planner_set_threads(handle, Math.Max(threads, 0)).Check();

        /// <summary>Does about this much work, and says whether the answer is proven or the effort is spent. 50,000 is about two milliseconds.</summary>
        public bool Step(long work)
        {
            Native.wayfare_fleet_planner_step(handle, Interop.CheckedWork(work), out var done).Check();
            return done != 0;
        }

        /// <summary>
        /// Goes on until the answer is proven, the effort is spent, these seconds have passed or the options' token is cancelled.
        /// With neither seconds nor an effort, it sets an effort of 1.
        /// </summary>
        public unsafe void Run(double? seconds = null)
        {
            var value = seconds.GetValueOrDefault();
            Native.wayfare_fleet_planner_run(handle, ref *(seconds.HasValue ? &value : null)).Check();
        }

        /// <summary>The best plan so far. It is Incomplete until there is a first plan, or a proof that there is none.</summary>
        public FleetPlan Plan()
        {
            Native.wayfare_fleet_planner_plan(handle, out var made).Check();
            return new FleetPlan(made);
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
