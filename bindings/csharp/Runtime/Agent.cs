#nullable enable
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>The size of an agent and how it moves, in the map's units and in seconds.</summary>
    public sealed class AgentOptions
    {
        private Native.wayfare_agent_options values;

        /// <summary>Makes options that are all at their defaults.</summary>
        public AgentOptions() => Native.wayfare_agent_defaults(out values).Check();

        internal AgentOptions(Native.wayfare_agent_options values) => this.values = values;

        /// <summary>The radius of its disc. Default: 0.5.</summary>
        public double Radius { get => values.radius; set => values.radius = value; }

        /// <summary>Its greatest speed. At 0 it stands, and cannot be pushed. Default: 3.</summary>
        public double Speed { get => values.speed; set => values.speed = value; }

        /// <summary>How fast its velocity can change. Default: 0, which stands for 4 times its speed.</summary>
        public double Acceleration { get => values.acceleration; set => values.acceleration = value; }

        /// <summary>It gives way to moving agents with a higher one. Default: 0.</summary>
        public int Priority { get => values.priority; set => values.priority = value; }

        /// <summary>While it has nowhere to go, it holds its ground and others walk around it.</summary>
        public bool Hold { get => values.hold != 0; set => values.hold = Flag(value); }

        /// <summary>The game moves it, as it does the player. It keeps its velocity and gives way to nothing.</summary>
        public bool Kinematic { get => values.kinematic != 0; set => values.kinematic = Flag(value); }

        /// <summary>It stays on a link until <see cref="Crowd.FinishLink"/> is called.</summary>
        public bool ManualLinks { get => values.manual_links != 0; set => values.manual_links = Flag(value); }

        /// <summary>It arrives as soon as it is this close to its goal, which may then be blocked. Default: 0.</summary>
        public double Within { get => values.within; set => values.within = value; }

        /// <summary>If its goal cannot be reached, it arrives at the closest point that can.</summary>
        public bool Nearest { get => values.nearest != 0; set => values.nearest = Flag(value); }

        /// <summary>Options whose Cost and Overlay the agent takes. With none, it keeps the ones that it has.</summary>
        public Options? Costs { get; set; }

        internal ref Native.wayfare_agent_options Values => ref values;

        private static byte Flag(bool isOn) => isOn ? (byte)1 : (byte)0;
    }

    /// <summary>One agent as it is now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AgentInfo
    {
        /// <summary>Its centre, at the height of the ground.</summary>
        public readonly Point Position;

        /// <summary>The velocity with which it moved in the last tick. A game that moves its own bodies should aim for this.</summary>
        public readonly Point Velocity;

        private readonly Point goal;
        private readonly double remainingDistance;

        /// <summary>What it is doing.</summary>
        public readonly AgentState State;

        /// <summary>Why it has no path, or is stuck.</summary>
        public readonly AgentReason Reason;

        /// <summary>Its goal, if it has one.</summary>
        public Point? Goal => double.IsNaN(goal.X) ? (Point?)null : goal;

        /// <summary>The length of the rest of its route, if it is on its way.</summary>
        public double? RemainingDistance => double.IsNaN(remainingDistance) ? (double?)null : remainingDistance;
    }

    /// <summary>An agent has changed its state.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AgentEvent
    {
        /// <summary>The agent's id.</summary>
        public readonly int Agent;

        /// <summary>Its new state.</summary>
        public readonly AgentState State;

        /// <summary>Why, if it has no path or is stuck.</summary>
        public readonly AgentReason Reason;
    }

    /// <summary>The link that an agent is crossing.</summary>
    public sealed class AgentLink
    {
        internal AgentLink(Native.wayfare_agent_link link)
        {
            Id = link.id == default ? null : Interop.Text(link.id);
            Class = link.terrain == 0 ? (char?)null : (char)link.terrain;
            (From, To) = (link.from, link.to);
        }

        /// <summary>The link's id, if it has one.</summary>
        public string? Id { get; }

        /// <summary>The link's class, if it has one.</summary>
        public char? Class { get; }

        /// <summary>Where the agent left the ground.</summary>
        public Point From { get; }

        /// <summary>Where it will land.</summary>
        public Point To { get; }
    }
}
