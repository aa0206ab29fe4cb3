#nullable enable
using System;

namespace Wayfare
{
    /// <summary>The points that are reached from an origin: the start of a range, or the goals of a flow field.</summary>
    public sealed class Field
    {
        private readonly Point[] points, toward;
        private readonly double[] costs;

        internal unsafe Field(Handle made)
        {
            using (made)
            {
                var field = made.Read<Native.Field>();
                points = Crossing.Copy<Point>(field.Points, field.Length);
                costs = Crossing.Copy<double>(field.Costs, field.Length);
                toward = Crossing.Copy<Point>(field.Toward, field.Length);
            }
        }

        /// <summary>The points.</summary>
        public ReadOnlySpan<Point> Points => points;

        /// <summary>The cost between each and the origin.</summary>
        public ReadOnlySpan<double> Costs => costs;

        /// <summary>The neighbour of each on the way to the origin. At an origin, that point itself.</summary>
        public ReadOnlySpan<Point> Toward => toward;
    }
}
