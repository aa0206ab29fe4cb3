using System;
using System.Diagnostics;
using Wayfare;

/// <summary>Times a query of one step, which is nearly all overhead.</summary>
internal static class Bench
{
    public static void Run()
    {
        using var map = Map.FromText("..");
        using var searcher = new Searcher();
        var best = double.MaxValue;
        for (var pass = 0; pass < 20; pass++)
        {
            var clock = Stopwatch.StartNew();
            for (var call = 0; call < 100_000; call++) searcher.Path(map, (0, 0), (1, 0));
            best = Math.Min(best, clock.Elapsed.TotalMilliseconds / 100);
        }
        Console.WriteLine($"A query of one step: {best:0.00} µs");
    }
}
