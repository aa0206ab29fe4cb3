#nullable enable
using System;

namespace Wayfare
{
    /// <summary>A list of points with their costs. Its origin is the start of a range, or the goals of a flow field.</summary>
    public sealed class Field
    {
        private readonly Point[] points, toward;
        private readonly double[] costs;
        private readonly Handle owner, meshRange;

        internal Field(Handle made)
        {
            var field = made.Read<Native.wayfare_field>();
            points = Interop.Span<Point>(field.points, field.length).ToArray();
            costs = Interop.Span<double>(field.costs, field.length).ToArray();
            toward = Interop.Span<Point>(field.toward, field.length).ToArray();
            (owner, meshRange) = (made, Handle.Borrowed(field.mesh_range));
            if (meshRange.IsInvalid) made.Dispose();
        }

        /// <summary>The points.</summary>
        public ReadOnlySpan<Point> Points => points;

        /// <summary>The cost between each point and the origin.</summary>
        public ReadOnlySpan<double> Costs => costs;

        /// <summary>Each point's neighbour on the path to the origin. For an origin, it is that point itself.</summary>
        public ReadOnlySpan<Point> Toward => toward;

        /// <summary>For a range on a navmesh: the most that the path to a point costs. Infinity if it is out of range.</summary>
        public double Cost(Point to)
        {
            Check(Native.wayfare_mesh_range_cost(meshRange, to, out var cost));
            return cost;
        }

        /// <summary>For a range on a navmesh: a path from the start to a point. It is empty if the point is out of range.</summary>
        public Point[] PathTo(Point to)
        {
            Check(Native.wayfare_mesh_range_path_to(meshRange, to, out var made));
            return made.TakePoints();
        }

        /// <summary>For a range on a navmesh: the ground that costs at most this, as convex polygons that do not overlap.</summary>
        public Point[][] Outlines(double maxCost = double.PositiveInfinity)
        {
            Check(Native.wayfare_mesh_range_outlines(meshRange, maxCost, out var made));
            using (made)
            {
                var list = made.Read<Native.wayfare_outlines>();
                var vertices = Interop.Span<Point>(list.vertices, list.vertices_length);
                var sizes = Interop.Span<int>(list.sizes, list.length).ToArray();
                var outlines = new Point[sizes.Length][];
                for (int index = 0, first = 0; index < sizes.Length; first += sizes[index++])
                {
                    outlines[index] = vertices.Slice(first, sizes[index]).ToArray();
                }
                return outlines;
            }
        }

        private void Check(ErrorKind code)
        {
            GC.KeepAlive(owner);
            code.Check();
        }
    }
}
