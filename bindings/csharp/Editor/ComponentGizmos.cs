using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Wayfare.Editor
{
    /// <summary>Draws agents with their routes, obstacles and links.</summary>
    internal static class ComponentGizmos
    {
        private static readonly List<Vector3> Route = new List<Vector3>();

        [DrawGizmo(GizmoType.InSelectionHierarchy)]
        private static void DrawAgent(WayfareAgent agent, GizmoType type)
        {
            var frame = FrameFor(agent, agent.navMeshOwner);
            var feet = agent.nextPosition - (frame.IsFlat ? Vector3.zero : frame.Up * agent.baseOffset);
            using (new Handles.DrawingScope(agent.reason == AgentReason.None ? Color.green : Color.red))
            {
                Handles.DrawWireDisc(feet, frame.Up, agent.radius);
                if (agent.state == AgentState.NoPath) Handles.DrawDottedLine(feet, agent.destination, 4);
                agent.GetRoute(Route);
                Route.Insert(0, feet);
                if (Route.Count > 1) Handles.DrawPolyLine(Route.ToArray());
            }
        }

        [DrawGizmo(GizmoType.InSelectionHierarchy)]
        private static void DrawObstacle(WayfareObstacle obstacle, GizmoType type)
        {
            var (frame, footprint) = (FrameFor(obstacle, WayfareSpace.Closest(obstacle.transform.position, null)), new Footprint());
            obstacle.GetCorners(frame, footprint.Corners);
            footprint.Measure();
            var outline = footprint.Outline;
            using (new Handles.DrawingScope(MapDrawing.ColorOf(obstacle.area), frame.LocalToWorld))
            {
                for (var index = 0; index < outline.Length; index++)
                {
                    var (a, b, low, high) = (outline[index], outline[(index + 1) % outline.Length], footprint.Low.y, footprint.High.y);
                    Handles.DrawPolyLine(new Vector3(b.x, low, b.y), new Vector3(a.x, low, a.y), new Vector3(a.x, high, a.y), new Vector3(b.x, high, b.y));
                }
            }
        }

        [DrawGizmo(GizmoType.Selected | GizmoType.NonSelected | GizmoType.Pickable)]
        private static void DrawLink(WayfareLink link, GizmoType type)
        {
            const float endRadius = 0.15f;
            Gizmos.color = link.enabled ? Color.yellow : Color.gray;
            Gizmos.DrawLine(link.From, link.To);
            // An end where an agent can land is solid.
            Gizmos.DrawSphere(link.To, endRadius);
            if (link.bidirectional) Gizmos.DrawSphere(link.From, endRadius);
            else Gizmos.DrawWireSphere(link.From, endRadius);
        }

        /// <summary>With no map to go by, a sprite is taken to be in a 2D game.</summary>
        private static MapFrame FrameFor(Component component, WayfareSpace space) =>
            space != null ? space.Frame
            : component.GetComponentInChildren<SpriteRenderer>() != null ? MapFrame.Flat(Vector3.zero, Vector3.right, Vector3.up)
            : new MapFrame(Matrix4x4.identity, false, 1);
    }
}
