// Tests several worlds, handlers that change the world, and teardown in any order.

#include <array>

#include "Scene.h"

namespace
{
const FVector Near(100, 300, 0), Far(900, 300, 0);

void WorldsShareNothing()
{
    FScene Server, Client;
    Server.BakeYard();
    EXPECT(!Client.Wayfare->HasMap());
    Client.BakeYard();
    Client.Wayfare->AddObstacle({500, 300, 100}, {20, 400, 100});
    FWalker Free(Server.Spawn(Near)), Blocked(Client.Spawn(Near));
    EXPECT(Free.Agent->MoveTo(Far) && Blocked.Agent->MoveTo(Far));
    Client.Play(1);
    EXPECT(Blocked.Failures.Num() == 1 && IsNear(Feet(Free.Actor), Near, 0));
    Client.Wayfare->Deinitialize();
    EXPECT(Server.PlayUntil([&] { return Free.Arrivals > 0; }));
}

void AgentsKeepTheirGoalsOnANewMap()
{
    FScene Scene;
    int32 Changes = 0;
    Scene.Wayfare->OnMapChanged.Handlers.emplace_back([&] { ++Changes; });
    FWalker Walker(Scene.Spawn(Near));
    Scene.Play(0.1);
    Scene.BakeYard();
    EXPECT(Walker.Agent->MoveTo(Far));
    Scene.Play(0.5);
    EXPECT(Scene.Wayfare->BakeLevel({}) && Changes == 2 && Scene.PlayUntil([&] { return Walker.Arrivals > 0; }));
    EXPECT(Walker.Agent->MoveTo({1900, 300, 0}) && Scene.Wayfare->BakeLevelInBox({{0, 0, -100}, {1200, 600, 100}}, {}));
    Scene.Play(0.1);
    EXPECT(Logged(TEXT("outside")) && Walker.Failures.Num() == 1 &&
           Walker.Failures[0] == EWayfareAgentReason::GoalBlocked);
}

void ADestroyedAgentLeavesTheCrowd()
{
    for (const bool bHasBegunPlay : {true, false})
    {
        FScene Scene;
        Scene.BakeYard();
        FWalker Gone(Scene.Spawn(Far));
        Gone.Agent->bHold = true;
        EXPECT(Gone.Agent->MoveTo(Far));
        if (bHasBegunPlay) Scene.Tick();
        Gone.Actor->Destroy();
        StandIn::CollectGarbage();
        FWalker Walker(Scene.Spawn(Near));
        EXPECT(Walker.Agent->MoveTo(Far) && Scene.PlayUntil([&] { return Walker.Arrivals > 0; }));
        EXPECT(IsNear(Feet(Walker.Actor), Far, 11));
    }
}

void HandlersMayChangeAnything()
{
    FScene Scene;
    Scene.BakeYard();
    FWalker Doomed(Scene.Spawn({100, 100, 0})), Victim(Scene.Spawn({100, 200, 0}));
    FWalker Baker(Scene.Spawn({100, 400, 0})), Patrol(Scene.Spawn({100, 500, 0}));
    Doomed.Actor->OnMoved.Handlers.emplace_back([&] {
        Victim.Actor->Destroy();
        Doomed.Actor->Destroy();
        for (int32 Count = 0; Count < 5; ++Count)
            NewObject<UWayfareAgentComponent>(Scene.Spawn({1800, 100.0 + 100 * Count, 0}))->BeginPlay();
    });
    Baker.Agent->OnArrived.Handlers.emplace_back([&] {
        EXPECT(Scene.Wayfare->BakeLevel({}));
        Baker.Actor->Destroy();
    });
    Patrol.Agent->OnArrived.Handlers.emplace_back(
        [&] { EXPECT(Patrol.Agent->MoveTo({Patrol.Arrivals % 2 ? 100.0 : 900.0, 500, 0})); });
    for (FWalker* Walker : {&Doomed, &Victim, &Baker, &Patrol})
        EXPECT(Walker->Agent->MoveTo(Feet(Walker->Actor) + FVector(800, 0, 0)));

    int32 Answers = 0;
    const auto Count = FWayfareAnswerDelegate::CreateLambda([&](const FWayfareAnswer&) { ++Answers; });
    Scene.Wayfare->FindPathAsync(Near, Far, {}, FWayfareAnswerDelegate::CreateLambda([&](const FWayfareAnswer&) {
                                     EXPECT(Scene.Wayfare->BakeLevel({}));
                                     Scene.Wayfare->FindPathAsync(Near, Far, {}, Count);
                                 }));
    Scene.Wayfare->FindPathAsync(Near, Far, {}, Count);
    EXPECT(Scene.PlayUntil([&] {
        StandIn::CollectGarbage();
        return Patrol.Arrivals == 3;
    }));
    EXPECT(Doomed.Arrivals == 0 && Victim.Arrivals == 0 && Baker.Arrivals == 1 && Answers == 2);
}

void TeardownMayComeInAnyOrder()
{
    std::array<int32, 4> Order = {0, 1, 2, 3};
    do
    {
        for (const bool bNewestFirst : {false, true})
        {
            {
                FScene Scene;
                Scene.AddBlock({0, 200, -50}, {1000, 400, 0});
                EXPECT(Scene.Wayfare->BakeLevel({}));
                FWalker Walker(Scene.Spawn<ACharacter>(Near));
                const TWeakObjectPtr Agent(Walker.Agent);
                EXPECT(Agent->MoveTo(Far));
                Scene.Tick();
                Scene.Wayfare->FindPathAsync(Near, Far, {}, {});
                for (const int32 Step : Order)
                {
                    if (Step == 0) Walker.Actor->Destroy();
                    if (Step == 1) Scene.Wayfare->Deinitialize();
                    if (Step == 2) StandIn::CollectGarbage(bNewestFirst);
                    if (Step == 3 && Scene.Wayfare->IsInitialized()) Scene.Tick();
                    if (!Agent.IsValid()) continue;
                    Agent->Stop();
                    EXPECT(Agent->MoveTo(Far) == Scene.Wayfare->IsInitialized());
                }
                EXPECT(!Scene.Wayfare->HasMap());
            }
            StandIn::CollectGarbage(bNewestFirst);
        }
    } while (std::next_permutation(Order.begin(), Order.end()));
}
}

void TestLifetimes()
{
    Run(WorldsShareNothing);
    Run(AgentsKeepTheirGoalsOnANewMap);
    Run(ADestroyedAgentLeavesTheCrowd);
    Run(HandlersMayChangeAnything);
    Run(TeardownMayComeInAnyOrder);
}
