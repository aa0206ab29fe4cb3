using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum PrimitiveType { Capsule = 1, Cube = 3, Plane = 4 }

    /// <summary>The objects of the menu GameObject > 3D Object. The mesh of a capsule is only the box around it.</summary>
    internal static class Primitives
    {
        private static readonly int[] FaceCorners = { 0, 1, 2, 0, 2, 3 };

        public static GameObject Create(PrimitiveType type)
        {
            var (made, corners) = (new GameObject(type.ToString()), new List<Vector3>());
            // Seen from above, with X to the right and Z ahead, these run clockwise. That is the front in Unity.
            var top = new[] { new Vector3(-1, 1, -1), new Vector3(-1, 1, 1), new Vector3(1, 1, 1), new Vector3(1, 1, -1) };
            var turns = new[] { (0, 0), (90, 0), (180, 0), (270, 0), (0, 90), (0, 270) }.Take(type == PrimitiveType.Plane ? 1 : 6);
            var half = type == PrimitiveType.Plane ? new Vector3(5, 0, 5) : new Vector3(0.5f, type == PrimitiveType.Cube ? 0.5f : 1, 0.5f);
            foreach (var (x, z) in turns)
            {
                var face = top.Select(corner => Quaternion.Euler(x, 0, z) * corner);
                corners.AddRange(face.Select(at => Vector3.Scale(new Vector3(System.Math.Sign(at.x), System.Math.Sign(at.y), System.Math.Sign(at.z)), half)));
            }
            var mesh = new Mesh { name = type.ToString(), vertices = corners.ToArray() };
            var indices = Enumerable.Range(0, corners.Count / 4).SelectMany(face => FaceCorners.Select(corner => 4 * face + corner));
            mesh.SetIndices(indices.ToArray(), MeshTopology.Triangles, 0);
            made.AddComponent<MeshFilter>().sharedMesh = mesh;
            made.AddComponent<MeshRenderer>();
            if (type == PrimitiveType.Plane) made.AddComponent<MeshCollider>().sharedMesh = mesh;
            else if (type == PrimitiveType.Cube) made.AddComponent<BoxCollider>();
            else made.AddComponent<CapsuleCollider>().height = 2;
            return made;
        }
    }
}
