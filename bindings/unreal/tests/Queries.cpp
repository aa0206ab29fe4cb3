// Tests paths and the other queries, with obstacles and links.

#include "DrawDebugHelpers.h"
#include "Scene.h"
#include "WayfareFindPathAction.h"

namespace
{
const FVector West(100, 300, 0), East(1900, 300, 0);

FWayfareAnswerDelegate Into(TArray<FWayfareAnswer>& Answers)
{
    return FWayfareAnswerDelegate::CreateLambda([&Answers](const FWayfareAnswer& Answer) { Answers.Add(Answer); });
}

void AnswersKeepTheVerdict()
{
    FScene Scene;
    EXPECT(Scene.Wayfare->FindPath(West, East, {}).Status == EWayfareStatus::Error && Logged(TEXT("no navmesh")));
    Scene.BakeYard();
    // A character's location is at its waist.
    FWayfareAnswer Answer = Scene.Wayfare->FindPath(West + FVector(0, 0, 90), East, {});
    EXPECT(Answer.Status == EWayfareStatus::Found && Answer.Quality == EWayfareQuality::Exact && Answer.Cost == 1800);
    EXPECT(IsNear(Answer.Path[0], West, 0) && IsNear(Answer.Path.Last(), East, 0));

    FWayfareQueryOptions Options;
    Options.MaxCost = 1000;
    Answer = Scene.Wayfare->FindPath(West, East, Options);
    EXPECT(Answer.Status == EWayfareStatus::NoPath && Answer.Reason == EWayfareReason::OverMaxCost && Answer.Cost == 0);
    Options.Within = 900;
    EXPECT(std::abs(Scene.Wayfare->FindPath(West, East, Options).Cost - 900) < 1);

    Answer = Scene.Wayfare->FindPath(West, {9000, 0, 0}, {});
    EXPECT(Answer.Status == EWayfareStatus::Error && Answer.Error.Contains(TEXT("outside")) && Logged(TEXT("outside")));
    Options = {};
    Options.Cost.Add(TEXT("q"), 2);
    EXPECT(Scene.Wayfare->FindPath(West, East, Options).Cost == 1800 && Logged(TEXT("Warning")));
}

void ObstaclesTurnAndComeAndGo()
{
    FScene Scene;
    Scene.BakeYard();
    EXPECT(Scene.Wayfare->AddObstacle({1000, 300, 400}, {20, 400, 100}) != 0);
    EXPECT(Scene.Wayfare->FindPath(West, East, {}).Cost == 1800);
    const int32 Fence = Scene.Wayfare->AddObstacle({1000, 300, 100}, {600, 10, 100}, 45);
    EXPECT(Scene.Wayfare->FindPath(West, East, {}).Reason == EWayfareReason::Unreachable);
    // A positive yaw turns X toward Y.
    EXPECT(Scene.Wayfare->FindPath(West, {1000, 500, 0}, {}).Status == EWayfareStatus::Found);
    FWayfareQueryOptions Options;
    Options.bNearest = true;
    EXPECT(Scene.Wayfare->FindPath(West, East, Options).Status == EWayfareStatus::Partial);
    EXPECT(Scene.Wayfare->RemoveObstacle(Fence) && Scene.Wayfare->FindPath(West, East, {}).Cost == 1800);

    const int32 Old = Scene.Wayfare->AddObstacle({1000, 300, 100}, {20, 400, 100});
    EXPECT(Scene.Wayfare->BakeLevel({}) && Scene.Wayfare->AddObstacle({1000, 300, 100}, {20, 400, 100}) != Old);
    EXPECT(!Scene.Wayfare->RemoveObstacle(Old) && Logged(TEXT("no obstacle")));
}

void LinksArePricedAndListed()
{
    FScene Scene;
    Scene.BakeYard();
    Scene.Wayfare->AddObstacle({1000, 300, 100}, {20, 400, 100});
    EXPECT(Scene.Wayfare->AddLink(TEXT("Tür"), {900, 300, 0}, {1100, 300, 0}, false, 0, TEXT("d")));
    const FWayfareAnswer Answer = Scene.Wayfare->FindPath(West, East, {});
    EXPECT(Answer.Cost == 1800 && Answer.Links.Num() == 1 && Answer.Links[0].Id == TEXT("Tür"));
    EXPECT(IsNear(Answer.Links[0].From, {900, 300, 0}, 0) && IsNear(Answer.Links[0].To, {1100, 300, 0}, 0));
    EXPECT(Scene.Wayfare->FindPath(East, West, {}).Status == EWayfareStatus::NoPath);
    FWayfareQueryOptions Options;
    Options.Cost.Add(TEXT("d"), 3);
    EXPECT(Scene.Wayfare->FindPath(West, East, Options).Cost == 2200);
    Options.Cost.Add(TEXT("d"), 0);
    EXPECT(Scene.Wayfare->FindPath(West, East, Options).Status == EWayfareStatus::NoPath);
    EXPECT(Scene.Wayfare->RemoveLink(TEXT("Tür")) &&
           Scene.Wayfare->FindPath(West, East, {}).Status == EWayfareStatus::NoPath);
}

void PointsAreProjectedCastAndPicked()
{
    FScene Scene;
    Scene.BakeYard();
    Scene.Wayfare->AddObstacle({1000, 300, 100}, {20, 400, 100});
    FVector Point, Other;
    EXPECT(Scene.Wayfare->ProjectPoint({500, 300, 150}, {}, Point) && IsNear(Point, {500, 300, 0}, 0.01));
    EXPECT(!Scene.Wayfare->ProjectPoint({500, 9000, 0}, {}, Point));
    EXPECT(Scene.Wayfare->Raycast(West + FVector(0, 0, 90), {800, 200, 90}, {}, Point) &&
           IsNear(Point, {800, 200, 0}, 0.01));
    EXPECT(!Scene.Wayfare->Raycast(West, East, {}, Point) && IsNear(Point, {946, 300, 0}, 0.01));
    for (int32 Seed = -10; Seed < 10; ++Seed)
    {
        EXPECT(Scene.Wayfare->RandomPoint(West, Seed, {}, Point) && Point.X <= 946 && Point.Z == 0);
        EXPECT(Scene.Wayfare->RandomPoint(West, Seed, {}, Other) && IsNear(Point, Other, 0));
        EXPECT(Scene.Wayfare->RandomPoint(West, Seed + 1, {}, Other) && !IsNear(Point, Other, 0));
    }
}

void RequestsAreSpreadOverFramesAndAnsweredOnce()
{
    FScene Scene;
    TArray<FWayfareAnswer> Answers;
    Scene.Wayfare->FindPathAsync(West, East, {}, Into(Answers));
    EXPECT(Answers.IsEmpty());
    Scene.Tick();
    EXPECT(Answers.Num() == 1 && Answers[0].Status == EWayfareStatus::Error && Logged(TEXT("no navmesh")));

    Answers.Reset();
    Scene.BakeYard();
    for (const double X : {400, 800, 1200, 1600}) Scene.Wayfare->AddObstacle({X, 300, 100}, {20, 100, 100});
    Scene.Wayfare->WorkPerFrame = 1;
    Scene.Wayfare->FindPathAsync(West, East, {}, Into(Answers));
    Scene.Wayfare->CancelPath(Scene.Wayfare->FindPathAsync(East, West, {}, Into(Answers)));
    const int64 Started = Scene.Wayfare->FindPathAsync(East, West, {}, Into(Answers));
    Scene.Tick();
    EXPECT(Answers.IsEmpty());
    Scene.Wayfare->CancelPath(Started);
    Scene.Play(30);
    EXPECT(Answers.Num() == 1 && Answers[0].Cost > 1800 &&
           Answers[0].Cost == Scene.Wayfare->FindPath(West, East, {}).Cost);

    // A request that is under way is answered on the new map.
    Scene.Wayfare->FindPathAsync(West, East, {}, Into(Answers));
    Scene.Tick();
    EXPECT(Scene.Wayfare->BakeLevel({}));
    Scene.Play(30);
    EXPECT(Answers.Num() == 2 && Answers[1].Cost == 1800);
    Scene.Wayfare->FindPathAsync(West, {9000, 0, 0}, {}, Into(Answers));
    Scene.Play(1);
    EXPECT(Answers.Num() == 3 && Answers[2].Status == EWayfareStatus::Error && Logged(TEXT("outside")));
}

void TheBlueprintNodeLivesUntilItsAnswer()
{
    FScene Scene;
    Scene.BakeYard();
    Scene.Wayfare->AddObstacle({1000, 300, 100}, {20, 400, 100});
    TArray<double> Found;
    TArray<EWayfareStatus> NotFound;
    const auto Start = [&](UObject* Context, const FVector& To) {
        UWayfareFindPathAction* Node = UWayfareFindPathAction::FindPathAsync(Context, West, To, {});
        Node->Found.Handlers.emplace_back([&](const FWayfareAnswer& Answer) { Found.Add(Answer.Cost); });
        Node->NotFound.Handlers.emplace_back([&](const FWayfareAnswer& Answer) { NotFound.Add(Answer.Status); });
        Node->Activate();
        return TWeakObjectPtr(Node);
    };
    const auto Node = Start(Scene.Spawn(West), {600, 300, 0});
    Start(Scene.Spawn(West), East);
    StandIn::CollectGarbage();
    Scene.Play(0.1);
    EXPECT(Found.Num() == 1 && Found[0] == 500 && NotFound.Num() == 1 && NotFound[0] == EWayfareStatus::NoPath);
    StandIn::CollectGarbage();
    EXPECT(!Node.IsValid());
    Start(nullptr, East);
    EXPECT(NotFound.Last() == EWayfareStatus::Error);
    // Run checks that the end of the world lets go of this one.
    Start(Scene.World.Get(), East);
}

void DebugDrawingShowsEachEdgeOnceAndEachRoute()
{
    FScene Scene;
    Scene.BakeYard();
    FWalker Walker(Scene.Spawn(West));
    EXPECT(Walker.Agent->MoveTo(East));
    StandIn::Lines.Reset();
    Scene.Play(0.1);
    EXPECT(StandIn::Lines.IsEmpty());
    Scene.Wayfare->bDrawDebug = true;
    Scene.Tick();
    double Border = 0;
    for (const StandIn::FLine& Line : StandIn::Lines)
    {
        EXPECT(Line.World == Scene.World.Get() && Line.From.Z == 5 && Line.Seconds < 0);
        if (Line.Color.G > 0 && Line.Color.B > 0) Border += FVector::Dist(Line.From, Line.To);
        for (const StandIn::FLine& Other : StandIn::Lines)
            EXPECT(!IsNear(Line.From, Other.To, 0) || !IsNear(Line.To, Other.From, 0));
    }
    EXPECT(Border > 4800 && Border < 4930);
    EXPECT(StandIn::Lines.Last().Color.R > 0 && IsNear(StandIn::Lines.Last().To, East, 5));
}
}

void TestQueries()
{
    Run(AnswersKeepTheVerdict);
    Run(ObstaclesTurnAndComeAndGo);
    Run(LinksArePricedAndListed);
    Run(PointsAreProjectedCastAndPicked);
    Run(RequestsAreSpreadOverFramesAndAnsweredOnce);
    Run(TheBlueprintNodeLivesUntilItsAnswer);
    Run(DebugDrawingShowsEachEdgeOnceAndEachRoute);
}
