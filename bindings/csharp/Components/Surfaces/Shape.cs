using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfare
{
    /// <summary>
    /// Triangles. Unity's axes are left-handed and its fronts are clockwise. Wayfare's are right-handed and counter-clockwise.
    /// The two differences cancel, so the same numbers serve both.
    /// </summary>
    internal readonly struct Shape
    {
        public readonly Vector3[] Vertices;
        public readonly int[] Indices;

        public Shape(Vector3[] vertices, List<int> indices) => (Vertices, Indices) = (vertices, indices.ToArray());

        /// <summary>If the matrix mirrors the triangles, they are turned over, so that their fronts stay outside.</summary>
        public Shape Transformed(Matrix4x4 matrix)
        {
            var indices = new List<int>(Indices);
            if (matrix.determinant < 0) indices.Reverse();
            return new Shape(Array.ConvertAll(Vertices, vertex => matrix.MultiplyPoint3x4(vertex)), indices);
        }

        /// <summary>A ceiling that lies at a height above each triangle that faces up.</summary>
        public Shape Ceiling(float height)
        {
            var indices = new List<int>();
            for (var first = 0; first < Indices.Length; first += 3)
            {
                var (a, b, c) = (Vertices[Indices[first]], Vertices[Indices[first + 1]], Vertices[Indices[first + 2]]);
                var normal = Vector3.Cross(b - a, c - a);
                // A wall may lean a little from rounding.
                if (normal.y <= 0.01f * normal.magnitude) continue;
                for (var corner = 2; corner >= 0; corner--) indices.Add(Indices[first + corner]);
            }
            return new Shape(Array.ConvertAll(Vertices, vertex => vertex + Vector3.up * height), indices);
        }
    }
}
