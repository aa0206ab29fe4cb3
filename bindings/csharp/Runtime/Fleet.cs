#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>
    /// Agents that each take a whole cell or node, and move in steps without colliding. Between steps, you may add and remove
    /// agents, change goals and edit the map.
    /// </summary>
    public sealed class Fleet : IDisposable
    {
        private readonly Handle handle;
        private FleetAgentInfo[] agents = new FleetAgentInfo[1];

        /// <summary>Makes a fleet with no agents, on a grid or a graph. The options hold for every agent.</summary>
        public Fleet(Map map, Options? options = null)
        {
            Native.wayfare_fleet_new(Map.NotNull(map).Handle, Options.HandleOf(options), out handle).Check(options);
            Warnings.Report();
        }

        private Fleet(Handle handle) => this.handle = handle;

        /// <summary>The number of agents.</summary>
        public int Count
        {
            get
            {
                Native.wayfare_fleet_count(handle, out var count).Check();
                return (int)count;
            }
        }

        /// <summary>The number of steps so far.</summary>
        public long Time
        {
            get
            {
                Native.wayfare_fleet_time(handle, out var time).Check();
                return time;
            }
        }

        /// <summary>Every agent, in the order of their ids. It is valid until it is next read, so it makes no garbage.</summary>
        public ReadOnlySpan<FleetAgentInfo> Agents
        {
            get
            {
                var list = Interop.Room(ref agents, Count);
                Native.wayfare_fleet_agents(handle, out agents[0], list.Length).Check();
                return list;
            }
        }

        /// <summary>Makes a fleet that moves on the same map, and goes on as this one would.</summary>
        public Fleet Copy()
        {
            Native.wayfare_fleet_copy(handle, out var made).Check();
            return new Fleet(made);
        }

        /// <summary>Adds an idle agent at a free place, and returns its id.</summary>
        public int Add(Point at)
        {
            Native.wayfare_fleet_add(handle, at, out var agent).Check();
            return agent;
        }

        /// <summary>
        /// Adds an agent for each of a plan's paths to an empty fleet, and returns their ids. They pass each place in the plan's
        /// order, so a late agent holds up only those that must pass after it.
        /// </summary>
        public unsafe int[] Follow(IReadOnlyList<Point[]> paths)
        {
            if (paths is null || paths.Any(path => path is null)) throw new ArgumentNullException(nameof(paths));
            var views = new Native.wayfare_points[paths.Count];
            // The paths are joined, so that only one array is pinned.
            fixed (Point* first = paths.SelectMany(path => path).ToArray())
            {
                var next = first;
                for (var agent = 0; agent < views.Length; agent++)
                {
                    views[agent] = new Native.wayfare_points { points = (IntPtr)next, length = paths[agent].Length };
                    next += views[agent].length;
                }
                Native.wayfare_fleet_follow(handle, ref Interop.First<Native.wayfare_points>(views), views.Length, out var made).Check();
                return TakeIds(made);
            }
        }

        /// <summary>Removes an agent.</summary>
        public void Remove(int agent) => Native.wayfare_fleet_remove(handle, agent).Check();

        /// <summary>Sends an agent to a free place. Several may have one goal, and they then arrive one after another.</summary>
        public void SetGoal(int agent, Point to) => Native.wayfare_fleet_set_goal(handle, agent, to).Check();

        /// <summary>Takes an agent's goal away, so that it is idle.</summary>
        public void Stop(int agent) => Native.wayfare_fleet_stop(handle, agent).Check();

        /// <summary>Says that an agent cannot move in the next step.</summary>
        public void Delay(int agent) => Native.wayfare_fleet_delay(handle, agent).Check();

        /// <summary>Sets the work that a step may spend on planning. It is 200,000 at first. No budget lets agents collide.</summary>
        public void SetBudget(long work) => Native.wayfare_fleet_set_budget(handle, Interop.CheckedWork(work)).Check();

        /// <summary>Lets each agent move or wait once, and returns the ids of those that have just arrived.</summary>
        public int[] Step()
        {
            Native.wayfare_fleet_step(handle, out var made).Check();
            return TakeIds(made);
        }

        /// <summary>Describes one agent.</summary>
        public FleetAgentInfo Agent(int agent)
        {
            Native.wayfare_fleet_agent(handle, agent, out var info).Check();
            return info;
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        /// <summary>Copies a wayfare_fleet_ids, and frees it.</summary>
        private static int[] TakeIds(Handle made)
        {
            using (made)
            {
                var list = made.Read<Native.wayfare_fleet_ids>();
                return Interop.Span<int>(list.ids, list.length).ToArray();
            }
        }
    }

    /// <summary>One agent of a fleet as it is now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FleetAgentInfo
    {
        /// <summary>The agent's id.</summary>
        public readonly int Id;

        /// <summary>What it is doing.</summary>
        public readonly FleetState State;

        /// <summary>Its cell or node.</summary>
        public readonly Point Position;

        private readonly Point goal;

        /// <summary>Its goal, if it has one.</summary>
        public Point? Goal => double.IsNaN(goal.X) ? (Point?)null : goal;
    }
}
