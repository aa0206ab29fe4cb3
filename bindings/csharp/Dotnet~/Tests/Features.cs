using System;
using System.Linq;
using System.Runtime.CompilerServices;
using Wayfare;

/// <summary>What the package offers beyond the queries of the corpus.</summary>
internal static class Features
{
    public static void Run()
    {
        MapsComeFromArrays();
        EveryOptionIsUnderstood();
        EditsReachPlannersAndFieldsButNotCopies();
        ASchedulerAnswersByKey();
        MapsAreExplainedAndSaved();
        BadInputThrowsTheUsualExceptions();
        AWarmQueryMakesNoGarbage();
        Console.WriteLine("passed");
    }

    private static Map Room() => Map.FromText("..#.", "..#.", "....");

    private static Point[] Many(params Point[] points) => points;

    private static void Expect(bool condition, [CallerLineNumber] int line = 0)
    {
        if (!condition) throw new InvalidOperationException($"not so, at line {line}");
    }

    private static void Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try { action(); }
        catch (T) { return; }
        Expect(false, line);
    }

    private static void MapsComeFromArrays()
    {
        var grid = Map.FromWalls(new[,] { { false, true, false }, { false, false, false } });
        Expect(grid.Width == 3 && grid.Height == 2 && grid.Path((0, 0), (2, 0)).Cost == 4);
        Expect(Map.FromCosts(new[,] { { 1, 2.5, 1 } }).Path((0, 0), (2, 0)).Cost == 3.5);
        Expect(Map.FromWalls(new bool[8], 2, 2, 2).Path((0, 0, 0), (1, 1, 1)).Path.Length == 2);

        var graph = Map.FromEdges(new[] { 0, 1, 1, 2, 0, 2 }, new[] { 1.0, 2, 5 }, ids: "[\"a\", \"é\", \"c\"]");
        Expect(string.Concat(graph.Path(Point.Node(0), graph.Node("c")).Path.ToArray().Select(graph.Id)) == "aéc");

        var mesh = Map.FromPolygons(2, new[] { 0.0, 0, 9, 0, 9, 9, 0, 9 }, new[] { 0, 1, 2, 3 }, new[] { 4 });
        var crate = mesh.AddObstacle(Many((4, 0), (5, 0), (5, 4), (4, 4)));
        Expect(mesh.Kind == MapKind.NavMesh && mesh.Path((0, 1), (9, 1)).Cost == 11);
        mesh.RemoveObstacle(crate);
        Expect(mesh.Path((0, 1), (9, 1)).Cost == 9);
    }

    private static void EveryOptionIsUnderstood()
    {
        var options = new Options();
        foreach (Algorithm value in Enum.GetValues(typeof(Algorithm))) options.Algorithm = value;
        foreach (Moves value in Enum.GetValues(typeof(Moves))) options.Moves = value;
        foreach (Corners value in Enum.GetValues(typeof(Corners))) options.Corners = value;
        foreach (Heuristic value in Enum.GetValues(typeof(Heuristic))) options.Heuristic = value;
        foreach (Points value in Enum.GetValues(typeof(Points))) options.Points = value;
        options = new Options
        {
            Algorithm = Algorithm.AStar,
            Heuristic = Heuristic.Zero | Heuristic.Octile,
            DiagonalCost = 1.5,
            Weight = 1,
            MaxExpansions = 99,
            MaxMemory = 1 << 30,
            MaxCost = 99,
            Slice = 2,
            Size = 1,
            Within = 0,
            Nearest = true,
            Snap = null,
            Smooth = true,
            Trace = "-",
            MaxIndexMemory = 1 << 30,
        };
        var answer = Room().Path((0, 0), (2, 0), options);
        Expect(answer.Status == Status.Partial && answer.Reason == Reason.GoalBlocked && answer.Algorithm == Algorithm.AStar);
        Expect(answer.Waypoints.Length == 2 && answer.Trace.Contains("expand") && answer.Stats.Expanded > 0);
        options = new Options { Moves = Moves.Four }.Overlay(Many((2, 2)), new[] { 10.0 });
        Expect(Room().Path((0, 0), (3, 0), options).ToString() == "Found: cost 17, Exact");
    }

    private static void EditsReachPlannersAndFieldsButNotCopies()
    {
        using Map map = Room(), before = map.Copy();
        using var unit = new Searcher();
        using var options = new Options { Moves = Moves.Four, Algorithm = Algorithm.DStarLite };
        using var flow = map.Flow((3, 0), new Options { Moves = Moves.Four });
        Expect(unit.Path(map, (0, 0), (3, 0), options).Cost == 7 && flow.Cost((0, 0)) == 7);
        map.Set((2, 0), '.');
        map.SetCost((1, 0), 1.5);
        flow.Update();
        var answer = unit.Path(map, (0, 0), (3, 0), options);
        Expect(answer.Cost == 3.5 && answer.Version == map.Version && answer.Path.Length == 4);
        Expect(flow.Next((0, 0)) == new Point(1, 0) && flow.Next((3, 0)) is null && flow.Field().Points.Length == 11);
        Expect(before.Path((0, 0), (3, 0), options).Cost == 7);
        map.SetPassage((2, 0), (1, 0), Passage.OneWay);
        map.FillCost((0, 2), (4, 1), 2);
        Expect(map.Path((0, 0), (3, 0), options).Cost == 10);
        Expect(before.Range((0, 0), 1).Costs.ToArray().SequenceEqual(new[] { 0.0, 1, 1 }));
    }

    private static void ASchedulerAnswersByKey()
    {
        using var scheduler = new Scheduler(Room());
        scheduler.Submit(-7, (0, 0), (3, 0));
        scheduler.Submit(8, (0, 0), (0, 1), priority: 1);
        scheduler.Cancel(8);
        Expect(scheduler.IsPending(-7) && scheduler.PathSoFar(-7).Length == 0 && !scheduler.TryPoll(out _, out _));
        while (scheduler.Pending > 0) scheduler.Tick(2);
        Expect(scheduler.TryPoll(out var key, out var answer) && key == -7 && answer.Found && !scheduler.TryPoll(out _, out _));

        using var search = Room().Search((0, 0), (3, 0), new Options { Algorithm = Algorithm.Dijkstra });
        Expect(!search.Step(3) && search.Answer().Status == Status.Incomplete && search.PathSoFar()[0] == (0, 0));
    }

    private static void MapsAreExplainedAndSaved()
    {
        using var map = Room();
        Expect(map.Explain((0, 0), (0, 1), via: (0, 2)).ViaCost == 3);
        map.Prepare();
        Expect(Map.Read(map.Save()).Info().Contains("indexes"));
        map.Fill((2, 2), (1, 1), '#');
        var why = map.Explain((0, 0), (3, 0));
        Expect(why.ToString().Contains("no path") && why.Json.Contains("walls_to_remove"));
        map.Set(why.WallsToRemove, '.');
        Expect(map.Path((0, 0), (3, 0)).Found);
    }

    private static void BadInputThrowsTheUsualExceptions()
    {
        var map = Room();
        var options = new Options { Weight = 2 };
        Throws<ArgumentException>(() => Map.FromWalls(new bool[5], 2, 2));
        Throws<ArgumentException>(() => Map.FromWalls(new bool[4], -2, -2));
        Throws<ArgumentException>(() => Map.FromEdges(new[] { 0, -1 }));
        Throws<ArgumentException>(() => map.Path((0, 0), (9, 9)));
        Throws<ArgumentException>(() => map.Set((0, 0), 'Į'));
        Throws<ArgumentException>(() => options.Weight = -1);
        Throws<ArgumentException>(() => options.Moves = (Moves)99);
        Throws<ArgumentException>(() => options.Algorithm = (Algorithm)99);
        Throws<ArgumentNullException>(() => Map.Open(null));
        Throws<ArgumentNullException>(() => new Searcher().Path(null, (0, 0), (1, 1)));
        Expect(options.Weight == 2);
        options.Dispose();
        Throws<ObjectDisposedException>(() => map.Path((0, 0), (1, 1), options));
        map.Dispose();
        map.Dispose();
        Throws<ObjectDisposedException>(() => map.Path((0, 0), (1, 1)));
    }

    private static void AWarmQueryMakesNoGarbage()
    {
        using var map = Room();
        using var searcher = new Searcher();
        using var scheduler = new Scheduler(map);
        using var options = new Options { Smooth = true };
        long Garbage()
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var query = 0; query < 1000; query++)
            {
                map.Set((0, 2), '.');
                Expect(searcher.Path(map, (0, 0), (3, 0), options).Found);
                scheduler.Submit(1, (0, 0), (3, 0));
                scheduler.Tick(1000);
                Expect(scheduler.TryPoll(out _, out _));
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Garbage();
        Expect(Garbage() == 0);
    }
}
