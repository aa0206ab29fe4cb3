using System.Collections.Generic;
using UnityEngine;

namespace Wayfare
{
    /// <summary>A jump, a ladder or a teleporter between two points of one surface or tilemap. It follows its transforms.</summary>
    [AddComponentMenu("Wayfare/Wayfare Link")]
    public sealed class WayfareLink : MonoBehaviour
    {
        internal static readonly List<WayfareLink> Enabled = new List<WayfareLink>();

        private static int count;

        /// <summary>Where it starts, in local space.</summary>
        [Tooltip("Where it starts, in local space.")]
        public Vector3 startPoint = new Vector3(-1.5f, 0, 0);

        /// <summary>Where it ends, in local space.</summary>
        [Tooltip("Where it ends, in local space.")]
        public Vector3 endPoint = new Vector3(1.5f, 0, 0);

        /// <summary>If set, it starts here instead.</summary>
        [Tooltip("If set, it starts here instead.")]
        public Transform startTransform;

        /// <summary>If set, it ends here instead.</summary>
        [Tooltip("If set, it ends here instead.")]
        public Transform endTransform;

        /// <summary>Whether it also leads back.</summary>
        [Tooltip("Whether it also leads back.")]
        public bool bidirectional = true;

        /// <summary>It costs as much, and takes as long, as a walk of this length. Below 0, it is the distance between the ends.</summary>
        [Tooltip("It costs as much, and takes as long, as a walk of this length. Below 0, it is the distance between the ends.")]
        public float cost = -1;

        /// <summary>A letter that an agent's area costs can price or block, or a full stop for none.</summary>
        [Tooltip("A letter that an agent's area costs can price or block, or a full stop for none.")]
        public char area = Areas.Plain;

        /// <summary>The id that it has in a map while it is enabled.</summary>
        internal string Id { get; private set; }

        internal Vector3 From => startTransform != null ? startTransform.position : transform.TransformPoint(startPoint);

        internal Vector3 To => endTransform != null ? endTransform.position : transform.TransformPoint(endPoint);

        internal static WayfareLink Find(string id)
        {
            foreach (var link in Enabled)
            {
                if (link.Id == id) return link;
            }
            return null;
        }

        private void OnEnable()
        {
            Id = $"WayfareLink {++count}";
            Enabled.Add(this);
        }

        private void OnDisable() => Enabled.Remove(this);
    }
}
