#nullable enable
using System;

namespace Wayfare
{
    public sealed partial class Map
    {
        /// <summary>
        /// Finds a route that a vehicle can drive from one pose to another, on a grid of squares. Of the options, it follows Cost,
        /// Within, MaxExpansions, MaxMemory and the token.
        /// </summary>
        public unsafe VehicleRoute Drive(Vehicle vehicle, VehiclePose from, VehiclePose to, Options? options = null)
        {
            if (vehicle is null) throw new ArgumentNullException(nameof(vehicle));
            fixed (double* footprint = vehicle.Footprint)
            {
                var native = vehicle.ToNative(footprint);
                Native.wayfare_drive(Handle, ref native, from, to, Options.HandleOf(options), out var made).Check(options);
                return Warnings.Report(new VehicleRoute(made));
            }
        }
    }
}
