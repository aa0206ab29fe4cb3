using UnityEngine;

namespace Wayfare
{
    /// <summary>Keeps the obstacles of one map where their components are.</summary>
    internal sealed class ObstacleTracker : Tracker<WayfareObstacle, Footprint>
    {
        private readonly Vector3[] corners = new Vector3[WayfareObstacle.CornerCount];

        public ObstacleTracker(WayfareSpace space) : base(space, WayfareObstacle.Enabled) { }

        protected override bool HasChanged(WayfareObstacle component, Footprint record)
        {
            component.GetCorners(Space.Frame, corners);
            var threshold = component.carvingMoveThreshold / Space.Frame.Scale;
            for (var index = 0; index < corners.Length; index++)
            {
                if (Vector3.Distance(corners[index], record.Corners[index]) > threshold) return true;
            }
            return component.area != record.Area;
        }

        protected override void Add(WayfareObstacle component, Footprint record)
        {
            component.GetCorners(Space.Frame, record.Corners);
            record.Area = component.area;
            record.Measure();
            Areas.Checked(record.Area, true, component);
            Space.Add(record);
            record.IsOnMap = true;
        }

        protected override void Remove(Footprint record)
        {
            if (record.IsOnMap) Space.Remove(record);
            record.IsOnMap = false;
        }
    }
}
