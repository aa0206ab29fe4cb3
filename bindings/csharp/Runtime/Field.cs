#nullable enable
using System;

namespace Wayfare
{
    /// <summary>A list of points with their costs. Its origin is the start of a range, or the goals of a flow field.</summary>
    public sealed class Field
    {
        private readonly Point[] points, toward;
        private readonly double[] costs;

        internal Field(Handle made)
        {
            using (made)
            {
                var field = made.Read<Native.wayfare_field>();
                points = Interop.Span<Point>(field.points, field.length).ToArray();
                costs = Interop.Span<double>(field.costs, field.length).ToArray();
                toward = Interop.Span<Point>(field.toward, field.length).ToArray();
            }
        }

        /// <summary>The points.</summary>
        public ReadOnlySpan<Point> Points => points;

        /// <summary>The cost between each point and the origin.</summary>
        public ReadOnlySpan<double> Costs => costs;

        /// <summary>Each point's neighbour on the path to the origin. For an origin, it is that point itself.</summary>
        public ReadOnlySpan<Point> Toward => toward;
    }
}
