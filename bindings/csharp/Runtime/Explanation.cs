#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Why a query has its answer.</summary>
    public sealed class Explanation
    {
        private readonly Point[] walls;

        internal unsafe Explanation(Handle made)
        {
            using (made)
            {
                var facts = made.Read<Native.Explanation>();
                (Text, Json, ViaCost) = (Crossing.Text(facts.Text), Crossing.Text(facts.Json), facts.ViaCost);
                walls = Crossing.Copy<Point>(facts.WallsToRemove.First, facts.WallsToRemove.Length);
            }
        }

        /// <summary>Its sentences, one on each line.</summary>
        public string Text { get; }

        /// <summary>The JSON of <c>wayfare explain</c>.</summary>
        public string Json { get; }

        /// <summary>The fewest walls whose removal would open a path, if there is none.</summary>
        public ReadOnlySpan<Point> WallsToRemove => walls;

        /// <summary>The cost of the best route through <c>via</c>, or NaN.</summary>
        public double ViaCost { get; }

        /// <inheritdoc/>
        public override string ToString() => Text;
    }
}
