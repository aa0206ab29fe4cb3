using System;
using System.Collections.Generic;

namespace Wayfare
{
    /// <summary>Ticks the crowd of one map, and passes the results to its agents' components.</summary>
    internal sealed class CrowdDriver : IDisposable
    {
        public readonly Crowd Crowd;

        private readonly Dictionary<int, WayfareAgent> agents = new Dictionary<int, WayfareAgent>();
        private readonly List<AgentEvent> events = new List<AgentEvent>();
        private int planningBudget;

        public CrowdDriver(Map map) => Crowd = new Crowd(map);

        public int Add(WayfareAgent agent, Point at, AgentOptions options)
        {
            var id = Crowd.Add(at, options);
            agents.Add(id, agent);
            return id;
        }

        public void Remove(int id)
        {
            agents.Remove(id);
            Crowd.Remove(id);
        }

        public void Tick(float seconds, int budget)
        {
            if (budget != planningBudget) Crowd.SetPlanningBudget((planningBudget = budget) == 0 ? (long?)null : budget);
            // The span is a copy, so an agent that was moved off the map may leave during this loop.
            foreach (var id in Crowd.Ids.Items()) agents[id].BeforeTick(seconds);
            Crowd.Tick(seconds);

            var ids = Crowd.Ids.Items();
            var positions = Crowd.Positions.Items();
            var velocities = Crowd.Velocities.Items();
            for (var index = 0; index < ids.Length; index++) agents[ids[index]].AfterTick(positions[index], velocities[index], seconds);

            // A handler may remove any agent, or dispose this crowd.
            events.Clear();
            foreach (var change in Crowd.Events.Items()) events.Add(change);
            foreach (var change in events)
            {
                if (agents.TryGetValue(change.Agent, out var agent)) agent.Raise(change.State, change.Reason);
            }
        }

        /// <summary>Makes the agents wait for another map, and frees the crowd.</summary>
        public void Dispose()
        {
            foreach (var id in Crowd.Ids.Items()) agents[id].Displace();
            Crowd.Dispose();
        }
    }
}
