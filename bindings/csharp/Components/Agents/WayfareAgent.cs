using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfare
{
    /// <summary>Walks to a destination on a surface or a tilemap, and avoids the other agents. Lengths are in world units.</summary>
    [AddComponentMenu("Wayfare/Wayfare Agent"), DisallowMultipleComponent]
    public sealed partial class WayfareAgent : MonoBehaviour
    {
        // This file has the commands and the state. The settings, the events and the link to the crowd each have a file of their own.

        private const int MaxMoveSteps = 1000;

        private Vector3? goal;

        /// <summary>The same point in the local coordinates of its map, which may move.</summary>
        [NonSerialized]
        private Vector3 localGoal;

        /// <summary>Where it is going. With no destination, it is the agent's own position.</summary>
        public Vector3 destination
        {
            get => isOnNavMesh && Info.Goal is Point point ? Frame.ToWorld(point) : goal ?? nextPosition;
            set => SetDestination(value);
        }

        /// <summary>What it is doing. It is Idle while it is on no map, and Waiting while <see cref="isStopped"/> holds it.</summary>
        public AgentState state => Shown(Info).State;

        /// <summary>Why it has no path, or is stuck.</summary>
        public AgentReason reason => Shown(Info).Reason;

        /// <summary>Whether it is on a surface or a tilemap.</summary>
        public bool isOnNavMesh => driver != null;

        /// <summary>Whether it has a destination, and does not yet know its route.</summary>
        public bool pathPending => isOnNavMesh ? float.IsInfinity(remainingDistance) && IsUnderWay : goal.HasValue;

        /// <summary>Whether it has a route that it has not finished.</summary>
        public bool hasPath => IsUnderWay && !pathPending;

        /// <summary>The length of the rest of its route. It is 0 if it is idle or has arrived, and infinity if it knows no route.</summary>
        public float remainingDistance
        {
            get
            {
                if (!isOnNavMesh) return goal.HasValue ? float.PositiveInfinity : 0;
                var info = Info;
                if (info.Goal == null || info.State == AgentState.Arrived) return 0;
                return info.RemainingDistance is double length ? (float)length * Frame.Scale : float.PositiveInfinity;
            }
        }

        /// <summary>The velocity with which it moved in this frame. Steering goes on from a value that is set.</summary>
        public Vector3 velocity
        {
            get => isOnNavMesh ? Frame.VectorToWorld(Info.Velocity) : Vector3.zero;
            set => driver?.Crowd.SetVelocity(id, Frame.VectorToMap(value));
        }

        /// <summary>The position that the crowd has for it. Set this if <see cref="updatePosition"/> is off and the game moves the body.</summary>
        public Vector3 nextPosition
        {
            get => isOnNavMesh ? Frame.ToWorld(Info.Position) + Lift : transform.position;
            set
            {
                MoveTo(value);
                WriteTransform(nextPosition);
            }
        }

        /// <summary>Whether it is crossing a link.</summary>
        public bool isOnOffMeshLink => state == AgentState.OnLink;

        /// <summary>The link that it is crossing. Reading this on a link makes a little garbage.</summary>
        public LinkData currentOffMeshLinkData => isOnOffMeshLink ? new LinkData(driver.Crowd.Link(id), Frame) : default;

        private AgentInfo Info => isOnNavMesh ? driver.Crowd.Agent(id) : default;

        private bool IsUnderWay => isOnNavMesh && Info.Goal != null && state != AgentState.Arrived && state != AgentState.NoPath;

        /// <summary>
        /// Sends it to the closest point of its map. This may be called in every frame. If the agent is on no map, the result is false,
        /// and it sets out when it gets one.
        /// </summary>
        public bool SetDestination(Vector3 target)
        {
            if (!IsFinite(target)) throw new ArgumentException($"A destination cannot be {target}. Use finite numbers.", nameof(target));
            if (m_IsKinematic) throw new InvalidOperationException($"\"{name}\" is kinematic, so it takes no destination. Turn isKinematic off.");
            ReadTransform();
            goal = target;
            return isOnNavMesh && SendGoal();
        }

        /// <summary>Takes its destination away, so that it brakes and is idle.</summary>
        public void ResetPath()
        {
            goal = null;
            driver?.Crowd.Stop(id);
        }

        /// <summary>Puts it on the map that is closest to a position, with no destination. If no map is near, nothing changes and the result is false.</summary>
        public bool Warp(Vector3 newPosition)
        {
            if (!isRunning || !IsFinite(newPosition) || ClosestSpace(newPosition) == null) return false;
            goal = null;
            if (isOnNavMesh) Displace();
            (transform.position, lastVelocity, retryTime) = (newPosition, Vector3.zero, 0);
            return TryJoin(newPosition);
        }

        /// <summary>Moves it by an offset, as far as the walls allow. It keeps its destination.</summary>
        public void Move(Vector3 offset)
        {
            ReadTransform();
            if (!isOnNavMesh) return;
            // Short moves cannot cross a wall, and keep the route.
            var steps = Mathf.Clamp(Mathf.CeilToInt(2 * offset.magnitude / m_Radius), 1, MaxMoveSteps);
            for (var step = 0; step < steps && isOnNavMesh; step++) nextPosition += offset / steps;
        }

        /// <summary>Ends the crossing of a link, and puts the agent at its far end. It does nothing if the agent is on no link.</summary>
        public void CompleteOffMeshLink()
        {
            if (!isOnOffMeshLink) return;
            driver.Crowd.FinishLink(id);
            WriteTransform(nextPosition);
        }

        /// <summary>Replaces the contents of a list with the corners of the rest of its route. This makes garbage.</summary>
        public void GetRoute(List<Vector3> corners)
        {
            (corners ?? throw new ArgumentNullException(nameof(corners))).Clear();
            if (!isOnNavMesh) return;
            foreach (var corner in driver.Crowd.Route(id)) corners.Add(Frame.ToWorld(corner));
        }

        private static bool IsFinite(Vector3 position) => float.IsFinite(position.x + position.y + position.z);

        private (AgentState State, AgentReason Reason) Shown(AgentInfo info) => Shown(info.State, info.Reason);

        /// <summary>The crowd knows a stopped agent as one with no speed.</summary>
        private (AgentState State, AgentReason Reason) Shown(AgentState actual, AgentReason cause) =>
            isStopped && cause == AgentReason.NoSpeed ? (AgentState.Waiting, AgentReason.None) : (actual, cause);

        private bool SendGoal()
        {
            localGoal = Frame.ToLocal(goal.Value);
            try
            {
                driver.Crowd.SetGoal(id, currentSpace.Snap(Frame.ToMap(goal.Value)));
                return true;
            }
            catch (WayfareException error) when (error.Kind == ErrorKind.OutOfBounds)
            {
                // Obstacles cover the whole map, so there was no point to move the destination to.
                ResetPath();
                return false;
            }
        }
    }
}
