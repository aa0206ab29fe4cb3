using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Wayfare
{
    // The settings of an agent, and the crowd's options that they stand for.
    // All the saved fields are in this one file, which fixes their order in the Inspector.
    public sealed partial class WayfareAgent
    {
        private const float MinRadius = 0.001f, MinAcceleration = 0.001f, MaxAcceleration = 1e9f;
        private const int LeastPriority = 99;

        [SerializeField, Tooltip("The surface or tilemap to walk on. With none, it takes the closest.")]
        private WayfareSpace m_Space;

        [SerializeField, Min(MinRadius), Tooltip("The radius of its body, in world units. The transform's scale does not change it.")]
        private float m_Radius = 0.5f;

        [SerializeField, Tooltip("How far the pivot is above the ground of a surface.")]
        private float m_BaseOffset;

        [Header("Steering")]
        [SerializeField, Min(0), Tooltip("Its greatest speed, in world units each second.")]
        private float m_Speed = 3.5f;

        [SerializeField, Min(0), Tooltip("How fast it turns to face the way it walks, in degrees each second.")]
        private float m_AngularSpeed = 120;

        [SerializeField, Min(MinAcceleration), Tooltip("How fast its velocity can change. It stops harder if it would hit something.")]
        private float m_Acceleration = 8;

        [SerializeField, Min(0), Tooltip("It has arrived once it is this close to its destination.")]
        private float m_StoppingDistance;

        [Header("Avoidance")]
        [SerializeField, Range(0, LeastPriority), Tooltip("It gives way to moving agents that have a lower number.")]
        private int m_AvoidancePriority = 50;

        [SerializeField, Tooltip("While it has nowhere to go, it stands firm. Otherwise it steps aside.")]
        private bool m_HoldGround;

        [SerializeField, Tooltip("The game moves its transform, as for the player, and the other agents keep out of its way.")]
        private bool m_IsKinematic;

        [Header("Paths")]
        [SerializeField, Tooltip("It crosses links by itself. Otherwise it waits on each until CompleteOffMeshLink is called.")]
        private bool m_AutoTraverseOffMeshLink = true;

        [SerializeField, Tooltip("If its destination cannot be reached, it arrives at the closest point that can. Otherwise it stands, with no path.")]
        private bool m_Nearest;

        [SerializeField, Tooltip("What areas and classes of links cost it.")]
        private List<AreaCost> m_AreaCosts = new List<AreaCost>();

        [Header("Events")]
        [SerializeField, Tooltip("It has reached its destination.")]
        private UnityEvent m_OnArrived = new UnityEvent();

        [SerializeField, Tooltip("It has no path, or is stuck. Its reason says why.")]
        private UnityEvent m_OnBlocked = new UnityEvent();

        [SerializeField, Tooltip("It has begun to cross a link.")]
        private UnityEvent m_OnLinkEntered = new UnityEvent();

        private AgentOptions options;

        [NonSerialized]
        private bool hasStopped;

        /// <summary>The surface or tilemap to walk on. With null, it takes the closest.</summary>
        public WayfareSpace space
        {
            get => m_Space;
            set
            {
                m_Space = value;
                ChangeSpace();
            }
        }

        /// <summary>The radius of its body. The transform's scale does not change it.</summary>
        public float radius { get => m_Radius; set => Change(ref m_Radius, Mathf.Max(value, MinRadius)); }

        /// <summary>How far the pivot is above the ground of a surface.</summary>
        public float baseOffset { get => m_BaseOffset; set => m_BaseOffset = value; }

        /// <summary>Its greatest speed.</summary>
        public float speed { get => m_Speed; set => Change(ref m_Speed, Mathf.Max(value, 0)); }

        /// <summary>How fast it turns to face the way it walks, in degrees each second.</summary>
        public float angularSpeed { get => m_AngularSpeed; set => m_AngularSpeed = Mathf.Max(value, 0); }

        /// <summary>How fast its velocity can change.</summary>
        public float acceleration { get => m_Acceleration; set => Change(ref m_Acceleration, Mathf.Max(value, MinAcceleration)); }

        /// <summary>It has arrived once it is this close to its destination.</summary>
        public float stoppingDistance { get => m_StoppingDistance; set => Change(ref m_StoppingDistance, Mathf.Max(value, 0)); }

        /// <summary>From 0 to 99. It gives way to moving agents that have a lower number.</summary>
        public int avoidancePriority { get => m_AvoidancePriority; set => Change(ref m_AvoidancePriority, Mathf.Clamp(value, 0, LeastPriority)); }

        /// <summary>While it has nowhere to go, it stands firm. Otherwise it steps aside.</summary>
        public bool holdGround { get => m_HoldGround; set => Change(ref m_HoldGround, value); }

        /// <summary>The game moves its transform, and the other agents keep out of its way. It takes no destination.</summary>
        public bool isKinematic { get => m_IsKinematic; set => Change(ref m_IsKinematic, value); }

        /// <summary>It crosses links by itself. Otherwise it waits on each until <see cref="CompleteOffMeshLink"/> is called.</summary>
        public bool autoTraverseOffMeshLink { get => m_AutoTraverseOffMeshLink; set => Change(ref m_AutoTraverseOffMeshLink, value); }

        /// <summary>If its destination cannot be reached, it arrives at the closest point that can.</summary>
        public bool nearest { get => m_Nearest; set => Change(ref m_Nearest, value); }

        /// <summary>It stands still, and keeps its route.</summary>
        public bool isStopped { get => hasStopped; set => Change(ref hasStopped, value); }

        /// <summary>Whether the transform follows <see cref="nextPosition"/>, and moving the transform moves the agent.</summary>
        public bool updatePosition { get; set; } = true;

        /// <summary>Whether the transform turns to face the way it walks. It never turns on an upright tilemap.</summary>
        public bool updateRotation { get; set; } = true;

        /// <summary>Sets how many times as much as plain ground an area or a class of links costs it. Infinity blocks it.</summary>
        public void SetAreaCost(char area, float cost)
        {
            if (!(cost > 0)) throw new ArgumentOutOfRangeException(nameof(cost), "Use a number above 0, or infinity to block the area.");
            var changed = new List<AreaCost>(m_AreaCosts);
            changed.RemoveAll(each => each.area == area);
            changed.Add(new AreaCost { area = area, cost = cost });
            if (isOnNavMesh) SendOptions(changed);
            m_AreaCosts = changed;
        }

        /// <summary>How many times as much as plain ground an area costs it.</summary>
        public float GetAreaCost(char area)
        {
            var cost = area >= '1' && area <= '9' ? area - '0' : 1.0;
            foreach (var each in m_AreaCosts) cost = each.area == area ? each.Factor : cost;
            return (float)cost;
        }

        private static Options ToOptions(List<AreaCost> areaCosts)
        {
            var costs = new Options();
            foreach (var each in areaCosts)
            {
                // A row that was just added in the Inspector has no letter yet.
                if (each.area != '\0') costs.Cost(each.area.ToString(), each.Factor);
            }
            return costs;
        }

        /// <summary>Puts the pivot of a new agent at the right height for its model.</summary>
        private void Reset()
        {
            var model = GetComponentInChildren<Renderer>();
            if (model != null) m_BaseOffset = transform.position.y - model.bounds.min.y;
        }

        private void OnValidate()
        {
            if (m_IsKinematic) goal = null;
            if (!isOnNavMesh) return;
            try
            {
                SendOptions(m_AreaCosts);
                ChangeSpace();
            }
            catch (ArgumentException error)
            {
                Problems.Log(error, this);
            }
        }

        /// <summary>Changes a setting. If the crowd refuses the value, the setting stays as it was.</summary>
        private void Change<T>(ref T setting, T value)
        {
            var before = setting;
            setting = value;
            try
            {
                if (isOnNavMesh) SendOptions(null);
            }
            catch (WayfareException)
            {
                setting = before;
                throw;
            }
            if (m_IsKinematic) goal = null;
        }

        /// <summary>With null for the costs, the agent keeps those that it has.</summary>
        private void SendOptions(List<AreaCost> areaCosts)
        {
            using var costs = areaCosts == null ? null : ToOptions(areaCosts);
            driver.Crowd.SetOptions(id, CrowdOptions(Frame, costs));
        }

        private AgentOptions CrowdOptions(MapFrame frame, Options costs)
        {
            options ??= new AgentOptions();
            options.Radius = frame.LengthToMap(m_Radius);
            options.Speed = hasStopped ? 0 : frame.LengthToMap(m_Speed);
            options.Acceleration = Mathf.Min(m_Acceleration, MaxAcceleration) / frame.Scale;
            options.Within = frame.LengthToMap(m_StoppingDistance);
            options.Priority = -m_AvoidancePriority;
            (options.Hold, options.Kinematic, options.Nearest) = (m_HoldGround, m_IsKinematic, m_Nearest);
            (options.ManualLinks, options.Costs) = (!m_AutoTraverseOffMeshLink, costs);
            return options;
        }
    }
}
