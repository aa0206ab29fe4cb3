#nullable enable
using System;
using System.Linq;

namespace Wayfare
{
    /// <summary>How a vehicle turns, its outline and what it pays. Lengths are in the map's units.</summary>
    public sealed class Vehicle
    {
        /// <summary>A point that drives forward.</summary>
        public Vehicle(double turningRadius) => TurningRadius = turningRadius;

        /// <summary>A rectangle that is centred on the pose. Its length is along the heading.</summary>
        public Vehicle(double turningRadius, double length, double width) : this(turningRadius) => Footprint = new[] { length, width };

        /// <summary>A polygon as it lies at the pose 0, 0, 0, which it must contain.</summary>
        public Vehicle(double turningRadius, ReadOnlySpan<Point> corners) : this(turningRadius)
        {
            if (corners.Length < 3) throw new ArgumentException("The footprint has too few corners; give three or more.", nameof(corners));
            Footprint = corners.ToArray().SelectMany(corner => new[] { corner.X, corner.Y }).ToArray();
        }

        /// <summary>The tightest circle that it follows. With 0 it turns on the spot.</summary>
        public double TurningRadius { get; set; }

        /// <summary>Whether it may drive in reverse.</summary>
        public bool Reverse { get; set; }

        /// <summary>The factor on the cost of driving in reverse: 1, the default, or more.</summary>
        public double ReversePenalty { get; set; } = 1;

        /// <summary>The cost of each change between forward and reverse.</summary>
        public double ReversalPenalty { get; set; }

        /// <summary>How far its last heading may be from the goal's. The option Within is the same for its place.</summary>
        public double WithinDegrees { get; set; }

        internal double[] Footprint { get; } = Array.Empty<double>();

        /// <summary>The same as a wayfare_vehicle, given the address of its pinned footprint.</summary>
        internal unsafe Native.wayfare_vehicle ToNative(double* footprint) => new Native.wayfare_vehicle
        {
            turning_radius = TurningRadius,
            footprint = (IntPtr)footprint,
            footprint_length = Footprint.Length,
            reverse = (byte)(Reverse ? 1 : 0),
            reverse_penalty = ReversePenalty,
            reversal_penalty = ReversalPenalty,
            within_degrees = WithinDegrees,
        };
    }
}
