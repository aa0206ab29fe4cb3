using UnityEngine;

namespace Wayfare
{
    /// <summary>The link that an agent is crossing. Its members are named as those of OffMeshLinkData.</summary>
    public readonly struct LinkData
    {
        internal LinkData(AgentLink link, MapFrame frame) =>
            (valid, startPos, endPos, area, owner) = (true, frame.ToWorld(link.From), frame.ToWorld(link.To), link.Class ?? Areas.Plain, WayfareLink.Find(link.Id));

        /// <summary>False if the agent is on no link.</summary>
        public bool valid { get; }

        /// <summary>Where the agent left the ground.</summary>
        public Vector3 startPos { get; }

        /// <summary>Where it will land.</summary>
        public Vector3 endPos { get; }

        /// <summary>The link's class. A baked jump has j.</summary>
        public char area { get; }

        /// <summary>The component that made the link, or null for a baked one.</summary>
        public WayfareLink owner { get; }
    }
}
