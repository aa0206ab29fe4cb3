using UnityEngine;

namespace Wayfare
{
    /// <summary>
    /// Where a map lies in the world. Its local coordinates have the map's units, and Y up. The points of a flat map are the local X and Z.
    /// </summary>
    internal readonly struct MapFrame
    {
        public readonly Matrix4x4 LocalToWorld, WorldToLocal;
        public readonly bool IsFlat;

        /// <summary>The world length of one unit of the map. If that depends on the direction, it is the longest.</summary>
        public readonly float Scale;

        public MapFrame(Matrix4x4 localToWorld, bool isFlat, float scale) =>
            (LocalToWorld, WorldToLocal, IsFlat, Scale) = (localToWorld, localToWorld.inverse, isFlat, scale);

        public Vector3 Up => LocalToWorld.MultiplyVector(Vector3.up);

        /// <summary>False if the map is squashed to a line or a point.</summary>
        public bool HasArea => Mathf.Abs(LocalToWorld.determinant) > 0;

        /// <summary>The frame of a navmesh. It has the position and the rotation of a transform, but not its scale.</summary>
        public static MapFrame Of(Transform transform, bool isMirrored) =>
            new MapFrame(Matrix4x4.TRS(transform.position, transform.rotation, new Vector3(isMirrored ? -1 : 1, 1, 1)), false, 1);

        /// <summary>The frame of a flat map, from the world vectors of its two axes.</summary>
        public static MapFrame Flat(Vector3 origin, Vector3 across, Vector3 along)
        {
            var normal = Vector3.Cross(along.normalized, across.normalized).normalized;
            var matrix = new Matrix4x4(across, normal.y < 0 ? -normal : normal, along, new Vector4(origin.x, origin.y, origin.z, 1));
            // The scale is the largest singular value of the two axes.
            var (a, b, c) = (across.sqrMagnitude, Vector3.Dot(across, along), along.sqrMagnitude);
            return new MapFrame(matrix, true, Mathf.Sqrt((a + c) / 2 + Mathf.Sqrt((a - c) * (a - c) / 4 + b * b)));
        }

        public Vector3 ToLocal(Vector3 position) => WorldToLocal.MultiplyPoint3x4(position);

        public Vector3 ToLocal(Point point) => IsFlat ? new Vector3((float)point.X, 0, (float)point.Y) : new Vector3((float)point.X, (float)point.Y, (float)point.Z);

        public Point ToMap(Vector3 position) => ToPoint(ToLocal(position));

        public Vector3 ToWorld(Point point) => LocalToWorld.MultiplyPoint3x4(ToLocal(point));

        public Point VectorToMap(Vector3 vector) => ToPoint(WorldToLocal.MultiplyVector(vector));

        public Vector3 VectorToWorld(Point vector) => LocalToWorld.MultiplyVector(ToLocal(vector));

        /// <summary>The result is rounded, so that an agent as wide as a cell still fits in one.</summary>
        public double LengthToMap(float length) => System.Math.Round((double)length / Scale, 5);

        private Point ToPoint(Vector3 local) => IsFlat ? new Point(local.x, local.z) : new Point(local.x, local.y, local.z);
    }
}
