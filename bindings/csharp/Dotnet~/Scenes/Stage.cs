using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using StandIns;
using UnityEngine;
using Wayfare;

/// <summary>Builds scenes, plays them and checks them.</summary>
internal static class Stage
{
    public static readonly Vector3 West = At(-4, -3), East = At(4, -3);

    public static Vector3 At(float x, float z) => new Vector3(x, 0, z);

    public static void Expect(bool condition, object seen = null, [CallerLineNumber] int line = 0)
    {
        if (!condition) throw new InvalidOperationException($"failed at line {line}: {seen}");
    }

    public static void ExpectNear(Vector3 actual, Vector3 wanted, float tolerance = 0.06f, [CallerLineNumber] int line = 0) =>
        Expect(Vector3.Distance(actual, wanted) <= tolerance, actual, line);

    /// <summary>Checks that the console has one message, and takes it.</summary>
    public static void ExpectLogged(string part, [CallerLineNumber] int line = 0)
    {
        Expect(Engine.Console.Count == 1 && Engine.Console[0].Contains(part), string.Join("\n", Engine.Console), line);
        Engine.Console.Clear();
    }

    public static void ExpectRefused(Action action, string part, [CallerLineNumber] int line = 0)
    {
        var message = "nothing was thrown";
        try { action(); }
        catch (Exception error) when (error is ArgumentException || error is InvalidOperationException) { message = $"{error.GetType()}: {error.Message}"; }
        Expect(message.Contains(part), message, line);
    }

    public static T Add<T>(Vector3 position = default) where T : Component
    {
        var made = new GameObject(typeof(T).Name);
        made.transform.position = position;
        return made.AddComponent<T>();
    }

    public static GameObject Cube(Vector3 position, Vector3 size)
    {
        var cube = GameObject.CreatePrimitive(PrimitiveType.Cube);
        (cube.transform.position, cube.transform.localScale) = (position, size);
        return cube;
    }

    /// <summary>A floor from -5 to 5 along X and Z.</summary>
    public static GameObject Floor() => GameObject.CreatePrimitive(PrimitiveType.Plane);

    /// <summary>A wall between West and East. Unless it is whole, it leaves a gap where Z is above 2.</summary>
    public static GameObject Wall(bool isWhole = false) => Cube(new Vector3(0, 1.5f, isWhole ? 0 : -2), new Vector3(0.5f, 3, isWhole ? 12 : 8));

    public static WayfareSurface Bake(Action<WayfareSurface> configure = null)
    {
        var surface = EditorWindows.Menu("GameObject/Wayfare/Surface").GetComponent<WayfareSurface>();
        configure?.Invoke(surface);
        EditorWindows.Inspect(surface, "Bake");
        Engine.SaveAndLoad(surface);
        return surface;
    }

    /// <summary>Bakes a floor and whatever else is in the scene, and plays with an agent in the west.</summary>
    public static (WayfareSurface Surface, WayfareAgent Agent) PlayOnFloor(Action<WayfareSurface> configure = null)
    {
        Floor();
        var made = (Bake(configure), Add<WayfareAgent>(West));
        Engine.Play();
        return made;
    }

    public static void Run(float seconds)
    {
        for (var frame = 0; frame < seconds / Engine.FrameSeconds; frame++) Engine.Frame();
    }

    public static void Until(Func<bool> isDone, float seconds = 30, [CallerLineNumber] int line = 0)
    {
        for (var end = Time.unscaledTime + seconds; !isDone(); Engine.Frame()) Expect(Time.unscaledTime < end, "it never happened", line);
    }

    /// <summary>Plays until an agent arrives, and returns where it was in each frame.</summary>
    public static List<Vector3> Walk(WayfareAgent agent, Vector3? to = null, [CallerLineNumber] int line = 0)
    {
        if (to.HasValue) Expect(agent.SetDestination(to.Value), "it is on no map", line);
        var trail = new List<Vector3> { agent.transform.position };
        while (agent.state != AgentState.Arrived)
        {
            Engine.Frame();
            trail.Add(agent.transform.position);
            Expect(trail.Count < 1000, $"{agent.state}, {agent.reason} at {agent.transform.position}", line);
        }
        return trail;
    }

    public static float Length(List<Vector3> trail) => trail.Zip(trail.Skip(1), Vector3.Distance).Sum();

    /// <summary>The length of the shortest path, or infinity.</summary>
    public static float Distance(WayfareSpace space, Vector3 from, Vector3 to)
    {
        var corners = new List<Vector3>();
        return space.CalculatePath(from, to, corners).Found ? Length(corners) : float.PositiveInfinity;
    }

    public static bool IsGround(WayfareSurface surface, Vector3 position) => surface.SamplePosition(position, out _, 0.1f);

    /// <summary>The bytes that 60 frames allocate, after 60 others.</summary>
    public static long Garbage(Action eachFrame)
    {
        var before = 0L;
        for (var frame = -60; frame < 60; frame++)
        {
            if (frame == 0) before = GC.GetAllocatedBytesForCurrentThread();
            eachFrame();
            Engine.Frame();
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
