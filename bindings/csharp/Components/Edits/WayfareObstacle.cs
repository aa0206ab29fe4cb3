using System.Collections.Generic;
using UnityEngine;

namespace Wayfare
{
    /// <summary>The shape of a <see cref="WayfareObstacle"/>.</summary>
    public enum ObstacleShape
    {
        /// <summary>A box that turns with the transform.</summary>
        Box,
        /// <summary>A cylinder that stands upright on the map.</summary>
        Cylinder,
    }

    /// <summary>Blocks the ground that it covers on every surface and tilemap, or gives that ground an area. It follows its transform.</summary>
    [AddComponentMenu("Wayfare/Wayfare Obstacle")]
    public sealed class WayfareObstacle : MonoBehaviour
    {
        internal const int CornerCount = 8;

        internal static readonly List<WayfareObstacle> Enabled = new List<WayfareObstacle>();

        /// <summary>The shape that it blocks.</summary>
        [Tooltip("A box turns with the transform. A cylinder stands upright on the map.")]
        public ObstacleShape shape;

        /// <summary>The centre of the shape, in local space.</summary>
        [Tooltip("The centre of the shape, in local space.")]
        public Vector3 center;

        /// <summary>The size of a box, in local space.</summary>
        [Tooltip("The size of a box, in local space.")]
        public Vector3 size = Vector3.one;

        /// <summary>The radius of a cylinder, in local space.</summary>
        [Min(0), Tooltip("The radius of a cylinder, in local space.")]
        public float radius = 0.5f;

        /// <summary>The height of a cylinder, in local space.</summary>
        [Min(0), Tooltip("The height of a cylinder, in local space.")]
        public float height = 2;

        /// <summary># blocks the ground. A letter or a digit gives it that area instead.</summary>
        [Tooltip("# blocks the ground. A letter or a digit gives it that area instead, as for fire or mud.")]
        public char area = Areas.Wall;

        /// <summary>The map is cut again when a corner has moved further than this.</summary>
        [Min(0), Tooltip("The map is cut again when a corner has moved further than this.")]
        public float carvingMoveThreshold = 0.1f;

        /// <summary>Writes points whose convex hull is the shape seen from above, and whose heights span it, in a frame's local coordinates.</summary>
        internal void GetCorners(MapFrame frame, Vector3[] corners)
        {
            var matrix = frame.WorldToLocal * transform.localToWorldMatrix;
            if (shape == ObstacleShape.Box)
            {
                for (var index = 0; index < CornerCount; index++) corners[index] = matrix.MultiplyPoint3x4(Shapes.BoxCorner(center, size, index));
                return;
            }
            var (middle, scale) = (matrix.MultiplyPoint3x4(center), transform.lossyScale);
            var width = Mathf.Max(Mathf.Abs(scale.x), Mathf.Abs(Mathf.Abs(frame.Up.y) < 0.5f ? scale.y : scale.z));
            var reach = radius * width / frame.Scale / Mathf.Cos(Mathf.PI / CornerCount);
            for (var index = 0; index < CornerCount; index++)
            {
                var angle = (2 * index + 1) * Mathf.PI / CornerCount;
                corners[index] = middle + new Vector3(reach * Mathf.Cos(angle), (index % 2 - 0.5f) * height * scale.y, reach * Mathf.Sin(angle));
            }
        }

        /// <summary>Fits the box of a new obstacle to its mesh.</summary>
        private void Reset()
        {
            if (!TryGetComponent<MeshFilter>(out var filter) || filter.sharedMesh == null) return;
            (center, size) = (filter.sharedMesh.bounds.center, filter.sharedMesh.bounds.size);
        }

        private void OnEnable() => Enabled.Add(this);

        private void OnDisable() => Enabled.Remove(this);
    }
}
