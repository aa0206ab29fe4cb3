using System.Linq;
using StandIns;
using UnityEngine;
using Wayfare;
using static Stage;

/// <summary>Obstacles and links on a surface.</summary>
internal static class EditTests
{
    public static void AnObstacleShutsAGapUntilItMoves()
    {
        Wall();
        var door = Cube(new Vector3(0, 1, 3.5f), new Vector3(3, 2, 0.2f)).AddComponent<WayfareObstacle>();
        door.transform.rotation = Quaternion.Euler(0, 90, 0);
        var (surface, agent) = PlayOnFloor();
        Engine.Send(surface, "Start");
        Expect(surface.SamplePosition(At(0.1f, 3.5f), out var beside, 1));
        ExpectNear(beside, At(0.6f, 3.5f), 0.001f);
        agent.SetDestination(East);
        Until(() => agent.reason == AgentReason.Unreachable);
        var version = surface.map.Version;
        door.transform.position += Vector3.up * 0.05f;
        Engine.Frame();
        Expect(surface.map.Version == version);
        door.transform.position += Vector3.up * 2.5f;
        ExpectNear(Walk(agent).Last(), East);
    }

    public static void ACylinderBlocksOrPaintsItsDisc()
    {
        var (surface, agent) = PlayOnFloor();
        var fire = Add<WayfareObstacle>(At(0, -3));
        (fire.shape, fire.transform.localScale) = (ObstacleShape.Cylinder, new Vector3(-4, 1, 1));
        var closest = Walk(agent, East).Min(at => Vector3.Distance(at, At(0, -3)));
        Expect(closest > 2.45f && closest < 3, closest);
        fire.area = 'f';
        Engine.Frame();
        Expect(Length(Walk(agent, West)) < 8.1f);
        agent.SetAreaCost('f', 20);
        Expect(Walk(agent, East).Max(at => at.z) > -1.1f);
        fire.area = '?';
        Run(0.2f);
        ExpectLogged("has the area '?'");
        Expect(!surface.map.Polygons().Areas.Contains('f'));
    }

    public static void ObstaclesWithNoSizeOrFarAwayAreHarmless()
    {
        var (_, agent) = PlayOnFloor();
        Add<WayfareObstacle>(At(0, 3)).size = Vector3.zero;
        Add<WayfareObstacle>(At(500, 0));
        Add<WayfareLink>(At(500, 0));
        Expect(Length(Walk(agent, East)) < 8.1f);
    }

    public static void AnAgentOutlivesAnObstacleThatCoversTheWholeMap()
    {
        var (_, agent) = PlayOnFloor();
        var flood = Add<WayfareObstacle>();
        flood.size = Vector3.one * 99;
        Run(0.2f);
        agent.SetDestination(At(90, 0));
        flood.enabled = false;
        Run(0.2f);
        ExpectNear(Walk(agent, East).Last(), East);
    }

    public static void ALinkIsCrossedAndFollowsItsTransforms()
    {
        Wall(true);
        var link = Add<WayfareLink>(At(0, 3));
        (link.bidirectional, link.area, link.endTransform) = (false, 'l', new GameObject("End").transform);
        link.endTransform.position = At(2, 1);
        var (surface, agent) = PlayOnFloor();
        var crossed = default(LinkData);
        agent.onLinkEntered.AddListener(() => crossed = agent.currentOffMeshLinkData);
        Walk(agent, East);
        Expect(crossed.valid && crossed.owner == link && crossed.area == 'l' && !agent.currentOffMeshLinkData.valid);
        ExpectNear(crossed.startPos, At(-1.5f, 3), 0.5f);
        ExpectNear(crossed.endPos, At(2, 1));
        Expect(float.IsInfinity(Distance(surface, East, West)));

        (link.transform.position, link.endTransform.position, link.bidirectional) = (At(0, -3), At(2, -3), true);
        Engine.Frame();
        Expect(Length(Walk(agent, West)) < 8.6f);
        agent.SetAreaCost('l', float.PositiveInfinity);
        agent.SetDestination(East);
        Until(() => agent.state == AgentState.NoPath);
        link.enabled = false;
        Engine.Frame();
        Expect(float.IsInfinity(Distance(surface, West, East)));
    }

    public static void ALinkWorksOnceAnUpdateBringsItsGround()
    {
        Add<WayfareLink>(At(4, 0)).endPoint = At(10, 0);
        var (surface, agent) = PlayOnFloor(each => each.live = true);
        Floor().transform.position = At(15, 0);
        surface.UpdateNavMesh();
        Until(() => !surface.isUpdating);
        ExpectNear(Walk(agent, At(18, 0)).Last(), At(18, 0));
    }
}
