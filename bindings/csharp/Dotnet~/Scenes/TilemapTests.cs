using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;
using UnityEngine;
using UnityEngine.Tilemaps;
using Wayfare;
using Wayfare.Samples;
using static Stage;
using Layout = UnityEngine.GridLayout.CellLayout;
using Swizzle = UnityEngine.GridLayout.CellSwizzle;

internal static class TilemapTests
{
    private static readonly Tile Stone = ScriptableObject.CreateInstance<Tile>(), Mud = ScriptableObject.CreateInstance<Tile>();

    private static readonly (Layout, Swizzle, Vector3)[] Grids =
    {
        (Layout.Rectangle, Swizzle.XYZ, new Vector3(1, 1, 0)), (Layout.Rectangle, Swizzle.XZY, new Vector3(0.16f, 0.16f, 0)),
        (Layout.Isometric, Swizzle.XYZ, new Vector3(1, 0.5f, 1)),
        (Layout.Hexagon, Swizzle.XYZ, new Vector3(0.8659766f, 1, 1)), (Layout.Hexagon, Swizzle.YXZ, new Vector3(2, 2, 1)),
    };

    public static void AgentsWalkAroundWallsAndFollowEditsInEveryLayout()
    {
        foreach (var (layout, swizzle, size) in Grids)
        {
            var space = Room(layout, swizzle, size);
            var agent = Add<WayfareAgent>(Centre(space, -3, -3));
            (agent.radius, agent.speed, agent.acceleration) = (0.2f * size.x, 3 * size.x, 20 * size.x);
            Engine.Play();
            var (map, near, corners) = (space.map, 0.06f * size.x, new List<Vector3>());
            Expect(Walk(agent, Centre(space, 3, -3)).Min(at => Vector3.Distance(at, Centre(space, 0, 1))) < 0.7f * size.x, layout);
            ExpectNear(agent.transform.position, Centre(space, 3, -3), near);
            Expect(agent.transform.forward == Vector3.forward == (swizzle != Swizzle.XZY), layout);

            space.walls[0].SetTile(Cell(0, 1), Stone);
            agent.SetDestination(Centre(space, -3, -2));
            Until(() => agent.reason == AgentReason.Unreachable);
            space.walls[0].SetTile(Cell(0, -2), null);
            ExpectNear(Walk(agent).Last(), Centre(space, -3, -2), near);
            Expect(space.map == map, layout);

            // An obstacle in the middle of a cell blocks that cell alone.
            var crate = Add<WayfareObstacle>(Centre(space, 0, -2));
            crate.size = Vector3.one * (0.2f * size.x);
            agent.SetDestination(Centre(space, 1, -2));
            Until(() => agent.reason == AgentReason.Unreachable);
            crate.transform.position = Centre(space, 2, -2);
            Walk(agent);

            foreach (var far in new[] { 99, -99 }) Expect(space.CalculatePath(Centre(space, far, far), Centre(space, 1, 0), corners).Status != Status.Incomplete);
            Expect(space.CalculatePath(Centre(space, 3, 1), Centre(space, 1, 0), corners).Found);
            ExpectNear(corners.Last(), Centre(space, 1, 0), near);

            // The map grows, and the agent goes on.
            agent.SetDestination(Centre(space, -3, 0));
            foreach (var y in new[] { -4, -5, -6 }) space.floor.SetTile(Cell(-3, y), Stone);
            ExpectNear(Walk(agent).Last(), Centre(space, -3, 0), near);
            ExpectNear(Walk(agent, Centre(space, -3, -6)).Last(), Centre(space, -3, -6), near);
            Engine.DestroyAll();
            Engine.Stop();
        }
    }

    public static void SizesAndSpeedsAreInWorldUnitsAndASpriteKeepsItsDepth()
    {
        var space = Room(size: new Vector3(0.16f, 0.16f, 0));
        var depth = Vector3.forward * -3;
        var agent = Add<WayfareAgent>(Centre(space, -3, 1) + depth);
        (agent.radius, agent.speed) = (0.08f, 0.32f);
        Engine.Play();
        agent.SetDestination(Centre(space, 3, 1));
        Run(1);
        ExpectNear(agent.velocity, Vector3.right * 0.32f, 0.005f);
        Expect(Math.Abs(agent.remainingDistance - (Centre(space, 3, 1).x - agent.nextPosition.x)) < 0.005, agent.remainingDistance);
        ExpectNear(Walk(agent).Last(), Centre(space, 3, 1) + depth, 0.01f);
        Expect(space.WorldToMap(Centre(space, -2, 0)) == new Point(1, 3) && space.MapToWorld((1, 3)) == Centre(space, -2, 0));
    }

    public static void TilesHaveCostsAndLinksJoinCells()
    {
        var space = Room();
        space.areas.Add(new TileArea { tile = Mud, area = '9' });
        space.floor.SetTile(Cell(0, 1), Mud);
        var agent = Add<WayfareAgent>(Centre(space, -3, -3));
        Engine.Play();
        Expect(space.map.Path(space.WorldToMap(Centre(space, -1, 1)), space.WorldToMap(Centre(space, 1, 1))).Cost == 10);
        Add<WayfareLink>(Centre(space, 0, -3)).startPoint = Vector3.right * -1;
        Engine.Frame();
        Expect(Length(Walk(agent, Centre(space, 3, -3))) < 6.6f);
        agent.SetDestination(Centre(space, 0, 0));
        Until(() => agent.reason == AgentReason.GoalBlocked);
        ExpectNear(Walk(agent, Centre(space, 50, 0)).Last(), Centre(space, 3, 0));
    }

    public static void ABoxAsLargeAsACellBlocksOneAndAFrameMakesNoGarbage()
    {
        var space = Room();
        var (agent, crate) = (Add<WayfareAgent>(Centre(space, -3, -3)), Add<WayfareObstacle>(Centre(space, 2, -1)));
        Engine.Play();
        Engine.Frame();
        Expect(space.map.Range(space.WorldToMap(Centre(space, 3, 1)), 99).Points.Length == 35 - 4 - 1);
        var frame = 0;
        var garbage = Garbage(() => (agent.destination, crate.transform.position) = (Centre(space, 3, 1), Centre(space, 2, -(++frame / 5 % 3))));
        Expect(garbage == 0 && agent.transform.position.x > Centre(space, 0, 0).x, garbage);
    }

    public static void AMapAppearsWhenAScriptPaintsItAndOutlivesItsLayers()
    {
        Engine.Play();
        var space = Add<Grid>().gameObject.AddComponent<WayfareTilemap>();
        space.floor = Layer(space);
        Engine.Frame();
        ExpectRefused(() => space.WorldToMap(Vector3.zero), "has no map");
        var agent = Add<WayfareAgent>(Centre(space, 0, 0));
        agent.SetDestination(Centre(space, 2, 0));
        for (var x = 0; x < 3; x++) space.floor.SetTile(Cell(x, 0), Stone);
        ExpectNear(Walk(agent).Last(), Centre(space, 2, 0));
        Engine.ReloadScripts();
        Walk(agent, Centre(space, 0, 0));
        UnityEngine.Object.Destroy(space.floor.gameObject);
        Run(0.1f);
        Expect(space.map == null && !agent.isOnNavMesh);
    }

    public static void WithNoFloorAllTheRectangleIsGround()
    {
        var space = Room();
        space.walls[0].SetTile(Cell(-3, 1), Stone);
        space.walls[0].SetTile(Cell(3, 1), Stone);
        Engine.Play();
        Engine.Inspect(space, "floor", null);
        Engine.Frame();
        Expect(space.map.Reachable((0, 0), (6, 0)) && space.map.Width == 7 && space.map.Height == 5);
        space.areas.Add(default);
        space.Refresh();
        ExpectLogged("has no area");
    }

    public static void TheGizmoDrawsEachWallWhereItIs()
    {
        foreach (var (layout, swizzle, size) in Grids)
        {
            var space = Room(layout, swizzle, size);
            bool Shows(int x, int y) => EditorWindows.Gizmos(space, "polygon").Any(cell => Vector3.Distance(cell.Aggregate((a, b) => a + b) / cell.Length, Centre(space, x, y)) < 1e-3);
            Expect(Shows(0, -3) && Shows(0, 0) && !Shows(0, 1) && !Shows(-1, -1), layout);
            space.walls[0].SetTile(Cell(0, 1), Stone);
            EditorWindows.Clock++;
            Expect(Shows(0, 1), layout);
            Engine.Play();
            space.walls[0].SetTile(Cell(0, 0), null);
            Expect(Shows(0, 0), layout);
            Engine.Frame();
            Expect(!Shows(0, 0), layout);
            Engine.DestroyAll();
            Engine.Stop();
        }
    }

    public static void TheTilemapSampleStepsToItsTarget()
    {
        var space = Room();
        var walker = Add<TilemapWalker>(Centre(space, -3, -3));
        (walker.floor, walker.walls, walker.target) = (space.floor, space.walls[0], Add<Camera>(Centre(space, 3, -3)).transform);
        Engine.Play();
        walker.SetWall(Cell(0, 1), Stone);
        Run(3);
        Expect(walker.transform.position == Centre(space, -3, -3));
        walker.SetWall(Cell(0, 0), null);
        Until(() => walker.transform.position == walker.target.position);
    }

    private static Vector3Int Cell(int x, int y) => new Vector3Int(x, y, 0);

    private static Vector3 Centre(WayfareTilemap space, int x, int y) => space.floor.GetCellCenterWorld(Cell(x, y));

    private static Tilemap Layer(WayfareTilemap space)
    {
        var layer = Add<Tilemap>();
        layer.transform.SetParent(space.transform, false);
        return layer;
    }

    /// <summary>A floor from -3,-3 to 3,1. The column 0 is a wall, except in the top row.</summary>
    private static WayfareTilemap Room(Layout layout = Layout.Rectangle, Swizzle swizzle = Swizzle.XYZ, Vector3? size = null)
    {
        var grid = Add<Grid>(new Vector3(10.3f, -7, 2));
        (grid.cellLayout, grid.cellSwizzle, grid.cellSize) = (layout, swizzle, size ?? grid.cellSize);
        var space = grid.gameObject.AddComponent<WayfareTilemap>();
        space.floor = Layer(space);
        space.walls.Add(Layer(space));
        for (var index = 0; index < 35; index++) space.floor.SetTile(Cell(index % 7 - 3, index / 7 - 3), Stone);
        for (var y = -3; y < 1; y++) space.walls[0].SetTile(Cell(0, y), Stone);
        return space;
    }
}
