using System.IO;
using System.Linq;
using System.Reflection;
using StandIns;
using UnityEditor;
using UnityEngine;
using Wayfare;
using Wayfare.Editor;
using static Stage;

internal static class EditorTests
{
    public static void ABakeReplacesItsOwnAssetButNotThatOfACopy()
    {
        Floor();
        var surface = Bake();
        var asset = surface.data;
        Expect(AssetDatabase.GetAssetPath(asset) == "Assets/Scenes/Main/Wayfare-Wayfare-Surface.asset" && !EditorWindows.HasProgressBar);
        Expect(string.Join(", ", EditorWindows.History) == "Bake Wayfare Surface, prefab overrides, dirty Assets/Scenes/Main.unity");
        var wall = Wall(true);
        Expect(SurfaceBaker.Bake(surface) == asset);
        wall.SetActive(false);
        var copy = Bake(each => each.data = asset);
        Engine.OpenScene("Assets/Scenes/Copy.unity");
        Expect(copy.data != asset && AssetDatabase.GetAssetPath(Bake(each => each.data = asset).data).Contains("/Copy/"));
        Engine.OpenScene("");
        Expect(AssetDatabase.GetAssetPath(Bake().data) == "Assets/Wayfare-Wayfare-Surface.asset");
        Engine.Play();
        Expect(float.IsInfinity(Distance(surface, West, East)) && Distance(copy, West, East) == 8);
        EditorWindows.Inspect(surface, "Bake");
        Expect(Distance(surface, West, East) == 8 && surface.data == asset);
    }

    public static void ABakeThatFailsSaysWhatToDo()
    {
        var surface = Bake();
        ExpectLogged("nothing to bake");
        Expect(EditorWindows.Inspect(surface).Last().Contains("Press Bake"));
        var floor = Floor();
        floor.transform.rotation = Quaternion.Euler(180, 0, 0);
        Bake();
        ExpectLogged("Nothing is walkable");
        floor.transform.rotation = Quaternion.identity;
        Bake(each => each.stepHeight = 5);
        ExpectLogged("height");
        Engine.OpenScene("Assets/Scenes/Room.prefab");
        Bake();
        ExpectLogged("Set Collect Objects to Children");
        var room = Bake(each =>
        {
            each.collectObjects = BakeScope.Children;
            floor.transform.SetParent(each.transform, true);
        });
        Expect(AssetDatabase.GetAssetPath(room.data).Contains("/Room/") && !EditorWindows.HasProgressBar);
    }

    public static void AFileImportsAsAnAssetAndIsMirroredAsItsModelIs()
    {
        var file = Path.Combine(Path.GetTempPath(), $"{Path.GetRandomFileName()}.wayfare");
        WayfareMapAsset Import(Map map, bool mirrorX)
        {
            using (map) map.Save(file);
            var asset = EditorWindows.Import(file, importer => ((MapImporter)importer).mirrorX &= mirrorX);
            File.Delete(file);
            return (WayfareMapAsset)asset;
        }
        static Map Strip() => Map.Bake(System.Text.Encoding.UTF8.GetBytes("v 0 0 0\nv 0 0 4\nv 9 0 4\nv 9 0 0\nf 1 2 3 4"), "strip.obj");
        var (surface, agent) = (Add<WayfareSurface>(), Add<WayfareAgent>(At(-1, 2)));
        surface.data = Import(Strip(), true);
        Engine.Play();
        ExpectNear(Walk(agent, At(-8, 2)).Last(), At(-8, 2));
        surface.data = Import(Strip(), false);
        Expect(IsGround(surface, At(8, 2)) && !IsGround(surface, At(-8, 2)));
        surface.data = Import(Map.FromText("..#"), true);
        ExpectLogged("is not a 3D navmesh");
        using var grid = surface.data.Open();
        Expect(grid.Width == 3 && surface.map == null);
    }

    public static void TheGizmoOfASurfaceFollowsItsBakeAndItsObstacles()
    {
        Floor();
        var surface = Bake();
        Vector3[] Corners() => EditorWindows.Gizmos(surface, "polygon").SelectMany(each => each).ToArray();
        Expect(Corners().Max(at => at.x) is var edge && edge > 4.2f && edge <= 4.5f && EditorWindows.Gizmos(surface, "lines").Single().Length == 2 * Corners().Length);
        surface.transform.position = Vector3.up * 3;
        Expect(Corners().All(at => at.y == 3));
        surface.transform.position = Vector3.zero;
        Wall(true);
        SurfaceBaker.Bake(surface);
        Expect(!Corners().Any(at => System.Math.Abs(at.x) < 0.7f));
        Engine.Play();
        Expect(!Corners().Any(at => Vector3.Distance(at, At(3, 3)) < 1.3f));
        Add<WayfareObstacle>(At(3, 3));
        Engine.Frame();
        Expect(Corners().Any(at => Vector3.Distance(at, At(3, 3)) < 1.3f));
    }

    public static void AnAgentShowsItsRouteAndItsState()
    {
        Wall();
        var (_, agent) = PlayOnFloor();
        agent.SetDestination(East);
        Until(() => agent.hasPath);
        var route = EditorWindows.Gizmos(agent, "polyline").Single();
        Expect(route[0] == agent.transform.position && route.Last() == East && route.Any(at => at.z > 2) && EditorWindows.Inspect(agent)[0] == "Moving");
        Add<WayfareObstacle>(At(0, 3)).size = new Vector3(1, 1, 4);
        Until(() => agent.state == AgentState.NoPath);
        Expect(EditorWindows.Inspect(agent)[0] == "NoPath: Unreachable" && EditorWindows.Gizmos(agent, "dotted").Single()[1] == East);
    }

    public static void MenusMakeLinksAndObstaclesThatAreDrawnAndDragged()
    {
        var parent = Cube(At(5, 0), Vector3.one * 2);
        var link = EditorWindows.Menu("GameObject/Wayfare/Link", parent).GetComponent<WayfareLink>();
        EditorWindows.DragHandles(link, Vector3.zero);
        Expect(EditorWindows.History.Count == 0);
        EditorWindows.DragHandles(link, At(0, 1));
        Expect(link.endPoint == At(1.5f, 0.5f) && EditorWindows.History[0] == "Move Wayfare Link" && EditorWindows.Gizmos(link, "line").Single()[1] == At(8, 1));
        var sides = EditorWindows.Gizmos(EditorWindows.Menu("GameObject/Wayfare/Obstacle", parent).GetComponent<WayfareObstacle>(), "polyline");
        Expect(sides.Length == 4 && sides.SelectMany(side => side).Aggregate(Vector3.Max) == new Vector3(6, 1, 1));
    }

    public static void AMissingLibraryIsReportedOnLoadAndBeforeABuild()
    {
        EditorWindows.LoadScripts();
        ExpectLogged("no native libraries");
        EditorWindows.AddPlugin(BuildTarget.Android, "Packages/org.wayfare.pathfinding/Runtime/Plugins/Android/arm64-v8a/libwayfare_c.so");
        EditorWindows.AddPlugin(BuildTarget.iOS, "Assets/Plugins/libother.a");
        EditorWindows.LoadScripts();
        EditorWindows.Build(BuildTarget.Android);
        EditorWindows.Build(BuildTarget.iOS);
        ExpectLogged("no native library for iOS");
    }

    public static void EverySettingHasATooltipAndEveryComponentAMenuItem()
    {
        var components = typeof(WayfareAgent).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(MonoBehaviour)) && !type.IsAbstract).ToArray();
        Expect(components.Length == 6 && components.All(type => type.IsDefined(typeof(AddComponentMenu))));
        foreach (var field in components.SelectMany(Engine.SavedFields)) Expect(field.IsDefined(typeof(TooltipAttribute)), field.Name);
        Expect(EditorWindows.Inspect(Add<WayfareAgent>())[0] == "m_Space" && EditorWindows.Inspect(Add<WayfareSurface>())[0] == "m_Data");
    }
}
