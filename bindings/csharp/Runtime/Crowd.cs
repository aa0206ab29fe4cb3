#nullable enable
using System;

namespace Wayfare
{
    /// <summary>
    /// Agents that walk to their goals on a grid or a navmesh, and avoid each other. On a grid, cell (x, y) covers x to x + 1 and
    /// y to y + 1. The lists are in the order added. Each is valid until it is next read, so a frame makes no garbage.
    /// </summary>
    public sealed class Crowd : IDisposable
    {
        private readonly Handle handle;
        private int[] ids = new int[1];
        private Point[] positions = new Point[1];
        private Point[] velocities = new Point[1];
        private AgentState[] states = new AgentState[1];
        private AgentEvent[] events = new AgentEvent[1];

        /// <summary>Makes a crowd with no agents. It sees the map's later edits.</summary>
        public Crowd(Map map) => Native.wayfare_crowd_new(Map.NotNull(map).Handle, out handle).Check();

        private Crowd(Handle handle) => this.handle = handle;

        /// <summary>The number of agents.</summary>
        public int Count => (int)Counts.agents;

        /// <summary>The sum of the ticks, in seconds.</summary>
        public double Time => Counts.time;

        /// <summary>The id of each agent.</summary>
        public ReadOnlySpan<int> Ids
        {
            get
            {
                var list = Interop.Room(ref ids, Count);
                Native.wayfare_crowd_ids(handle, out ids[0], list.Length).Check();
                return list;
            }
        }

        /// <summary>The position of each agent.</summary>
        public ReadOnlySpan<Point> Positions
        {
            get
            {
                var list = Interop.Room(ref positions, Count);
                Native.wayfare_crowd_positions(handle, out positions[0], list.Length).Check();
                return list;
            }
        }

        /// <summary>The velocity of each agent in the last tick. A game that moves its own bodies should aim for these.</summary>
        public ReadOnlySpan<Point> Velocities
        {
            get
            {
                var list = Interop.Room(ref velocities, Count);
                Native.wayfare_crowd_velocities(handle, out velocities[0], list.Length).Check();
                return list;
            }
        }

        /// <summary>The state of each agent.</summary>
        public ReadOnlySpan<AgentState> States
        {
            get
            {
                var list = Interop.Room(ref states, Count);
                Native.wayfare_crowd_states(handle, out states[0], list.Length).Check();
                return list;
            }
        }

        /// <summary>The changes of state in the last tick, in order.</summary>
        public ReadOnlySpan<AgentEvent> Events
        {
            get
            {
                var list = Interop.Room(ref events, (int)Counts.events);
                Native.wayfare_crowd_events(handle, out events[0], list.Length).Check();
                return list;
            }
        }

        private Native.wayfare_crowd_counts Counts
        {
            get
            {
                Native.wayfare_crowd_count(handle, out var counts).Check();
                return counts;
            }
        }

        /// <summary>Makes the crowd that <see cref="Save"/> gave these bytes for. The map must be as it was then.</summary>
        public static unsafe Crowd Restore(Map map, ReadOnlySpan<byte> saved)
        {
            fixed (byte* first = &saved.First())
            {
                Native.wayfare_crowd_restore(Map.NotNull(map).Handle, (IntPtr)first, saved.Length, out var made).Check();
                return new Crowd(made);
            }
        }

        /// <summary>Everything but the map.</summary>
        public byte[] Save()
        {
            Native.wayfare_crowd_save(handle, out var made).Check();
            return made.TakeBytes();
        }

        /// <summary>Makes a crowd that walks on the same map, and goes on as this one would.</summary>
        public Crowd Copy()
        {
            Native.wayfare_crowd_copy(handle, out var made).Check();
            return new Crowd(made);
        }

        /// <summary>Adds an idle agent at the nearest place where it fits, and returns its id.</summary>
        public int Add(Point at, AgentOptions? options = null)
        {
            options ??= new AgentOptions();
            Native.wayfare_crowd_add(handle, at, ref options.Values, Options.HandleOf(options.Costs), out var agent).Check();
            Warnings.Report();
            return agent;
        }

        /// <summary>Removes an agent. Those that follow it become idle.</summary>
        public void Remove(int agent) => Native.wayfare_crowd_remove(handle, agent).Check();

        /// <summary>Sends an agent to a point. A goal that moves a little at a time keeps its route.</summary>
        public void SetGoal(int agent, Point to) => Native.wayfare_crowd_set_goal(handle, agent, to).Check();

        /// <summary>Sends a group to a point. It spreads around that, and roughly keeps its shape.</summary>
        public void Order(ReadOnlySpan<int> agents, Point to) =>
            Native.wayfare_crowd_order(handle, ref agents.First(), agents.Length, to).Check();

        /// <summary>Makes an agent chase another. It has arrived whenever it stands beside that one.</summary>
        public void Follow(int agent, int leader) => Native.wayfare_crowd_follow(handle, agent, leader).Check();

        /// <summary>Takes an agent's goal away, so that it brakes and is idle.</summary>
        public void Stop(int agent) => Native.wayfare_crowd_stop(handle, agent).Check();

        /// <summary>A copy of an agent's options, without its costs.</summary>
        public AgentOptions GetOptions(int agent)
        {
            Native.wayfare_crowd_options(handle, agent, out var values).Check();
            return new AgentOptions(values);
        }

        /// <summary>Replaces an agent's options.</summary>
        public void SetOptions(int agent, AgentOptions options)
        {
            var costs = Options.HandleOf((options ?? throw new ArgumentNullException(nameof(options))).Costs);
            Native.wayfare_crowd_set_options(handle, agent, ref options.Values, costs, costs).Check();
            Warnings.Report();
        }

        /// <summary>Says where an agent is: after the game's physics has moved it, or to teleport it.</summary>
        public void SetPosition(int agent, Point at) => Native.wayfare_crowd_set_position(handle, agent, at).Check();

        /// <summary>Says where every agent is.</summary>
        public void SetPositions(ReadOnlySpan<Point> all) => Native.wayfare_crowd_set_positions(handle, ref all.First(), all.Length).Check();

        /// <summary>Sets an agent's velocity. A kinematic agent keeps it.</summary>
        public void SetVelocity(int agent, Point velocity) => Native.wayfare_crowd_set_velocity(handle, agent, velocity).Check();

        /// <summary>Ends an agent's crossing of a link, and puts it at the far end.</summary>
        public void FinishLink(int agent) => Native.wayfare_crowd_finish_link(handle, agent).Check();

        /// <summary>Sets the number of threads that ticks run on. The result is the same. Default: 1, which is the caller's.</summary>
        public void SetThreads(int threads) => Native.wayfare_crowd_set_threads(handle, Math.Max(threads, 0)).Check();

        /// <summary>Sets the work that planning may do in each step. The default, null, grows with the number of agents.</summary>
        public void SetPlanningBudget(long? work) =>
            Native.wayfare_crowd_set_planning_budget(handle, work is long given ? Interop.CheckedWork(given) : -1).Check();

        /// <summary>Advances by some seconds. A long tick is split into short steps.</summary>
        public void Tick(double seconds) => Native.wayfare_crowd_tick(handle, seconds).Check();

        /// <summary>Describes one agent.</summary>
        public AgentInfo Agent(int agent)
        {
            Native.wayfare_crowd_agent(handle, agent, out var info).Check();
            return info;
        }

        /// <summary>The corners of the rest of an agent's route. There are none unless it is on its way.</summary>
        public Point[] Route(int agent)
        {
            Native.wayfare_crowd_route(handle, agent, out var made).Check();
            return made.TakePoints();
        }

        /// <summary>The link that an agent is on.</summary>
        public AgentLink? Link(int agent)
        {
            Native.wayfare_crowd_link(handle, agent, out var made).Check();
            using (made) return made.IsInvalid ? null : new AgentLink(made.Read<Native.wayfare_agent_link>());
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
