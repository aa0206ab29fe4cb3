using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum MeshTopology { Triangles = 0, Quads = 2, Lines = 3 }

    public sealed class Mesh : Object
    {
        private readonly List<(int[] Indices, MeshTopology Topology)> parts = new List<(int[], MeshTopology)>();
        private Vector3[] points;

        public bool isReadable { get; private set; } = true;
        public int subMeshCount => parts.Count;
        public Bounds bounds => Bounds.Around(points);
        public Vector3[] vertices { get => Read(points); set => points = value; }

        public void SetIndices(int[] indices, MeshTopology topology, int submesh) => parts.Insert(submesh, (indices, topology));
        public int[] GetIndices(int submesh) => Read(parts[submesh].Indices);
        public MeshTopology GetTopology(int submesh) => parts[submesh].Topology;
        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;

        /// <summary>Outside Play mode, the Editor reads any mesh.</summary>
        private T[] Read<T>(T[] values)
        {
            if (isReadable || !Application.isPlaying) return (T[])values.Clone();
            Debug.LogError($"The mesh {name} is not readable.");
            return Array.Empty<T>();
        }
    }

    public sealed class MeshFilter : Component { public Mesh sharedMesh { get; set; } }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;
        public bool isPartOfStaticBatch { get; internal set; }
        public Bounds bounds => Bounds.Around(GetComponent<MeshFilter>().sharedMesh.vertices.Select(transform.TransformPoint).ToArray());
    }

    public sealed class MeshRenderer : Renderer { }

    public sealed class SpriteRenderer : Renderer { }

    public static class StaticBatchingUtility
    {
        public static void Combine(GameObject staticBatchRoot) =>
            Array.ForEach(staticBatchRoot.transform.GetComponentsInChildren<Renderer>(), each => each.isPartOfStaticBatch = true);
    }

    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
    }

    public sealed class MeshCollider : Collider { public Mesh sharedMesh { get; set; } }

    public sealed class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;
    }

    public sealed class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
    }

    public sealed class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 1;
        public int direction { get; set; } = 1;
    }

    public sealed class Terrain : Behaviour { public TerrainData terrainData { get; set; } }

    /// <summary>Its arrays are indexed by Z and then by X. A height is from 0 to 1, and a hole is false.</summary>
    public sealed class TerrainData : Object
    {
        private readonly Dictionary<(int X, int Z), float> heights = new Dictionary<(int, int), float>();
        private readonly Dictionary<(int X, int Z), bool> solids = new Dictionary<(int, int), bool>();

        public int heightmapResolution { get; set; } = 33;
        public Vector3 size { get; set; }
        public Vector3 heightmapScale => new Vector3(size.x / (heightmapResolution - 1), size.y, size.z / (heightmapResolution - 1));

        public float[,] GetHeights(int xBase, int yBase, int width, int height) => Get(heights, 0, heightmapResolution, new RectInt(xBase, yBase, width, height));
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => Get(solids, true, heightmapResolution - 1, new RectInt(xBase, yBase, width, height));
        public void SetHeights(int xBase, int yBase, float[,] heights) => Set(this.heights, xBase, yBase, heights);
        public void SetHoles(int xBase, int yBase, bool[,] holes) => Set(solids, xBase, yBase, holes);

        private static T[,] Get<T>(Dictionary<(int, int), T> all, T unset, int resolution, RectInt part)
        {
            if (part.xMin + part.width > resolution || part.yMin + part.height > resolution) throw new ArgumentException("The part is outside the terrain.");
            var values = new T[part.height, part.width];
            for (var at = 0; at < values.Length; at++)
            {
                var (z, x) = (at / part.width, at % part.width);
                values[z, x] = all.GetValueOrDefault((part.xMin + x, part.yMin + z), unset);
            }
            return values;
        }

        private static void Set<T>(Dictionary<(int, int), T> all, int x, int z, T[,] values)
        {
            var width = values.GetLength(1);
            for (var at = 0; at < values.Length; at++) all[(x + at % width, z + at / width)] = values[at / width, at % width];
        }
    }
}
