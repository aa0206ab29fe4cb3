using System.Linq;
using StandIns;
using UnityEngine;
using Wayfare;
using Wayfare.Samples;
using static Stage;

/// <summary>The scripts of the manual, which the project file extracts, and the sample.</summary>
internal static class ManualTests
{
    public static void TheCapsuleOfTheFirstStoryChasesItsTarget()
    {
        var agent = Capsule();
        var chaser = agent.gameObject.AddComponent<Chaser>();
        chaser.target = Add<Camera>(East).transform;
        Floor();
        Wall();
        Bake();
        Engine.Play();
        ExpectNear(Walk(agent).Last(), East + Vector3.up);
        for (var frame = 0; frame < 60; frame++)
        {
            chaser.target.position += At(0, 0.1f);
            Engine.Frame();
        }
        ExpectNear(Walk(agent).Last(), new Vector3(4, 1, 3), 0.15f);
    }

    public static void ThePatrolGoesRoundAndSaysWhyItCannot()
    {
        var (_, agent) = PlayOnFloor();
        agent.gameObject.AddComponent<Patrol>().posts = new[] { East, At(4, 4), West }.Select(post => Add<Camera>(post).transform).ToArray();
        var arrivals = 0;
        agent.onArrived.AddListener(() => arrivals++);
        Until(() => arrivals == 4);
        ExpectNear(agent.transform.position, East);
        Add<WayfareObstacle>().size = new Vector3(20, 1, 1);
        Run(1);
        ExpectLogged("cannot go on: Unreachable");
    }

    public static void TheJumperLeapsOverTheWall()
    {
        var agent = Capsule();
        agent.gameObject.AddComponent<Jumper>();
        Floor();
        Wall(true);
        Add<WayfareLink>();
        Bake();
        Engine.Play();
        var trail = Walk(agent, East);
        Expect(trail.Max(at => at.y) > 2.95f && trail.Zip(trail.Skip(1), Vector3.Distance).Max() < 0.5f);
        ExpectNear(trail.Last(), East + Vector3.up);
    }

    public static void TheWalkersOfTheCourtyardUseTheGateAndTheLadder()
    {
        var yard = Add<Courtyard>(At(30, 5));
        Engine.Play();
        Engine.Frame();
        var (agents, climbs) = (yard.GetComponentsInChildren<WayfareAgent>(), 0);
        foreach (var agent in agents) agent.onLinkEntered.AddListener(() => climbs++);
        Until(() => yard.Crossings > 0, 8);
        Expect(climbs == 0 && agents.All(agent => agent.transform.position.y == 1));
        Until(() => yard.Crossings >= 3 * agents.Length, 40);
        Expect(climbs > 0);
    }

    private static WayfareAgent Capsule()
    {
        var capsule = GameObject.CreatePrimitive(PrimitiveType.Capsule);
        capsule.transform.position = West + Vector3.up;
        return capsule.AddComponent<WayfareAgent>();
    }
}
