using System;
using System.Linq;
using System.Threading;
using Wayfare;

/// <summary>Tests vehicles.</summary>
internal static partial class Features
{
    private static readonly VehiclePose AtKerb = (2, 5, 0), Parked = (6, 1.5, 90);

    private static void RunVehicles()
    {
        AUTurnIsHalfACircle();
        ACarBacksIntoABayInAnySlices();
        AVehicleWithNoRouteIsToldWhy();
    }

    private static Map StreetWithBay() => Map.FromText(Enumerable.Repeat("#####..#####", 3).Concat(Enumerable.Repeat("............", 4)).ToArray());

    private static bool IsAbout(double a, double b) => Math.Abs(a - b) < 1e-6;

    private static void AUTurnIsHalfACircle()
    {
        using var yard = Map.FromText(Enumerable.Repeat(new string('.', 30), 30).ToArray());
        var route = yard.Drive(new Vehicle(5), (10, 10, 0), (10, 20, 180));
        Expect(route.Found && route.Quality == Quality.Exact && IsAbout(route.Length, 5 * Math.PI) && !route.StartsInReverse);
        Expect(route.Path.All(pose => IsAbout(Math.Pow(pose.X - 10, 2) + Math.Pow(pose.Y - 15, 2), 25)) && route.Path[^1].Heading == 180);

        var back = yard.Drive(new Vehicle(5) { Reverse = true, ReversePenalty = 1.5 }, (10, 10, 0), (8, 10, 0));
        Expect(back.StartsInReverse && IsAbout(back.Length, 2) && IsAbout(back.Cost, 3));
        using var near = new Options { Within = 2 };
        Expect(yard.Drive(new Vehicle(5) { WithinDegrees = 30 }, (10, 10, 0), (10, 11, 20), near).Length == 0);
    }

    private static void ACarBacksIntoABayInAnySlices()
    {
        using var map = StreetWithBay();
        var car = new Vehicle(2, 2, 1) { Reverse = true, ReversalPenalty = 10 };
        var whole = map.Drive(car, AtKerb, Parked);
        Expect(whole.Reversals.Count > 0 && whole.Path[^1].Equals(Parked) && IsAbout(whole.Cost, whole.Length + 10 * whole.Reversals.Count));

        using var search = new VehicleSearch(map, car, AtKerb, Parked);
        Expect(!search.Step(1) && search.Route().Status == Status.Incomplete);
        while (!search.Step(100)) continue;
        Expect(search.Route().Path.SequenceEqual(whole.Path));
    }

    private static void AVehicleWithNoRouteIsToldWhy()
    {
        using var map = StreetWithBay();
        var wide = map.Drive(new Vehicle(2, Many((1, 1.5), (-1, 1.5), (-1, -1.5), (1, -1.5))), AtKerb, Parked);
        Expect(wide.Status == Status.NoPath && wide.Reason == Reason.GoalBlocked && wide.Path.Count == 0 && double.IsNaN(wide.Length));
        using var cancelled = new Options { CancellationToken = new CancellationToken(true) };
        Expect(map.Drive(new Vehicle(2, 2, 1), AtKerb, Parked, cancelled).Reason == Reason.Cancelled);

        Expect(Throws<WayfareException>(() => map.Drive(new Vehicle(2, 2, 0), AtKerb, Parked)).Message.Contains("footprint has no area"));
        Expect(Throws<WayfareException>(() => map.Drive(new Vehicle(-1), AtKerb, Parked)).Message.Contains("TurningRadius cannot be -1"));
        Expect(Throws<ArgumentException>(() => _ = new Vehicle(2, Many((2, 1)))).Message.Contains("three or more"));
    }
}
