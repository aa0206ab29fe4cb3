using System;
using Numeric = System.Numerics;

namespace UnityEngine
{
    public struct Quaternion
    {
        private const float Radians = Mathf.PI / 180;

        internal Numeric.Quaternion Value;

        public static Quaternion identity => Of(Numeric.Quaternion.Identity);
        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => Of(lhs.Value * rhs.Value);
        public static Vector3 operator *(Quaternion rotation, Vector3 point) => Numeric.Vector3.Transform(point.Numeric, rotation.Value).ToUnity();
        public static Quaternion Inverse(Quaternion rotation) => Of(Numeric.Quaternion.Inverse(rotation.Value));

        /// <summary>It turns about Z, then X, then Y.</summary>
        public static Quaternion Euler(float x, float y, float z) => Of(Numeric.Quaternion.CreateFromYawPitchRoll(y * Radians, x * Radians, z * Radians));

        public static float Angle(Quaternion a, Quaternion b) => 2 * (float)Math.Acos(Math.Min(Math.Abs(Numeric.Quaternion.Dot(a.Value, b.Value)), 1)) / Radians;

        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta) =>
            Angle(from, to) <= maxDegreesDelta ? to : Of(Numeric.Quaternion.Slerp(from.Value, to.Value, maxDegreesDelta / Angle(from, to)));

        public static Quaternion LookRotation(Vector3 forward, Vector3 upwards)
        {
            if (forward.sqrMagnitude == 0) Debug.LogWarning("Look rotation viewing vector is zero");
            var right = Vector3.Cross(upwards, forward).normalized;
            var axes = new Matrix4x4(right, Vector3.Cross(forward.normalized, right), forward.normalized, new Vector4(0, 0, 0, 1));
            return Of(Numeric.Quaternion.CreateFromRotationMatrix(axes.Value));
        }

        private static Quaternion Of(Numeric.Quaternion value) => new Quaternion { Value = value };
    }

    public struct Matrix4x4
    {
        /// <summary>Its transpose, because System.Numerics multiplies row vectors.</summary>
        internal Numeric.Matrix4x4 Value;

        public Matrix4x4(Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3) => Value = new Numeric.Matrix4x4(
            column0.x, column0.y, column0.z, column0.w, column1.x, column1.y, column1.z, column1.w,
            column2.x, column2.y, column2.z, column2.w, column3.x, column3.y, column3.z, column3.w);

        public static Matrix4x4 identity => Of(Numeric.Matrix4x4.Identity);
        public float determinant => Value.GetDeterminant();
        public Matrix4x4 inverse => Numeric.Matrix4x4.Invert(Value, out var inverted) ? Of(inverted) : default;
        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => Of(rhs.Value * lhs.Value);
        public static Matrix4x4 Translate(Vector3 vector) => Of(Numeric.Matrix4x4.CreateTranslation(vector.Numeric));

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) =>
            Translate(pos) * Of(Numeric.Matrix4x4.CreateFromQuaternion(q.Value)) * Of(Numeric.Matrix4x4.CreateScale(s.Numeric));

        public Vector3 MultiplyPoint3x4(Vector3 point) => Numeric.Vector3.Transform(point.Numeric, Value).ToUnity();
        public Vector3 MultiplyVector(Vector3 vector) => Numeric.Vector3.TransformNormal(vector.Numeric, Value).ToUnity();

        private static Matrix4x4 Of(Numeric.Matrix4x4 value) => new Matrix4x4 { Value = value };
    }
}
