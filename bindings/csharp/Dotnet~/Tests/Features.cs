using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using Wayfare;

/// <summary>Tests the parts of the package that the corpus does not reach.</summary>
internal static partial class Features
{
    public static void Run()
    {
        MapsComeFromArrays();
        EveryOptionIsUnderstood();
        EditsReachPlannersAndFieldsButNotCopies();
        FlowIsBuiltAndRepairedInTicks();
        AWatcherSaysWhichPathsBroke();
        ASchedulerAnswersByKey();
        MapsAreExplainedAndSaved();
        BadInputThrowsTheUsualExceptions();
        MessagesNameOptionsAsProperties();
        ATokenStopsSearchesAndPrepare();
        WarningsAreRaised();
        MetresAndInflationLastThroughEditsAndFiles();
        ACostmapIsInMetresAndFollowsEdits();
        AWarmQueryMakesNoGarbage();
        RunLevels();
        RunCrowds();
        RunFleets();
        RunVehicles();
        RunRouting();
        Console.WriteLine("passed");
    }

    private static Map Room() => Map.FromText("..#.", "..#.", "....");

    private static Point[] Many(params Point[] points) => points;

    private static void Expect(bool condition, [CallerLineNumber] int line = 0)
    {
        if (!condition) throw new InvalidOperationException($"failed at line {line}");
    }

    private static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try { action(); }
        catch (T error) { return error; }
        throw new InvalidOperationException($"nothing was thrown at line {line}");
    }

    private static void MapsComeFromArrays()
    {
        var grid = Map.FromWalls(new[,] { { false, true, false }, { false, false, false } });
        Expect(grid.Width == 3 && grid.Height == 2 && grid.Path((0, 0), (2, 0)).Cost == 4);
        Expect(Map.FromChars(".#..3.", 3, 2).Path((0, 0), (2, 0)).Cost == 6 && grid.Dimensions == 2);
        Expect(Map.FromCosts(new[,] { { 1, 2.5, 1 } }).Path((0, 0), (2, 0)).Cost == 3.5);
        Expect(Map.FromWalls(new bool[8], 2, 2, 2).Path((0, 0, 0), (1, 1, 1)).Path.Length == 2);

        var graph = Map.FromEdges(new[] { 0, 1, 1, 2, 0, 2 }, new[] { 1.0, 2, 5 }, ids: "[\"a\", \"é\", \"c\"]");
        Expect(string.Concat(graph.Path(Point.Node(0), graph.Node("c")).Path.ToArray().Select(graph.Id)) == "aéc");
        var streets = Map.FromEdges(new[] { 0, 1, 1, 2 }, positions: new[] { 0.0, 0, 1, 0, 1, 2 });
        var route = streets.Path(streets.NodeAt((-1, 0.1)), streets.NodeAt((1, 3)));
        Expect(streets.GeoJson(route.Path).Contains("[[0.0,0.0],[1.0,0.0],[1.0,2.0]]"));

        var mesh = Map.FromPolygons(2, new[] { 0.0, 0, 9, 0, 9, 9, 0, 9 }, new[] { 0, 1, 2, 3 }, new[] { 4 });
        var crate = mesh.AddObstacle(Many((4, 0), (5, 0), (5, 4), (4, 4)));
        Expect(mesh.Kind == MapKind.NavMesh && mesh.Path((0, 1), (9, 1)).Cost == 11);
        mesh.RemoveObstacle(crate);
        Expect(mesh.Path((0, 1), (9, 1)).Cost == 9);

        var range = mesh.Range((1, 1), 6);
        Expect(range.Cost((4, 5)) == 5 && range.PathTo((4, 5)).Length == 2 && range.PathTo((8, 8)).Length == 0);
        Expect(range.Outlines().Length == 1 && range.Outlines(0.5)[0].All(at => range.Cost(at) <= 0.5));
        using var flow = mesh.Flow((9, 1));
        Expect(flow.Cost((0, 1)) == 9 && flow.Next((0, 1)) == new Point(9, 1) && !flow.TakesLink((0, 1)));
    }

    private static void EveryOptionIsUnderstood()
    {
        var options = new Options();
        foreach (Algorithm value in Enum.GetValues(typeof(Algorithm))) options.Algorithm = value;
        foreach (Moves value in Enum.GetValues(typeof(Moves))) options.Moves = value;
        foreach (Corners value in Enum.GetValues(typeof(Corners))) options.Corners = value;
        foreach (Heuristic value in Enum.GetValues(typeof(Heuristic))) options.Heuristic = value;
        foreach (Points value in Enum.GetValues(typeof(Points))) options.Points = value;
        Expect((int)Moves.Four == 1 && (int)Moves.HexEvenQ == 10 && (int)Heuristic.Landmarks == 64 && (int)ErrorKind.BadInput == 6);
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

    private static void AWatcherSaysWhichPathsBroke()
    {
        using var map = Room();
        using var watcher = new PathWatcher(map);
        for (var key = 1; key <= 3; key++) watcher.Watch(key, Many((0, 2), (3, 2), (3, 0)));
        watcher.Forget(1);
        watcher.Reached(2, 1);
        Expect(watcher.Poll().Length == 0);
        map.Set((2, 2), '#');
        var broken = watcher.Poll();
        Expect(broken.Length == 1 && broken[0].Key == 3 && broken[0].Index == 1 && watcher.IsWatched(2) && !watcher.IsWatched(3));
    }

    private static void FlowIsBuiltAndRepairedInTicks()
    {
        using var map = Room();
        using var flow = map.StartFlow((3, 0), new Options { Moves = Moves.Four });
        Expect(!flow.IsFinished && !flow.IsSettled((0, 0)) && flow.Next((0, 0)) is null);
        Expect(flow.TickUntil(() => false) > 0 && flow.Cost((0, 0)) == 7 && flow.Tick(100) == 0);
        var step = flow.Next((0, 0));
        map.Set((2, 0), '.');
        Expect(flow.Tick(0) == 0 && flow.Next((0, 0)) is null && flow.NextSoFar((0, 0)) == step);
        Expect(flow.Tick(10000) < 10000 && flow.IsFinished && flow.Cost((0, 0)) == 3);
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
        Throws<ArgumentException>(() => options.Heuristic = (Heuristic)128);
        Throws<ArgumentNullException>(() => Map.Open(null));
        Throws<ArgumentNullException>(() => new Searcher().Path(null, (0, 0), (1, 1)));
        Expect(options.Weight == 2);
        options.Dispose();
        Throws<ObjectDisposedException>(() => map.Path((0, 0), (1, 1), options));
        map.Dispose();
        map.Dispose();
        Throws<ObjectDisposedException>(() => map.Path((0, 0), (1, 1)));
    }

    private static void MessagesNameOptionsAsProperties()
    {
        using var options = new Options();
        var error = Throws<WayfareException>(() => options.MaxCost = -1);
        Expect(error.Kind == ErrorKind.InvalidOption && error.Message.Contains("MaxCost cannot be -1"));
        // So a name that is copied from a message must be accepted.
        options.Set("MaxCost", "1");
        Expect(Room().Path((0, 0), (3, 0), options).Reason == Reason.OverMaxCost);
        var roads = Map.Read(System.Text.Encoding.UTF8.GetBytes("source,target,lanes\na,b,5\n"), "roads.csv", "CostFrom=lanes");
        Expect(roads.Path(roads.Node("a"), roads.Node("b")).Cost == 5);
    }

    private static void ATokenStopsSearchesAndPrepare()
    {
        using var map = Room();
        using var source = new CancellationTokenSource();
        using var options = new Options { Algorithm = Algorithm.Dijkstra, CancellationToken = source.Token };
        Expect(map.Path((0, 0), (3, 0), options).Found);
        source.Cancel();
        Expect(map.Path((0, 0), (3, 0), options).Reason == Reason.Cancelled);
        var error = Throws<OperationCanceledException>(() => map.Prepare(options));
        Expect(error.CancellationToken == source.Token && ((WayfareException)error.InnerException).Kind == ErrorKind.Cancelled);
        options.CancellationToken = CancellationToken.None;
        map.Prepare(options);
        Expect(map.Path((0, 0), (3, 0), options).Found);
    }

    private static void WarningsAreRaised()
    {
        var seen = new List<string>();
        using var map = Room();
        // A query in a handler must not spoil the answer of the query that warned.
        void Note(string warning) => seen.Add($"{warning} {map.Path((0, 0), (0, 1))}");
        Warnings.Raised += Note;
        Map.Read(System.Text.Encoding.UTF8.GetBytes("source,target,lanes\na,b,5\n"), "roads.csv").Dispose();
        Expect(seen.Count == 1 && seen[0].Contains("roads.csv: every edge was given weight 1"));
        using var options = new Options { Moves = Moves.Four };
        options.Cost("q", 2);
        Expect(map.Path((0, 0), (3, 0), options).Cost == 7 && map.Path((0, 0), (3, 0), options).Found && seen.Count == 2);
        Warnings.Raised -= Note;
    }

    private static void MetresAndInflationLastThroughEditsAndFiles()
    {
        var folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()));
        string Named(string file) => Path.Combine(folder.FullName, file);
        File.WriteAllText(Named("floor.pgm"), "P2 6 1 255 254 254 254 254 254 254");
        File.WriteAllText(Named("floor.yaml"), "image: floor.pgm\nresolution: 0.1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.1");
        Point start = (0.05, 0.05), box = (0.55, 0.05), beside = (0.45, 0.05);
        using var floor = Map.Open(Named("floor.yaml"), "world", "inflate=0.2");
        floor.Set(box, '#');
        floor.Save(Named("floor.wayfare"));
        Throws<WayfareException>(() => floor.Save(Named("floor.pgm")));
        using var saved = Map.Open(Named("floor.wayfare"));
        Expect(saved.Path(start, beside).Reason == Reason.GoalBlocked);
        saved.Set(box, '.');
        Expect(saved.Path(start, beside).Cost is var cost && cost > 0.3999 && cost < 0.4001);
        folder.Delete(true);
    }

    private static void ACostmapIsInMetresAndFollowsEdits()
    {
        using var plain = Map.FromText("......");
        using var placed = plain.WithCostmap("resolution=0.1", "origin=5,0");
        byte[] keepout = { 0, 0, 0, 0, 0, 100 }, speedMask = { 0, 0, 0, 0, 50, 0 };
        using var floor = placed.WithCostmap(keepout, speedMask, "inflate=0.1", "inflation_radius=0.3");
        floor.Set((5.05, 0.05), '#');
        Expect(string.Join(" ", floor.CostmapValues()) == "254 253 92 34 0 254");
        Expect(floor.CellCosts()[4] == 2 && double.IsPositiveInfinity(floor.CellCosts()[5]));
        Expect(Math.Abs(floor.Path((5.35, 0.05), (5.45, 0.05)).Cost - 0.2) < 1e-9);
        Throws<WayfareException>(() => plain.WithCostmap("origin=1,2"));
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
