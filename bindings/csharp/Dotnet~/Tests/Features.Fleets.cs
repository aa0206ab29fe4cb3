using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Wayfare;

/// <summary>Tests fleets.</summary>
internal static partial class Features
{
    private static readonly Point WestEnd = (0, 0), EastEnd = (4, 0), Bay = (2, 1);

    private static void RunFleets()
    {
        TwoAgentsUseThePassingBay();
        APlanNamesTheAgentsThatBlockEachOther();
        FleetErrorsNameTheAgents();
        AFleetMovesOnAGraph();
        BudgetsEndThePlanning();
        ALifelongFleetGoesRoundANewWall();
        AFleetFollowsAPlanWithALateAgent();
        OneAgentWaitsForAReservedPath();
        FleetsOutliveTheirMapUntilDisposed();
    }

    private static Map Aisle() => Map.FromText(".....", "##.##");

    private static Point[] Places(Fleet fleet) => fleet.Agents.ToArray().Select(agent => agent.Position).ToArray();

    /// <summary>Takes a step, and checks that no two agents meet or swap places.</summary>
    private static int[] StepSafely(Fleet fleet)
    {
        var (before, arrived, after) = (Places(fleet), fleet.Step(), Places(fleet));
        Expect(after[0] != after[1] && (after[0] != before[1] || after[1] != before[0]));
        return arrived;
    }

    private static void TwoAgentsUseThePassingBay()
    {
        using var map = Aisle();
        var plan = map.PlanFleet(Many(WestEnd, EastEnd), Many(EastEnd, WestEnd));
        Expect(plan.Found && plan.Quality == Quality.Exact && (plan.Cost, plan.LowerBound, plan.Bound, plan.Makespan) == (11, 11, 1, 6));
        Expect(plan.Paths[0][0] == WestEnd && plan.Paths[1].Last() == WestEnd && plan.Paths.Any(path => path.Contains(Bay)));
        Expect(plan.Work > 0 && plan.Micros > 0 && $"{plan}".Contains("cost 11, makespan 6, exact"));
        using var diagonal = new Options { Moves = Moves.Eight, Corners = Corners.Always };
        Expect(map.PlanFleet(Many(WestEnd), Many(Bay), diagonal).Cost == 2);
    }

    private static void APlanNamesTheAgentsThatBlockEachOther()
    {
        using var map = Map.FromText(".....", "#####", ".....");
        var plan = map.PlanFleet(Many((0, 2), WestEnd, EastEnd), Many((4, 2), EastEnd, WestEnd));
        Expect(plan.Status == Status.NoPath && double.IsNaN(plan.Cost) && plan.Paths.Count == 0 && string.Join(",", plan.BlockedAgents) == "1,2");
        using var fleet = new Fleet(map);
        Expect(Throws<WayfareException>(() => fleet.Follow(plan.Paths)).Message.Contains("no paths to follow"));
    }

    private static void FleetErrorsNameTheAgents()
    {
        using var map = Aisle();
        using var fleet = new Fleet(map);
        static string Refusal(Action action) => Throws<WayfareException>(action).Message;
        Expect(Refusal(() => map.PlanFleet(Many(WestEnd, EastEnd), Many(Bay, Bay))).Contains("agents 0 and 1 have the same goal"));
        Expect(Refusal(() => map.PlanFleet(Many(WestEnd, (0, 1)), Many(Bay, EastEnd))).Contains("start of agent 1"));
        Expect(Refusal(() => map.PlanFleet(Many(WestEnd, EastEnd), Many(Bay))).Contains("2 starts and 1 goals"));
        Expect(Refusal(() => map.PlanFleet(Many(WestEnd), Many(Bay), effort: double.NaN)).Contains("effort"));
        Expect(Refusal(() => map.PlanFleet(Many(WestEnd), Many(Bay), seconds: -1)).Contains("seconds"));
        Expect(Refusal(() => map.PlanFleet(Many(WestEnd), Many(Bay), threads: 0)).Contains("threads"));
        Expect(Refusal(() => fleet.Follow(new[] { Many(WestEnd), Many(WestEnd) })).Contains("agents 0 and 1 collide"));
        Throws<ArgumentNullException>(() => fleet.Follow(new Point[1][]));
    }

    private static void AFleetMovesOnAGraph()
    {
        using var star = Map.FromEdges(new[] { 0, 3, 3, 0, 1, 3, 3, 1, 2, 3, 3, 2 });
        var plan = star.PlanFleet(Many(Point.Node(0), Point.Node(1)), Many(Point.Node(1), Point.Node(0)));
        Expect(plan.Cost == 7 && plan.Quality == Quality.Exact && plan.Paths.Any(path => path.Contains(Point.Node(2))));
    }

    private static void BudgetsEndThePlanning()
    {
        // So many agents that no plan is soon proven to be the cheapest.
        using var map = Map.FromWalls(new bool[8, 8]);
        var starts = Enumerable.Range(0, 48).Select(nth => new Point(nth % 8, nth / 8)).ToArray();
        var goals = starts.Select(start => new Point(7 - start.X, 7 - start.Y)).ToArray();
        using var planner = new FleetPlanner(map, starts, goals);
        Expect(double.IsNaN(planner.Cost) && planner.Plan().Status == Status.Incomplete);
        planner.SetEffort(0.01);
        var steps = 1;
        while (!planner.Step(5000)) steps++;
        var plan = map.PlanFleet(starts, goals, effort: 0.01, threads: 2);
        Expect(steps > 1 && plan.Quality == Quality.Bounded && plan.Cost == planner.Cost && plan.Paths[9].SequenceEqual(planner.Plan().Paths[9]));
        Expect(map.PlanFleet(starts, goals, seconds: 0).Status == Status.Incomplete);
        using var cancelled = new Options { CancellationToken = new CancellationToken(true) };
        Expect(map.PlanFleet(starts, goals, cancelled).Reason == Reason.Cancelled);
    }

    private static void ALifelongFleetGoesRoundANewWall()
    {
        using var map = Map.FromText(".....", ".....", ".....");
        using var fleet = new Fleet(map);
        var (late, other) = (fleet.Add(WestEnd), fleet.Add(EastEnd));
        fleet.SetBudget(10_000);
        fleet.SetGoal(late, EastEnd);
        fleet.SetGoal(other, WestEnd);
        fleet.Delay(late);
        StepSafely(fleet);
        Expect(fleet.Agent(late).Position == WestEnd && fleet.Agent(late).State == FleetState.Moving && fleet.Agent(other).Position != EastEnd && fleet.Agent(other).Goal == WestEnd);
        map.Fill((2, 0), (1, 2), '#');
        using var copy = fleet.Copy();
        var arrived = new List<int>();
        while (fleet.Time < 30)
        {
            arrived.AddRange(StepSafely(fleet));
            copy.Step();
            Expect(Places(fleet).SequenceEqual(Places(copy)) && Places(fleet).All(place => place.X != 2 || place.Y == 2));
        }
        Expect(arrived.Count == 2 && Places(fleet).SequenceEqual(Many(EastEnd, WestEnd)));
        fleet.Stop(other);
        fleet.Remove(late);
        Expect(fleet.Count == 1 && fleet.Agents.ToArray()[0] is { Id: 1, State: FleetState.Idle, Goal: null });
        Expect(Throws<WayfareException>(() => fleet.Delay(late)).Message.Contains("no agent 0"));
    }

    private static void AFleetFollowsAPlanWithALateAgent()
    {
        using var map = Aisle();
        using var fleet = new Fleet(map);
        var agents = fleet.Follow(map.PlanFleet(Many(WestEnd, EastEnd), Many(EastEnd, WestEnd)).Paths);
        while (fleet.Time < 11)
        {
            if (fleet.Time < 5) fleet.Delay(agents[0]);
            StepSafely(fleet);
            Expect(fleet.Time > 5 || fleet.Agent(agents[0]).Position == WestEnd);
        }
        Expect(Places(fleet).SequenceEqual(Many(EastEnd, WestEnd)) && fleet.Agent(agents[1]).State == FleetState.Arrived);
    }

    private static void OneAgentWaitsForAReservedPath()
    {
        using var map = Map.FromText("#.#", "...", "#.#");
        using var reservations = new Reservations(map);
        FleetPlan Cross() => reservations.Path((0, 1), (2, 1), 10);
        var guard = reservations.Reserve(Many((1, 0), (1, 1), (1, 1)), 10, AtEnd.Leave);
        Expect(Cross().Paths[0].SequenceEqual(Many((0, 1), (0, 1), (0, 1), (1, 1), (2, 1))));
        reservations.Release(guard);
        Expect(Cross().Paths[0].Length == 3);
        reservations.Reserve(Many((1, 1)));
        Expect(Cross().Status == Status.NoPath && Throws<WayfareException>(() => reservations.Release(guard)).Message.Contains("no reservation"));
        Throws<ArgumentOutOfRangeException>(() => reservations.Path((0, 1), (2, 1), -1));
        Throws<WayfareException>(() => reservations.Path((0, 1), (2, 1), 0, (AtEnd)7));
    }

    private static void FleetsOutliveTheirMapUntilDisposed()
    {
        var map = Aisle();
        var (planner, fleet, reservations) = (new FleetPlanner(map, Many(WestEnd), Many(EastEnd)), new Fleet(map), new Reservations(map));
        map.Dispose();
        planner.Run();
        Expect(fleet.Follow(planner.Plan().Paths).Length == 1 && reservations.Path(WestEnd, EastEnd).Cost == 4);
        foreach (var each in new IDisposable[] { planner, fleet, reservations }) each.Dispose();
        Throws<ObjectDisposedException>(() => planner.Step(1));
        Throws<ObjectDisposedException>(() => fleet.Step());
        Throws<ObjectDisposedException>(() => reservations.Path(WestEnd, EastEnd));
        Throws<ObjectDisposedException>(() => map.PlanFleet(Many(WestEnd), Many(EastEnd)));
    }
}
