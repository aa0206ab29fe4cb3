#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Why a query has its answer.</summary>
    public sealed class Explanation
    {
        private readonly string text;
        private readonly Point[] walls;

        internal unsafe Explanation(Handle made)
        {
            using (made)
            {
                var facts = made.Read<Native.Explanation>();
                (text, Json, ViaCost) = (Crossing.Text(facts.Text), Crossing.Text(facts.Json), facts.ViaCost);
                walls = Crossing.Copy<Point>(facts.WallsToRemove.First, facts.WallsToRemove.Length);
            }
        }

        /// <summary>The JSON of <c>wayfare explain</c>.</summary>
        public string Json { get; }

        /// <summary>The fewest walls whose removal would open a path, if there is none.</summary>
        public ReadOnlySpan<Point> WallsToRemove => walls;

        /// <summary>The cost of the best route through <c>via</c>, or NaN.</summary>
        public double ViaCost { get; }

        /// <summary>Its sentences, one on each line.</summary>
        public override string ToString() => text;
    }
}
