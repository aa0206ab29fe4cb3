using UnityEngine;

namespace Wayfare
{
    /// <summary>Keeps the links of one map where their components are.</summary>
    internal sealed class LinkTracker : Tracker<WayfareLink, LinkTracker.Record>
    {
        /// <summary>A link is added again when an end has moved this far, in the map's units.</summary>
        private const float MoveThreshold = 0.05f;

        public LinkTracker(WayfareSpace space) : base(space, WayfareLink.Enabled) { }

        protected override bool HasChanged(WayfareLink component, Record record) =>
            Vector3.Distance(Space.Frame.ToLocal(component.From), record.From) > MoveThreshold
            || Vector3.Distance(Space.Frame.ToLocal(component.To), record.To) > MoveThreshold
            || !component.cost.Equals(record.Cost) || (component.Id, component.area, component.bidirectional) != (record.Id, record.Area, record.BothWays);

        protected override void Add(WayfareLink component, Record record)
        {
            var (frame, from, to) = (Space.Frame, component.From, component.To);
            (record.From, record.To, record.Id) = (frame.ToLocal(from), frame.ToLocal(to), component.Id);
            (record.Cost, record.Area, record.BothWays) = (component.cost, component.area, component.bidirectional);
            // Every map tracks every link, and takes those that have both ends on it.
            if (float.IsInfinity(Space.DistanceTo(from) + Space.DistanceTo(to))) return;
            var cost = record.Cost >= 0 ? frame.LengthToMap(record.Cost) : (frame.ToLocal(frame.ToMap(from)) - frame.ToLocal(frame.ToMap(to))).magnitude;
            Space.map.Link(Space.WorldToMap(from), Space.WorldToMap(to), cost, record.Id, record.Area == Areas.Plain ? (char?)null : record.Area, record.BothWays);
        }

        protected override void Remove(Record record) => Space.map.RemoveLink(record.Id);

        internal sealed class Record
        {
            public Vector3 From, To;
            public string Id;
            public float Cost;
            public char Area;
            public bool BothWays;
        }
    }
}
