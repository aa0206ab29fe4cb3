using System;
using System.Linq;
using StandIns;
using UnityEngine;
using Wayfare;
using static Stage;
using Object = UnityEngine.Object;

internal static class LifecycleTests
{
    public static void ComponentsAreEnabledAndDestroyedInAnyOrder()
    {
        Floor();
        Wall(true);
        var data = Bake().data;
        Engine.DestroyAll();
        Engine.Play();
        var orders = Enumerable.Range(0, 256).Select(bits => new[] { bits & 3, (bits >> 2) & 3, (bits >> 4) & 3, bits >> 6 }).Where(order => order.Distinct().Count() == 4);
        foreach (var (order, hasFrames) in orders.Select((order, index) => (order, index % 2 == 0)))
        {
            var (surface, agent) = (Add<WayfareSurface>(), Add<WayfareAgent>(At(-2, 0)));
            var parts = new MonoBehaviour[] { surface, agent, Add<WayfareObstacle>(At(3, 3)), Add<WayfareLink>() };
            surface.data = data;
            foreach (var index in order) parts[index].enabled = false;
            Expect(!agent.SetDestination(At(2, 0)) && surface.map == null);
            foreach (var index in order) parts[index].enabled = true;
            Until(() => agent.isOnOffMeshLink);
            Expect(!IsGround(surface, At(3, 3)));
            foreach (var index in order)
            {
                Object.DestroyImmediate(parts[index].gameObject);
                if (hasFrames) Engine.Frame();
            }
            Expect(!agent.isOnNavMesh && agent.state == AgentState.Idle && surface.map == null);
        }
    }

    public static void AnAgentWaitsForItsMapAndKeepsItsDestination()
    {
        var (surface, agent) = PlayOnFloor();
        agent.SetDestination(East);
        Run(0.5f);
        var map = surface.map;
        surface.enabled = false;
        ExpectRefused(() => map.Info(), nameof(ObjectDisposedException));
        Run(0.5f);
        Expect(!agent.isOnNavMesh && agent.pathPending && agent.destination == East);
        surface.enabled = true;
        ExpectNear(Walk(agent).Last(), East);
        agent.SetDestination(West);
        agent.gameObject.SetActive(false);
        agent.gameObject.SetActive(true);
        Expect(agent.isOnNavMesh && agent.state == AgentState.Idle);
    }

    public static void AnAgentWithNoMapSaysSoOnce()
    {
        Add<WayfareAgent>();
        Engine.Play();
        Run(3);
        ExpectLogged("is on no map");
    }

    public static void AgentsTakeTheClosestSurfaceUnlessTheyAreGivenOne()
    {
        Floor();
        var (low, high, far) = (Bake(), Add<WayfareSurface>(Vector3.up * 2), Add<WayfareSurface>(At(50, 0)));
        high.data = far.data = low.data;
        var agent = Add<WayfareAgent>(Vector3.up * 1.8f);
        Engine.Play();
        Expect(agent.navMeshOwner == high && agent.transform.position == Vector3.up * 2);
        agent.space = low;
        Expect(agent.navMeshOwner == low && !agent.Warp(At(50, 1)));
        agent.space = null;
        Expect(agent.Warp(At(50, 1)) && agent.navMeshOwner == far);
        ExpectNear(Walk(agent, At(53, 3)).Last(), At(53, 3));
    }

    public static void AHandlerMayThrowOrDestroyAnything()
    {
        var (surface, first) = PlayOnFloor();
        var agents = new[] { first, Add<WayfareAgent>(At(-4, 0)), Add<WayfareAgent>(At(-4, 3)), Add<WayfareAgent>(East) };
        var heard = new int[agents.Length];
        Action[] actions = { () => throw new InvalidOperationException("oops"), () => Object.Destroy(agents[1].gameObject), () => Object.DestroyImmediate(surface), null };
        foreach (var index in Enumerable.Range(0, agents.Length))
        {
            agents[index].stateChanged += (_, _) =>
            {
                heard[index]++;
                actions[index]();
            };
            agents[index].SetDestination(Vector3.zero);
        }
        Engine.Frame();
        Expect(string.Concat(heard) == "1110" && agents[1] == null && !first.isOnNavMesh, string.Concat(heard));
        ExpectLogged("oops");
    }

    public static void ABakeOfRunTimeOutlivesAReloadOfScriptsButNotPlayMode()
    {
        var wall = Wall(true);
        var (surface, agent) = PlayOnFloor();
        var crate = Add<WayfareObstacle>(At(3, 3));
        wall.SetActive(false);
        surface.BuildNavMesh();
        Run(0.1f);
        Engine.ReloadScripts();
        ExpectNear(Walk(agent, East).Last(), East);
        Expect(!IsGround(surface, At(3, 3)));
        crate.enabled = false;
        Engine.Frame();
        Expect(IsGround(surface, At(3, 3)));

        // Neither the scene nor the static fields are reloaded.
        Engine.Stop();
        Engine.Play();
        Expect(agent.isOnNavMesh && float.IsInfinity(Distance(surface, West, East)));
        Walk(agent, At(4, 0));
    }

    public static void AgentsRideOnASurfaceThatMoves()
    {
        var (surface, agent) = PlayOnFloor();
        var crate = Add<WayfareObstacle>(At(0, -3));
        agent.transform.SetParent(surface.transform, true);
        crate.transform.SetParent(surface.transform, true);
        Engine.Frame();
        var version = surface.map.Version;
        agent.SetDestination(East);
        Until(() =>
        {
            surface.transform.SetPositionAndRotation(new Vector3(1, 0.1f, 0) * (9 * Time.time), Quaternion.Euler(0, 40 * Time.time, 0));
            return agent.state == AgentState.Arrived;
        });
        ExpectNear(agent.transform.localPosition, East);
        Expect(surface.map.Version == version);
    }
}
