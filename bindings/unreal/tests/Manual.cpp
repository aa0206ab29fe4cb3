// Runs the examples of docs/languages/unreal.md.

#include "Scene.h"
#include "WayfareNavMeshBounds.h"

// The test script gathers the page's C++ here.
#include "Examples.inl"

namespace
{
void TheExamplesWork()
{
    FScene Scene;
    Scene.AddYard();
    Scene.AddBlock({980, 0, 0}, {1020, 200, 300});
    Scene.AddBlock({980, 400, 0}, {1020, 600, 300});
    NewObject<AWayfareNavMeshBounds>(Scene.World.Get());
    Scene.Wayfare->OnWorldBeginPlay(*Scene.World.Get());
    FWalker Guard(Scene.Spawn<ACharacter>({100, 300, 0}));
    const FVector Post(1900, 300, 0);

    LogDistance(Guard.Actor, Post);
    EXPECT(Logged(TEXT("1800.0")));
    LogDistanceLater(Guard.Actor, Post);
    Scene.Play(0.1);
    EXPECT(Logged(TEXT("Guard is 1800.0")));

    const int32 Door = CloseDoor(Scene.Spawn({1000, 300, 0}));
    LogDistance(Guard.Actor, Post);
    EXPECT(StandIn::Log.IsEmpty() && Scene.Wayfare->RemoveObstacle(Door));
    EXPECT(SendTo(Guard.Actor, Post) && Scene.PlayUntil([&] { return Guard.Arrivals > 0; }) &&
           IsNear(Feet(Guard.Actor), Post, 20));

    EXPECT(!ReadMap(TEXT("/missing.txt")).ok());
    FFileHelper::SaveArrayToFile({'.', '#', '.', '\n', '.', '.', '.'}, TEXT("/board.txt"));
    EXPECT(ReadMap(TEXT("/board.txt"))->path({0, 0}, {2, 0})->cost == 4);
}
}

void TestManual()
{
    Run(TheExamplesWork);
}
