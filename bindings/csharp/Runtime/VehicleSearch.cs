#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Does the work of <see cref="Map.Drive"/> in steps, on the map as that was at first.</summary>
    public sealed class VehicleSearch : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Checks the vehicle and the poses.</summary>
        public unsafe VehicleSearch(Map map, Vehicle vehicle, VehiclePose from, VehiclePose to, Options? options = null)
        {
            if (vehicle is null) throw new ArgumentNullException(nameof(vehicle));
            fixed (double* footprint = vehicle.Footprint)
            {
                var native = vehicle.ToNative(footprint);
                Native.wayfare_vehicle_search_new(Map.NotNull(map).Handle, ref native, from, to, Options.HandleOf(options), out handle).Check(options);
            }
            Warnings.Report();
        }

        /// <summary>Does about this much work, and says whether the search has ended or spent a budget. 25,000 is about a millisecond.</summary>
        public bool Step(long work)
        {
            Native.wayfare_vehicle_search_step(handle, Interop.CheckedWork(work), out var done).Check();
            return done != 0;
        }

        /// <summary>The route as it stands.</summary>
        public VehicleRoute Route()
        {
            Native.wayfare_vehicle_search_route(handle, out var made).Check();
            return new VehicleRoute(made);
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
