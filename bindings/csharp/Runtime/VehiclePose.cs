#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>Where a vehicle is, and which way it faces.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct VehiclePose
    {
        /// <summary>A coordinate. Cell x,y covers x to x + 1 and y to y + 1.</summary>
        public readonly double X, Y;

        /// <summary>In degrees from +x toward +y.</summary>
        public readonly double Heading;

        /// <summary>A pose with these numbers.</summary>
        public VehiclePose(double x, double y, double heading) => (X, Y, Heading) = (x, y, heading);

        /// <summary>A pose from (x, y, heading).</summary>
        public static implicit operator VehiclePose((double X, double Y, double Heading) at) => new VehiclePose(at.X, at.Y, at.Heading);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Heading})");
    }
}
