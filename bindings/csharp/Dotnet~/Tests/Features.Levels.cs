using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using Wayfare;

// Tests baking, and the edits and questions of a navmesh.
internal static partial class Features
{
    // A yard of 12 by 4, in three tiles.
    private static readonly double[] YardCorners = { 0, 0, 0, 0, 0, 4, 12, 0, 4, 12, 0, 0 };
    private static readonly int[] Halves = { 0, 1, 2, 0, 2, 3 };
    private static readonly Point West = (1, 0, 2), East = (11, 0, 2);

    private static void RunLevels()
    {
        FilesAreBaked();
        ARebakeChangesTheMeshWithItsLastSlice();
        ObstaclesHaveAHeightAndTilesComeAndGo();
        QuestionsHonourBlockedPaintAndMakeNoGarbage();
    }

    private static Map Yard() =>
        Map.BakeTriangles(YardCorners, Halves, new BakeSettings { Radius = 0.5, CellSize = 0.25, TileSize = 4, Live = true });

    private static Point[] Strip(double y) => Many((5, y, -1), (6, y, -1), (6, y, 5), (5, y, 5));

    private static void FilesAreBaked()
    {
        var model = Encoding.UTF8.GetBytes("v 0 0 3\nv 9 0 3\nv 9 9 3\nv 0 9 3\no pond\nusemtl Water\nf 1 2 3 4\n");
        var file = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName() + ".obj");
        File.WriteAllBytes(file, model);
        using var pond = Map.Bake(file, new BakeSettings { Up = Up.Z, Area = { ["Water"] = 'w' }, Live = true, Threads = 1 });
        File.Delete(file);
        Expect(pond.HeightAt((4, 4, 4)) == 3 && pond.Polygons().Areas[0] == 'w');
        pond.RemoveGeometry("pond");
        Expect(pond.Rebake() == 0 && pond.Closest((4, 4, 4)) is null);
        Expect(Throws<WayfareException>(() => Map.Bake(model, "pond.obj")).Message.Contains("Up z"));
        Throws<OperationCanceledException>(() => Map.BakeTriangles(YardCorners, Halves, cancellationToken: new CancellationToken(true)));
    }

    private static void ARebakeChangesTheMeshWithItsLastSlice()
    {
        using var map = Yard();
        map.SetBox("wall", (3.5, 0, -1), (4.5, 3, 5));
        Expect(map.Rebake(1) > 0);
        while (map.Rebake(1) > 0) Expect(map.Path(West, East).Cost == 10);
        Expect(!map.Path(West, East).Found && map.Changed > 0);
        using var saved = Map.Read(map.Save());
        saved.RemoveGeometry("wall");
        saved.SetGeometry("level", YardCorners, Halves, "2");
        Expect(saved.Rebake() == 0 && saved.Path(West, East).Cost == 20);
        Throws<ArgumentOutOfRangeException>(() => saved.Rebake(0));
    }

    private static void ObstaclesHaveAHeightAndTilesComeAndGo()
    {
        using var map = Yard();
        using var middle = map.Tile(1, 0);
        map.RemoveTile(1, 0);
        Expect(map.Tiles().SequenceEqual(new[] { (0, 0), (2, 0) }) && !map.Path(West, East).Found);
        map.AddTiles(middle);
        map.AddObstacle(Strip(-3), height: 1);
        Expect(map.Path(West, East).Cost == 10);
        map.AddObstacle(Strip(-3), height: 4);
        Expect(!map.Path(West, East).Found);
        var polygons = middle.Polygons();
        Expect(polygons.Sizes.ToArray().Single() == 4 && polygons.Vertices.Length == 4 && polygons.Neighbours.ToArray().Max() == -1);
    }

    private static void QuestionsHonourBlockedPaintAndMakeNoGarbage()
    {
        using var map = Yard();
        using var wary = new Options();
        wary.Cost("f", double.PositiveInfinity);
        var fire = map.Paint(Strip(0), 'f');
        long Garbage()
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            var (free, stopped) = (map.Raycast(West, East), map.Raycast(West, East, wary));
            Expect(free.Arrives && free.Wall is null && !stopped.Arrives && stopped.Point == (5, 0, 2) && stopped.Wall?.End.X == 5);
            Expect(map.Slide(West, (11, 0, 3), wary) == (5, 0, 3) && map.Closest((5.25, 1, 2), wary) == new Point(5, 0, 2));
            Expect(map.HeightAt((5.5, 1, 2)) == 0 && map.HeightAt((5.5, 1, 2), wary) is null);
            for (var seed = 0; seed < 20; seed++) Expect(map.RandomPoint(West, seed, wary).X <= 5);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Garbage();
        Expect(Garbage() == 0);
        map.RemovePaint(fire);
        Expect(map.Raycast(West, East, wary).Arrives);
    }
}
