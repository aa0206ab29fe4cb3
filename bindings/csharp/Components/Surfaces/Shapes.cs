using System.Collections.Generic;
using UnityEngine;

namespace Wayfare
{
    /// <summary>Makes the triangles of meshes, primitives and height maps.</summary>
    internal static class Shapes
    {
        private const int Sectors = 16, RingsInCap = 4;

        private static readonly int[] BoxFaces = { 0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6 };

        /// <summary>The three bits of the index choose the high side along X, Y and Z.</summary>
        public static Vector3 BoxCorner(Vector3 center, Vector3 size, int index) =>
            center + new Vector3(Mathf.Abs(size.x) * ((index & 1) - 0.5f), Mathf.Abs(size.y) * (((index >> 1) & 1) - 0.5f), Mathf.Abs(size.z) * ((index >> 2) - 0.5f));

        public static Shape Box(Vector3 center, Vector3 size)
        {
            var (corners, indices) = (new Vector3[8], new List<int>());
            for (var index = 0; index < corners.Length; index++) corners[index] = BoxCorner(center, size, index);
            AddQuads(indices, BoxFaces);
            return new Shape(corners, indices);
        }

        /// <summary>A capsule along Y, around the origin. It is a sphere if the height is at most twice the radius.</summary>
        public static Shape Capsule(float radius, float height)
        {
            var (vertices, indices) = (new List<Vector3>(), new List<int>());
            var halfShaft = Mathf.Max(height / 2 - radius, 0);
            for (var ring = 0; ring < 2 * (RingsInCap + 1); ring++)
            {
                var isTop = ring > RingsInCap;
                var fromPole = (isTop ? 2 * RingsInCap + 1 - ring : ring) * Mathf.PI / (2 * RingsInCap);
                var (width, y) = (radius * Mathf.Sin(fromPole), (halfShaft + radius * Mathf.Cos(fromPole)) * (isTop ? 1 : -1));
                for (var sector = 0; sector < Sectors; sector++)
                {
                    var angle = 2 * Mathf.PI * sector / Sectors;
                    vertices.Add(new Vector3(width * Mathf.Cos(angle), y, width * Mathf.Sin(angle)));
                    var (here, next) = (ring * Sectors + sector, ring * Sectors + (sector + 1) % Sectors);
                    if (ring > 0) AddQuad(indices, here - Sectors, here, next, next - Sectors);
                }
            }
            return new Shape(vertices.ToArray(), indices);
        }

        /// <summary>The triangles and quads of a mesh. Its lines and points are left out.</summary>
        public static Shape Of(Mesh mesh)
        {
            var indices = new List<int>();
            for (var part = 0; part < mesh.subMeshCount; part++)
            {
                var topology = mesh.GetTopology(part);
                if (topology == MeshTopology.Triangles) indices.AddRange(mesh.GetIndices(part));
                else if (topology == MeshTopology.Quads) AddQuads(indices, mesh.GetIndices(part));
            }
            return new Shape(mesh.vertices, indices);
        }

        /// <summary>A patch of a height map, whose first sample is at a column and a row. Both arrays are indexed by row and then by column.</summary>
        public static Shape Heights(float[,] heights, bool[,] isSolid, int firstColumn, int firstRow, Vector3 scale)
        {
            var (rows, columns) = (heights.GetLength(0), heights.GetLength(1));
            var (vertices, indices) = (new Vector3[rows * columns], new List<int>());
            for (var index = 0; index < vertices.Length; index++)
            {
                var (row, column) = (index / columns, index % columns);
                vertices[index] = Vector3.Scale(new Vector3(firstColumn + column, heights[row, column], firstRow + row), scale);
                if (row + 1 < rows && column + 1 < columns && isSolid[row, column]) AddQuad(indices, index, index + columns, index + columns + 1, index + 1);
            }
            return new Shape(vertices, indices);
        }

        private static void AddQuads(List<int> indices, int[] quads)
        {
            for (var first = 0; first < quads.Length; first += 4) AddQuad(indices, quads[first], quads[first + 1], quads[first + 2], quads[first + 3]);
        }

        private static void AddQuad(List<int> indices, int a, int b, int c, int d)
        {
            indices.Add(a);
            indices.Add(b);
            indices.Add(c);
            indices.Add(a);
            indices.Add(c);
            indices.Add(d);
        }
    }
}
