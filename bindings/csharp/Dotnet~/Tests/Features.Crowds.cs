using System;
using System.Linq;
using Wayfare;

/// <summary>Tests crowds.</summary>
internal static partial class Features
{
    private static readonly Point Left = (0.5, 1.5), Right = (8.5, 1.5);

    private static void RunCrowds()
    {
        TwoAgentsPassAtADoor();
        AnAgentSaysWhyItCannotArrive();
        AFrameMakesNoGarbage();
    }

    private static Map TwoRooms() => Map.FromText("....#....", ".........", "....#....");

    private static bool IsAt(Point point, Point goal) => Math.Abs(point.X - goal.X) + Math.Abs(point.Y - goal.Y) < 0.3;

    private static void TwoAgentsPassAtADoor()
    {
        using var map = TwoRooms();
        using var crowd = new Crowd(map);
        var (one, other) = (crowd.Add(Left), crowd.Add(Right));
        crowd.SetGoal(one, Right);
        crowd.Order(new[] { other }, Left);
        crowd.Tick(0.2);
        Expect(crowd.Route(one).Last() == Right && crowd.Agent(one).RemainingDistance > 7 && crowd.Agent(one).Goal == Right);
        using var restored = Crowd.Restore(map, crowd.Save());
        using var copy = crowd.Copy();
        foreach (var each in new[] { crowd, restored, copy }) each.Tick(12);
        Expect(IsAt(crowd.Positions.ToArray()[0], Right) && IsAt(crowd.Positions.ToArray()[1], Left) && crowd.States.ToArray()[1] == AgentState.Arrived);
        Expect(crowd.Events.ToArray().Last().State == AgentState.Arrived);
        Expect(restored.Positions.ToArray()[0] == crowd.Positions.ToArray()[0] && copy.Positions.ToArray()[1] == crowd.Positions.ToArray()[1]);
        crowd.Remove(one);
        Expect(crowd.Count == 1 && crowd.Ids.ToArray()[0] == other && Throws<ArgumentException>(() => crowd.Stop(one)).Message.Contains("no agent"));
    }

    private static void AnAgentSaysWhyItCannotArrive()
    {
        using var map = TwoRooms();
        using var crowd = new Crowd(map);
        Throws<ArgumentException>(() => crowd.Add(Left, new AgentOptions { Radius = -1 }));
        var agent = crowd.Add(Left, new AgentOptions { ManualLinks = true });
        map.Set((4, 1), '#');
        crowd.SetGoal(agent, Right);
        crowd.Tick(1);
        Expect(crowd.Agent(agent).State == AgentState.NoPath && crowd.Agent(agent).Reason == AgentReason.Unreachable);
        map.Link((3, 0), (5, 0), 2, id: "ladder");
        crowd.Tick(9);
        Expect(crowd.Link(agent)?.Id == "ladder" && crowd.GetOptions(agent).ManualLinks);
        crowd.FinishLink(agent);
        crowd.Tick(9);
        Expect(crowd.Link(agent) == null && IsAt(crowd.Positions.ToArray()[0], Right));
    }

    private static void AFrameMakesNoGarbage()
    {
        using var map = TwoRooms();
        using var crowd = new Crowd(map);
        var agent = crowd.Add(Left);
        long Garbage(Point goal)
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var frame = 0; frame < 200; frame++)
            {
                crowd.SetGoal(agent, goal);
                crowd.Tick(1.0 / 30);
                crowd.SetPositions(crowd.Positions);
                Expect(crowd.Velocities.Length == crowd.States.Length && crowd.Events.Length < 2);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Garbage(Right);
        Expect(Garbage(Left) == 0 && IsAt(crowd.Positions.ToArray()[0], Left));
    }
}
