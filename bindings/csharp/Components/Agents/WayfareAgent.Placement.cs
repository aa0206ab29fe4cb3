using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfare
{
    // Joining and leaving a crowd, and keeping the transform and the crowd in step.
    public sealed partial class WayfareAgent
    {
        private const float RetrySeconds = 1;

        /// <summary>Below this part of its speed it does not turn, so that it keeps its heading as it stops.</summary>
        private const float TurningSpeed = 0.05f;

        /// <summary>The enabled agents that are on no map.</summary>
        private static readonly List<WayfareAgent> Waiting = new List<WayfareAgent>();

        private CrowdDriver driver;

        // Unity keeps private fields through a reload of scripts, unless they have this attribute.
        [NonSerialized] private WayfareSpace currentSpace;
        [NonSerialized] private int id;
        [NonSerialized] private bool isRunning;
        [NonSerialized] private float retryTime;
        [NonSerialized] private Vector3 writtenLocalPosition, lastVelocity;

        /// <summary>The surface or tilemap that it is on, or null.</summary>
        public WayfareSpace navMeshOwner => currentSpace;

        private MapFrame Frame => currentSpace.Frame;

        private Vector3 Lift => LiftOn(Frame);

        internal static void PlaceWaiting()
        {
            for (var index = 0; index < Waiting.Count;)
            {
                if (!Waiting[index].TryJoin(Waiting[index].transform.position)) index++;
            }
        }

        /// <summary>Leaves its crowd and waits for a map. It keeps a destination that it has not reached.</summary>
        internal void Displace()
        {
            if (state == AgentState.Arrived) goal = null;
            if (goal.HasValue) goal = Frame.LocalToWorld.MultiplyPoint3x4(localGoal);
            lastVelocity = velocity;
            driver.Remove(id);
            (driver, currentSpace) = (null, null);
            Waiting.Add(this);
        }

        internal void BeforeTick(float seconds)
        {
            if (!m_IsKinematic)
            {
                ReadTransform();
                return;
            }
            var moved = transform.position - nextPosition;
            var isTeleport = moved.magnitude > 4 * m_Radius || seconds <= 0;
            // The tick moves it by its velocity, from where it was to where the transform now is.
            if (isTeleport) MoveTo(transform.position);
            velocity = isTeleport ? Vector3.zero : moved / seconds;
        }

        internal void AfterTick(Point position, Point movement, float seconds)
        {
            if (m_IsKinematic) return;
            var frame = Frame;
            WriteTransform(frame.ToWorld(position) + LiftOn(frame));
            var up = frame.Up;
            if (!updateRotation || (frame.IsFlat && up.y < 0.5f)) return;
            var heading = Vector3.ProjectOnPlane(frame.VectorToWorld(movement), up);
            if (heading.magnitude <= Mathf.Max(TurningSpeed * m_Speed, 1e-4f)) return;
            transform.rotation = Quaternion.RotateTowards(transform.rotation, Quaternion.LookRotation(heading, up), m_AngularSpeed * seconds);
        }

        private void OnEnable()
        {
            (isRunning, retryTime, lastVelocity) = (true, 0, Vector3.zero);
            Waiting.Add(this);
            TryJoin(transform.position);
        }

        private IEnumerator Start()
        {
            // Another script may bake the surface in its own Start.
            yield return null;
            if (!isRunning || isOnNavMesh || retryTime > 0) yield break;
            Debug.LogWarning($"WayfareAgent on \"{name}\" is on no map, so it cannot move. Put it on a baked WayfareSurface or on a WayfareTilemap.", this);
        }

        private void OnDisable()
        {
            if (isOnNavMesh) Displace();
            Waiting.Remove(this);
            (isRunning, hasStopped, goal) = (false, false, null);
        }

        /// <summary>The vector from its feet to its pivot. On a tilemap it keeps its depth, which orders the sprites.</summary>
        private Vector3 LiftOn(MapFrame frame) => frame.Up * (frame.IsFlat ? frame.ToLocal(transform.position).y : m_BaseOffset);

        /// <summary>The space that is closest to its feet, or else to its pivot.</summary>
        private WayfareSpace ClosestSpace(Vector3 pivot)
        {
            var closest = WayfareSpace.Closest(pivot - transform.up * m_BaseOffset, m_Space);
            return closest != null ? closest : WayfareSpace.Closest(pivot, m_Space);
        }

        private bool TryJoin(Vector3 pivot)
        {
            if (Time.unscaledTime < retryTime) return false;
            var closest = ClosestSpace(pivot);
            if (closest == null) return false;
            var frame = closest.Frame;
            try
            {
                using var costs = ToOptions(m_AreaCosts);
                var feet = frame.ToMap(pivot - LiftOn(frame));
                id = closest.Driver.Add(this, m_IsKinematic ? feet : closest.Snap(feet), CrowdOptions(frame, costs));
            }
            catch (ArgumentException error)
            {
                if (retryTime == 0) Problems.Log(error, this);
                retryTime = Time.unscaledTime + RetrySeconds;
                return false;
            }
            Waiting.Remove(this);
            (currentSpace, driver, retryTime) = (closest, closest.Driver, 0);
            velocity = lastVelocity;
            WriteTransform(nextPosition);
            if (goal.HasValue) SendGoal();
            return true;
        }

        /// <summary>Moves to the space that it was given, if it is on another.</summary>
        private void ChangeSpace()
        {
            if (isOnNavMesh && m_Space != null && m_Space != currentSpace) Displace();
            if (isRunning && !isOnNavMesh) TryJoin(transform.position);
        }

        /// <summary>Tells the crowd if the game has moved the transform. The local position stays the same while a parent carries the map and the agent.</summary>
        private void ReadTransform()
        {
            if (!isOnNavMesh || !updatePosition || transform.localPosition.Equals(writtenLocalPosition)) return;
            nextPosition = transform.position;
        }

        private void WriteTransform(Vector3 position)
        {
            if (updatePosition && !m_IsKinematic) transform.position = position;
            writtenLocalPosition = transform.localPosition;
        }

        /// <summary>Moves it in its crowd. If the point is off the map, it joins another or waits for one.</summary>
        private void MoveTo(Vector3 pivot)
        {
            if (isOnNavMesh && TryMoveOnMap(pivot - Lift)) return;
            if (isOnNavMesh) Displace();
            if (updatePosition) transform.position = pivot;
            if (isRunning) TryJoin(pivot);
        }

        private bool TryMoveOnMap(Vector3 feet)
        {
            var point = Frame.ToMap(feet);
            var isOnLink = isOnOffMeshLink;
            if (!isOnLink && float.IsInfinity(currentSpace.DistanceTo(feet))) return false;
            try
            {
                driver.Crowd.SetPosition(id, isOnLink || m_IsKinematic ? point : currentSpace.Snap(point));
                return true;
            }
            catch (WayfareException error) when (error.Kind == ErrorKind.OutOfBounds)
            {
                return false;
            }
        }
    }
}
