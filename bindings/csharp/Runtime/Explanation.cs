#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Why a query has its answer.</summary>
    public sealed class Explanation
    {
        private readonly Point[] walls;

        internal Explanation(Handle made)
        {
            using (made)
            {
                var native = made.Read<Native.wayfare_explanation>();
                (Text, Json, ViaCost) = (Interop.Text(native.text), Interop.Text(native.json), native.via_cost);
                walls = Interop.Span<Point>(native.walls_to_remove, native.walls_to_remove_length).ToArray();
            }
        }

        /// <summary>Its sentences, one on each line.</summary>
        public string Text { get; }

        /// <summary>The JSON of <c>wayfare explain</c>.</summary>
        public string Json { get; }

        /// <summary>If there is no path, the fewest walls whose removal would open one.</summary>
        public ReadOnlySpan<Point> WallsToRemove => walls;

        /// <summary>The cost of the best route through <c>via</c>, or NaN.</summary>
        public double ViaCost { get; }

        /// <inheritdoc/>
        public override string ToString() => Text;
    }
}
