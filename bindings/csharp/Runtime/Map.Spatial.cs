#nullable enable
namespace Wayfare
{
    /// <summary>The result of <see cref="Map.Raycast"/>.</summary>
    public readonly struct RaycastResult
    {
        internal RaycastResult(Native.wayfare_ray raw)
        {
            (Point, Arrives) = (raw.point, raw.arrives != 0);
            Wall = double.IsNaN(raw.wall_start.X) ? default((Point, Point)?) : (raw.wall_start, raw.wall_end);
        }

        /// <summary>Where it ends, on the surface.</summary>
        public Point Point { get; }

        /// <summary>Whether it reaches its target: it hits no wall, and ends on the target's floor.</summary>
        public bool Arrives { get; }

        /// <summary>The two ends of the wall that stopped it.</summary>
        public (Point Start, Point End)? Wall { get; }
    }

    // The questions that a navmesh answers with no search for a path. The areas that Options.Cost blocks count as walls, and
    // the unit keeps Options.Radius from walls. No other option matters. They make no garbage.
    public sealed partial class Map
    {
        /// <summary>Follows a navmesh in a straight line, seen from above, from a point on it toward any other.</summary>
        public RaycastResult Raycast(Point from, Point to, Options? options = null)
        {
            Native.wayfare_raycast(Handle, from, to, Options.HandleOf(options), out var ray).Check();
            return Warnings.Report(new RaycastResult(ray));
        }

        /// <summary>The point where a move over a navmesh ends, if it slides along the walls in its way.</summary>
        public Point Slide(Point from, Point to, Options? options = null)
        {
            Native.wayfare_slide(Handle, from, to, Options.HandleOf(options), out var point).Check();
            return Warnings.Report(point);
        }

        /// <summary>The closest point of a navmesh, or null if the unit can stand nowhere.</summary>
        public Point? Closest(Point at, Options? options = null)
        {
            Native.wayfare_closest(Handle, at, Options.HandleOf(options), out var point).Check();
            return Warnings.Report(double.IsNaN(point.X) ? (Point?)null : point);
        }

        /// <summary>The height of the floor within reach above or below a point, or null if there is none.</summary>
        public double? HeightAt(Point at, Options? options = null)
        {
            Native.wayfare_height(Handle, at, Options.HandleOf(options), out var height).Check();
            return Warnings.Report(double.IsNaN(height) ? (double?)null : height);
        }

        /// <summary>A uniformly random point that can be reached from another. The same seed gives the same point.</summary>
        public Point RandomPoint(Point from, long seed, Options? options = null)
        {
            Native.wayfare_random_point(Handle, from, seed, Options.HandleOf(options), out var point).Check();
            return Warnings.Report(point);
        }
    }
}
