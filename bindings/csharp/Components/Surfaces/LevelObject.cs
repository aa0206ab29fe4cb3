using System;
using System.Globalization;

namespace Wayfare
{
    /// <summary>The triangles of one object, in the coordinates of a navmesh.</summary>
    internal sealed class LevelObject
    {
        public readonly double[] Vertices;
        public readonly int[] Indices;
        public readonly char Area;

        /// <summary>A hash of all the above. An object that has not changed keeps its id, even from the Editor to a build.</summary>
        public readonly string Id;

        public LevelObject(Shape shape, char area)
        {
            (Vertices, Indices, Area) = (new double[3 * shape.Vertices.Length], shape.Indices, area);
            for (var index = 0; index < Vertices.Length; index++) Vertices[index] = shape.Vertices[index / 3][index % 3];
            Id = Hash().ToString("x16", CultureInfo.InvariantCulture);
        }

        private ulong Hash()
        {
            ulong hash = Area;
            void Mix(long value)
            {
                hash = unchecked((hash ^ (ulong)value) * 0x9E3779B97F4A7C15);
                hash ^= hash >> 32;
            }
            foreach (var coordinate in Vertices) Mix(BitConverter.DoubleToInt64Bits(coordinate));
            foreach (var index in Indices) Mix(index);
            return hash;
        }
    }
}
