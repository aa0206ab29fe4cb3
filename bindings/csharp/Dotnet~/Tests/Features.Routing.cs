using System;
using System.Linq;
using Wayfare;

/// <summary>Tests tables of costs, arcs that are closed for one query, and the k cheapest paths.</summary>
internal static partial class Features
{
    private static void RunRouting()
    {
        using var roads = Map.FromEdges(new[] { 0, 1, 1, 3, 0, 2, 2, 3 }, new[] { 1.0, 1, 2, 2 }, directed: true);
        var (a, b, c, d) = (Point.Node(0), Point.Node(1), Point.Node(2), Point.Node(3));

        var table = roads.CostTable(Many(a, c), Many(b, c, d), threads: 2);
        Expect(table.Costs.Cast<double>().SequenceEqual(new[] { 1, 2, 2, double.PositiveInfinity, 0, 2 }));
        Expect(table.Costs.GetLength(0) == 2 && table.Quality == Quality.Exact);
        Expect(roads.CostTable(Many(), Many(a)).Costs.Length == 0);

        using var works = new Options().ArcOverlay(Many(b, a), Many(d, c), new[] { double.PositiveInfinity, 0.5 });
        Expect(roads.Path(a, d, works).Cost == 4.5 && roads.Path(a, d).Cost == 2);
        Throws<ArgumentException>(() => works.ArcOverlay(Many(a), Many(), new[] { 1.0 }));

        var ranked = roads.KPaths(a, d, 3);
        Expect(ranked.Status == Status.Found && ranked.Reason == Reason.Unreachable && double.IsNaN(ranked.LowerBound));
        Expect(ranked.Paths.Count == 2 && ranked.Paths[1].Cost == 4 && ranked.Paths[1].Path.SequenceEqual(Many(a, c, d)));
        Throws<WayfareException>(() => roads.KPaths(a, d, 0));
    }
}
