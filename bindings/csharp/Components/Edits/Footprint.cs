using System;
using UnityEngine;

namespace Wayfare
{
    /// <summary>The shape of an obstacle on one map, in the local coordinates of the map's frame.</summary>
    internal sealed class Footprint
    {
        public readonly Vector3[] Corners = new Vector3[WayfareObstacle.CornerCount];

        /// <summary>The corners of the box around it.</summary>
        public Vector3 Low, High;

        public char Area;
        public bool IsOnMap;

        /// <summary>The id of its obstacle or paint in a navmesh.</summary>
        public long Id;

        private readonly Vector2[] sorted = new Vector2[WayfareObstacle.CornerCount], hull = new Vector2[2 * WayfareObstacle.CornerCount];
        private int hullLength;

        /// <summary>Its convex outline seen from above, counter-clockwise, as X and Z.</summary>
        public Span<Vector2> Outline => new Span<Vector2>(hull, 0, hullLength);

        /// <summary>Finds the box and the outline from the corners. The outline is by Andrew's monotone chain.</summary>
        public void Measure()
        {
            Low = High = Corners[0];
            for (var index = 0; index < Corners.Length; index++)
            {
                (Low, High) = (Vector3.Min(Low, Corners[index]), Vector3.Max(High, Corners[index]));
                // Array.Sort would make garbage.
                var (next, at) = (new Vector2(Corners[index].x, Corners[index].z), index);
                for (; at > 0 && (sorted[at - 1].x > next.x || (sorted[at - 1].x == next.x && sorted[at - 1].y > next.y)); at--) sorted[at] = sorted[at - 1];
                sorted[at] = next;
            }
            hullLength = 0;
            foreach (var point in sorted) Push(point, 1);
            var lowerLength = hullLength;
            for (var index = sorted.Length - 2; index >= 0; index--) Push(sorted[index], lowerLength);
            hullLength--;
        }

        /// <summary>Whether the outline overlaps a convex polygon that runs counter-clockwise.</summary>
        public bool Overlaps(Span<Vector2> polygon) => !HasSeparatingEdge(Outline, polygon) && !HasSeparatingEdge(polygon, Outline);

        /// <summary>Positive if c is to the left of the line from a to b.</summary>
        private static double Turn(Vector2 a, Vector2 b, Vector2 c) => ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);

        private static bool HasSeparatingEdge(Span<Vector2> polygon, Span<Vector2> other)
        {
            for (var index = 0; index < polygon.Length; index++)
            {
                var isOutside = true;
                foreach (var point in other) isOutside &= Turn(polygon[index], polygon[(index + 1) % polygon.Length], point) < 0;
                if (isOutside) return true;
            }
            return false;
        }

        private void Push(Vector2 point, int kept)
        {
            while (hullLength > kept && Turn(hull[hullLength - 2], hull[hullLength - 1], point) <= 0) hullLength--;
            hull[hullLength++] = point;
        }
    }
}
