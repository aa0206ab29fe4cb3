using System;
using System.Linq;
using StandIns;
using UnityEngine;
using Wayfare;
using static Stage;

internal static class SurfaceTests
{
    public static void MirroredAndTurnedObjectsKeepTheirFronts()
    {
        foreach (var geometry in new[] { BakeGeometry.RenderMeshes, BakeGeometry.PhysicsColliders })
        {
            Floor().transform.localScale = new Vector3(-2, 1, 1);
            Cube(new Vector3(-5, 2, 0), new Vector3(4, -4, 4));
            Cube(new Vector3(5, 2, 0), new Vector3(4, 4, 4));
            var surface = Bake(each =>
            {
                each.useGeometry = geometry;
                each.transform.SetPositionAndRotation(new Vector3(3, 1, 2), Quaternion.Euler(0, 30, 0));
                each.transform.localScale = new Vector3(-3, 2, 1);
            });
            Engine.Play();
            Expect(IsGround(surface, At(9, 4)) && IsGround(surface, Vector3.zero), geometry);
            foreach (var x in new[] { -5, 5 }) Expect(IsGround(surface, new Vector3(x, 4, 0)) && !IsGround(surface, At(x, 0)), (geometry, x));
            Engine.DestroyAll();
            Engine.Stop();
        }
    }

    public static void OnlyTheChosenObjectsAreBaked()
    {
        GameObject Post(float x, float z) => Cube(new Vector3(x, 1, z), new Vector3(0.2f, 2, 0.2f));
        Post(-3, -3).layer = 5;
        Post(-3, 0).SetActive(false);
        Post(-3, 3).GetComponent<Renderer>().enabled = false;
        Post(0, -3).transform.SetParent(Add<WayfareAgent>().transform, true);
        Post(0, 3).AddComponent<WayfareObstacle>().enabled = false;
        var ignored = Add<WayfareModifier>();
        ignored.role = BakeRole.Ignored;
        Post(3, -3).transform.SetParent(ignored.transform, true);
        var child = Post(3, 0);
        Post(3, 3);
        var floor = Floor();
        var surface = Bake(each => each.layerMask = ~(1 << 5));
        Engine.Play();
        string Open() => string.Concat(Enumerable.Range(0, 9).Select(index => IsGround(surface, At(index / 3 * 3 - 3, index % 3 * 3 - 3)) ? '.' : '#'));
        Expect(Open() == ".......##", Open());
        floor.transform.SetParent(surface.transform, true);
        child.transform.SetParent(surface.transform, true);
        surface.collectObjects = BakeScope.Children;
        surface.BuildNavMesh();
        Expect(Open() == ".......#.", Open());
    }

    public static void CollidersHaveTheirOwnShapesAndScales()
    {
        Floor().transform.localScale = Vector3.one * 3;
        var sphere = Add<SphereCollider>(At(-8, 0));
        (sphere.center, sphere.transform.localScale) = (new Vector3(0, 1, 0), new Vector3(1, 1, -6));
        var capsule = Add<CapsuleCollider>(new Vector3(6, 1, 0));
        (capsule.direction, capsule.height, capsule.transform.localScale) = (2, 3, new Vector3(2, 1, 4));
        var box = Add<BoxCollider>();
        (box.center, box.size) = (new Vector3(0, 1, 10), new Vector3(-6, 2, 1));
        Add<BoxCollider>().isTrigger = true;
        var surface = Bake(each => each.useGeometry = BakeGeometry.PhysicsColliders);
        Engine.Play();
        foreach (var open in new[] { At(-4, 0), At(-8, 4), At(8, 0), At(6, 7), At(4, 10), At(0, 0) }) Expect(IsGround(surface, open), open);
        foreach (var shut in new[] { At(-8, 0), At(-5, 0), At(-8, 3), At(7, 0), At(6, -5.5f), At(3, 10) }) Expect(!IsGround(surface, shut), shut);
    }

    public static void ATerrainHasItsHeightsAndHoles()
    {
        var (data, heights) = (new TerrainData { heightmapResolution = 129, size = new Vector3(16, 4, 8) }, new float[129, 129]);
        for (var at = 0; at < heights.Length; at++) heights[at / 129, at % 129] = at % 129 / 128f;
        data.SetHeights(0, 0, heights);
        data.SetHoles(88, 16, new bool[32, 16]);
        var terrain = Add<Terrain>(new Vector3(-10, 1, 20));
        (terrain.terrainData, terrain.transform.rotation) = (data, Quaternion.Euler(0, 90, 0));
        var surface = Bake();
        var agent = Add<WayfareAgent>(new Vector3(-8, 1.5f, 26));
        Engine.Play();
        ExpectNear(Walk(agent, new Vector3(4, 4.5f, 26)).Last(), new Vector3(4, 4.5f, 26), 0.1f);
        Expect(!IsGround(surface, new Vector3(2, 4, 22)) && IsGround(surface, new Vector3(-2, 3, 22)));
    }

    public static void AreasArePricedAndBlockedForEachAgent()
    {
        Cube(At(0, -2), new Vector3(2, 0.1f, 6)).AddComponent<WayfareModifier>().area = 'w';
        var (_, agent) = PlayOnFloor();
        Expect(Length(Walk(agent, East)) < 8.2f);
        agent.SetAreaCost('w', 9);
        Expect(Walk(agent, West).Max(at => at.z) > 0.7f && agent.GetAreaCost('w') == 9);
        agent.SetAreaCost('w', float.PositiveInfinity);
        agent.SetDestination(At(0, -3));
        Until(() => agent.reason == AgentReason.GoalBlocked);
    }

    public static void NobodyWalksOnWhatIsNotWalkable()
    {
        Cube(At(-2.5f, 2), new Vector3(3, 0.4f, 3)).AddComponent<WayfareModifier>().role = BakeRole.NotWalkable;
        var pond = Floor();
        (pond.transform.position, pond.transform.localScale) = (At(2.5f, 2), Vector3.one * 0.3f);
        pond.AddComponent<WayfareModifier>().role = BakeRole.NotWalkable;
        Cube(new Vector3(4, -1.2f, -3), Vector3.one * 2).AddComponent<WayfareModifier>().role = BakeRole.NotWalkable;
        var (surface, _) = PlayOnFloor();
        foreach (var x in new[] { -2.5f, 2.5f }) Expect(!surface.SamplePosition(At(x, 2), out var closest, 1.5f), closest);
        // The floor over a buried one stays.
        Expect(IsGround(surface, East));
    }

    public static void BakedJumpsLeadOffLedges()
    {
        Cube(new Vector3(-3, 1.25f, -2), new Vector3(4, 2.5f, 6));
        Floor();
        Bake(each => each.dropHeight = 3);
        var agent = Add<WayfareAgent>(new Vector3(-3, 2.5f, -3));
        Engine.Play();
        agent.SetDestination(East);
        Until(() => agent.isOnOffMeshLink);
        Expect(agent.currentOffMeshLinkData.area == 'j' && agent.currentOffMeshLinkData.owner == null);
        ExpectNear(Walk(agent).Last(), East);
    }

    public static void AnUpdateBakesOnlyWhatChangedOverSeveralFrames()
    {
        var wall = Wall(true);
        var (surface, agent) = PlayOnFloor(each => (each.live, each.tileWidth) = (true, 2));
        var (map, version) = (surface.map, surface.map.Version);
        var breakable = wall.AddComponent<BreakableWall>();
        breakable.surface = surface;
        surface.UpdateNavMesh();
        Engine.Frame();
        Expect(!surface.isUpdating && map.Version == version);

        agent.SetDestination(East);
        breakable.Break();
        Run(0.1f);
        Expect(surface.isUpdating && agent.state == AgentState.NoPath && surface.map == map);
        surface.enabled = false;
        surface.enabled = true;
        Until(() => !surface.isUpdating, 20 * Engine.FrameSeconds);
        Expect(Length(Walk(agent)) < 8.1f);
        using var asset = surface.data.Open();
        Expect(!asset.Reachable((-4, 0, -3), (4, 0, -3)));
    }

    public static void AnAssetHasNoLevelUnlessItIsLive()
    {
        var wall = Wall(true);
        var (surface, agent) = PlayOnFloor();
        ExpectRefused(() => surface.map.Rebake(), "does not keep its level");
        agent.SetDestination(At(-4, 4));
        Run(1);
        var velocity = agent.velocity;
        wall.SetActive(false);
        surface.UpdateNavMesh();
        Expect(!surface.isUpdating && Distance(surface, West, East) == 8 && agent.velocity == velocity);
        ExpectNear(Walk(agent).Last(), At(-4, 4));
    }

    public static void MeshesThatCannotBeReadBakeOnlyInTheEditor()
    {
        var wall = Wall(true);
        wall.GetComponent<MeshFilter>().sharedMesh.UploadMeshData(true);
        var (surface, _) = PlayOnFloor(each => each.live = true);
        ExpectRefused(surface.BuildNavMesh, "Read/Write");
        ExpectRefused(surface.UpdateNavMesh, "Read/Write");
        StaticBatchingUtility.Combine(wall);
        ExpectRefused(surface.BuildNavMesh, "Batching Static");
        Run(0.2f);
        Expect(float.IsInfinity(Distance(surface, West, East)));
    }

    public static void QuadsAreBakedAndLinesAreNot()
    {
        var mesh = new Mesh { vertices = new[] { At(-5, -5), At(-5, 5), At(5, 5), At(5, -5) } };
        var corners = Enumerable.Range(0, 4).ToArray();
        mesh.SetIndices(corners, MeshTopology.Lines, 0);
        mesh.SetIndices(corners, MeshTopology.Quads, 1);
        Floor().GetComponent<MeshFilter>().sharedMesh = mesh;
        var surface = Add<WayfareSurface>();
        ExpectRefused(surface.BuildNavMesh, "Bake button");
        surface.enabled = false;
        Engine.Play();
        surface.BuildNavMesh();
        surface.enabled = true;
        Expect(Math.Abs(Distance(surface, At(-3, 4), At(3, -4)) - 10) < 1e-4);
    }
}
