using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;
using UnityEngine;
using Wayfare;
using static Stage;

internal static class AgentTests
{
    public static void AnAgentWalksAroundAWallAndFacesItsWay()
    {
        Wall();
        var (_, agent) = PlayOnFloor();
        var states = new List<AgentState>();
        agent.stateChanged += (state, _) => states.Add(state);
        agent.angularSpeed = 720;
        Expect(agent.isOnNavMesh && !agent.hasPath && !agent.pathPending && agent.remainingDistance == 0 && agent.destination == West);
        agent.destination = East;
        Expect(agent.pathPending && !agent.hasPath && float.IsInfinity(agent.remainingDistance) && agent.destination == East);
        Until(() => agent.hasPath);
        Expect(!agent.pathPending && agent.remainingDistance > 13 && agent.remainingDistance < 15.5, agent.remainingDistance);
        Run(1);
        Expect(Math.Abs(agent.velocity.magnitude - 3.5) < 0.05 && Vector3.Dot(agent.transform.forward, agent.velocity.normalized) > 0.99, agent.velocity);
        Expect(Walk(agent).Max(at => at.z) > 2.4f);
        ExpectNear(agent.transform.position, East);
        Expect(!agent.hasPath && agent.remainingDistance == 0 && agent.velocity == Vector3.zero);
        Expect(states.Contains(AgentState.Moving) && states.IndexOf(AgentState.Arrived) == states.Count - 1, string.Join(" ", states));
    }

    public static void TheUsualTestForArrivalHoldsOnlyAtTheStoppingDistance()
    {
        Wall();
        var (_, agent) = PlayOnFloor();
        agent.stoppingDistance = 2;
        agent.SetDestination(East);
        Until(() => !agent.pathPending && agent.remainingDistance <= agent.stoppingDistance);
        Expect(Math.Abs(Vector3.Distance(agent.transform.position, East) - 2) < 0.2, agent.transform.position);
        Walk(agent);
        Expect(Vector3.Distance(agent.transform.position, East) > 1);
    }

    public static void AccelerationAndAngularSpeedAreLimits()
    {
        var (_, agent) = PlayOnFloor();
        (agent.acceleration, agent.angularSpeed) = (1, 30);
        agent.SetDestination(East);
        Run(1);
        Expect(Math.Abs(agent.velocity.x - 1) < 0.1, agent.velocity);
        var turned = Quaternion.Angle(Quaternion.identity, agent.transform.rotation);
        Expect(turned > 20 && turned <= 31.1, turned);
    }

    public static void StoppingKeepsTheRouteAndResettingDropsIt()
    {
        var (_, agent) = PlayOnFloor();
        agent.onBlocked.AddListener(() => Debug.LogError("A stopped agent is not blocked."));
        agent.SetDestination(East);
        Run(0.5f);
        agent.isStopped = true;
        var stand = agent.transform.position;
        Run(20);
        Expect(agent.transform.position == stand && agent.hasPath && agent.state == AgentState.Waiting && agent.reason == AgentReason.None, agent.state);
        Expect(Math.Abs(agent.remainingDistance - Vector3.Distance(stand, East)) < 0.01, agent.remainingDistance);
        agent.isStopped = false;
        Walk(agent);
        agent.SetDestination(West);
        Run(0.5f);
        agent.ResetPath();
        Run(2);
        Expect(agent.state == AgentState.Idle && !agent.hasPath && agent.velocity == Vector3.zero && agent.transform.position.x > 1);
    }

    public static void AnAgentSaysWhyItHasNoPathOrGoesAsNearAsItCan()
    {
        Wall(true);
        var (_, agent) = PlayOnFloor();
        var blocked = 0;
        agent.onBlocked.AddListener(() => blocked++);
        agent.SetDestination(East);
        Run(1);
        Expect(blocked == 1 && agent.reason == AgentReason.Unreachable && !agent.hasPath && !agent.pathPending && float.IsInfinity(agent.remainingDistance));
        agent.nearest = true;
        ExpectNear(Walk(agent).Last(), At(-0.85f, -3), 0.2f);
    }

    public static void ADestinationOffTheMeshIsMovedOntoIt()
    {
        var (_, agent) = PlayOnFloor();
        ExpectNear(Walk(agent, new Vector3(90, 7, 0)).Last(), At(4.4f, 0), 0.2f);
        ExpectRefused(() => agent.SetDestination(new Vector3(float.NaN, 0, 0)), "finite");
    }

    public static void ALargeAgentSharesTheBakeAndKeepsOutOfNarrowGaps()
    {
        Wall();
        var (_, agent) = PlayOnFloor();
        agent.radius = 1.6f;
        agent.SetDestination(At(3, 0));
        Until(() => agent.state == AgentState.NoPath);
        agent.radius = 1;
        Expect(Walk(agent).Max(at => at.z) > 2.9f);
    }

    public static void WarpingMovingAndSettingTheTransformRespectTheMap()
    {
        Wall();
        var (_, agent) = PlayOnFloor();
        Run(0.1f);
        agent.Move(At(8, 0));
        ExpectNear(agent.transform.position, At(-0.85f, -3), 0.2f);
        agent.SetDestination(West);
        Expect(!agent.Warp(At(99, 0)) && agent.destination == West);
        Expect(agent.Warp(East + Vector3.up) && agent.state == AgentState.Idle && agent.transform.position == East);
        agent.SetDestination(At(4, 4));
        agent.transform.position = West;
        Engine.Frame();
        ExpectNear(agent.nextPosition, West);
        agent.transform.position = At(99, 0);
        Engine.Frame();
        Expect(!agent.isOnNavMesh && agent.transform.position == At(99, 0));
        agent.transform.position = East;
        ExpectNear(Walk(agent).Last(), At(4, 4));
    }

    public static void AnAgentThatHoversWarpsByItsPivot()
    {
        var (_, agent) = PlayOnFloor();
        agent.baseOffset = 5;
        Expect(agent.Warp(East + Vector3.up * 5));
        ExpectNear(agent.transform.position, East + Vector3.up * 5);
    }

    public static void ADestinationMovesWithItsSurfaceEvenThroughANewBake()
    {
        var floor = Floor();
        var (surface, agent) = (Bake(), Add<WayfareAgent>(West));
        Engine.Play();
        agent.SetDestination(East);
        floor.transform.position = surface.transform.position = At(0, 30);
        Engine.Frame();
        surface.BuildNavMesh();
        ExpectNear(agent.destination, East + At(0, 30));
        agent.SetDestination(At(-4, 33));
        surface.BuildNavMesh();
        ExpectNear(Walk(agent).Last(), At(-4, 33));
    }

    public static void AnAgentThatTheInspectorMakesKinematicDropsItsDestination()
    {
        var (surface, agent) = PlayOnFloor();
        agent.SetDestination(East);
        Engine.Inspect(agent, "m_IsKinematic", true);
        surface.BuildNavMesh();
        Expect(agent.isOnNavMesh && agent.state == AgentState.Idle && agent.destination == West);
    }

    public static void TheGameCanMoveTheBody()
    {
        var (_, agent) = PlayOnFloor();
        (agent.updatePosition, agent.updateRotation) = (false, false);
        agent.SetDestination(East);
        Run(1);
        Expect(agent.transform.position == West && agent.nextPosition.x > -2 && agent.transform.forward == Vector3.forward);
        Until(() =>
        {
            agent.nextPosition = agent.transform.position += agent.velocity * Time.deltaTime;
            return agent.state == AgentState.Arrived;
        });
        ExpectNear(agent.transform.position, East, 0.15f);
    }

    public static void AgentsKeepOutOfTheWayOfAKinematicOne()
    {
        var (_, agent) = PlayOnFloor();
        var player = Add<WayfareAgent>(At(0, -3));
        player.isKinematic = true;
        ExpectRefused(() => player.SetDestination(East), "isKinematic");
        for (var frame = 0; frame < 15; frame++)
        {
            player.transform.position += At(0.1f, 0);
            Engine.Frame();
        }
        ExpectNear(player.velocity, At(3, 0));
        ExpectNear(player.nextPosition, At(1.5f, -3), 0.001f);
        Expect(Walk(agent, East).Min(at => Vector3.Distance(at, player.transform.position)) > 0.95f);
        ExpectNear(player.transform.position, At(1.5f, -3), 0.001f);
    }

    public static void TheLowerPriorityNumberHasTheRightOfWay()
    {
        var (_, first) = PlayOnFloor();
        var second = Add<WayfareAgent>();
        foreach (var (important, other) in new[] { (first, second), (second, first) })
        {
            (important.avoidancePriority, other.avoidancePriority) = (10, 90);
            Expect(first.Warp(At(-4, 0)) && second.Warp(At(4, 0)) && first.SetDestination(At(4, 0)) && second.SetDestination(At(-4, 0)));
            var (kept, gave) = (0f, 0f);
            Until(() =>
            {
                (kept, gave) = (Math.Max(kept, Math.Abs(important.nextPosition.z)), Math.Max(gave, Math.Abs(other.nextPosition.z)));
                return first.state == AgentState.Arrived && second.state == AgentState.Arrived;
            });
            Expect(kept < gave, (kept, gave));
        }
    }

    public static void ARefusedSettingChangesNothingAndTheInspectorsApplyAtOnce()
    {
        var (_, agent) = PlayOnFloor();
        ExpectRefused(() => agent.speed = 1e6f, "times the radius");
        ExpectRefused(() => agent.SetAreaCost('w', 0), "above 0");
        Expect(agent.speed == 3.5f && agent.GetAreaCost('w') == 1 && agent.GetAreaCost('7') == 7);
        Engine.Inspect(agent, "m_Speed", 1f);
        agent.SetDestination(East);
        Run(1);
        ExpectNear(agent.velocity, At(1, 0));
        Time.timeScale = 0;
        var paused = agent.transform.position;
        Run(1);
        Expect(agent.transform.position == paused);
    }

    public static void AFrameMakesNoGarbage()
    {
        Wall();
        var (_, first) = PlayOnFloor();
        var agents = Enumerable.Range(0, 4).Select(index => Add<WayfareAgent>(At(3, 2 * index - 3))).Append(first).ToArray();
        var (player, crate, link) = (Add<WayfareAgent>(At(-4, 4)), Add<WayfareObstacle>(At(-2, 0)), Add<WayfareLink>());
        (player.isKinematic, link.cost) = (true, 99);
        var (frame, sum) = (0, 0f);
        var garbage = Garbage(() =>
        {
            crate.transform.position = At(-2, Mathf.Sin(++frame / 5f));
            foreach (var agent in agents)
            {
                (agent.destination, agent.speed) = (At(frame % 40 < 20 ? -3 : 3, 3), 3 + frame % 2);
                if (agent.hasPath && !agent.pathPending && !agent.currentOffMeshLinkData.valid) sum += agent.remainingDistance + agent.velocity.x + agent.destination.x;
            }
        });
        Expect(garbage == 0 && sum > 0, garbage);
    }
}
