// Tests that agents move characters, pawns and plain actors.

#include "Scene.h"

namespace
{
const FVector Gate(100, 300, 0), Tower(1900, 300, 300), FarEnd(1900, 300, 0);

// A terrace 3 m high over the last 6 m of the yard.
void AddTerrace(FScene& Scene)
{
    Scene.AddYard();
    Scene.AddBlock({1400, 0, 0}, {2000, 600, 300});
    Scene.Floor = [](const FVector& At) { return At.X >= 1400 ? 300 : 0; };
}

// A convex wedge up to the terrace, along one side. It is mirrored, and its triangles are wound both ways.
void AddRamp(FScene& Scene)
{
    FKConvexElem Wedge;
    Wedge.VertexData = {{0, 0, 0}, {800, 0, 0}, {800, 0, 300}, {0, 200, 0}, {800, 200, 0}, {800, 200, 300}};
    Wedge.Hull = {0, 1, 2, 3, 4, 5, 0, 1, 4, 0, 3, 4, 1, 2, 5, 1, 4, 5, 0, 2, 5, 0, 3, 5};
    Wedge.Transform = FTransform({600, 0, 0});
    Scene.AddStatic({FQuat(), {0, 200, 0}, {1, -1, 1}})->BodySetup->AggGeom.ConvexElems.Add(Wedge);
    Scene.Floor = [](const FVector& At) {
        return At.X >= 1400 ? 300 : At.X > 600 && At.Y < 200 ? (At.X - 600) * 3 / 8 : 0;
    };
}

template <class T, int32 FramesPerSecond>
void WalksUpARampAndComesToRest()
{
    FScene Scene;
    Scene.FrameTime = 1.0f / FramesPerSecond;
    AddTerrace(Scene);
    AddRamp(Scene);
    EXPECT(Scene.Wayfare->BakeLevel({}));
    FWalker Walker(Scene.Spawn<T>({1200, 450, 0}));
    EXPECT(Walker.Agent->MoveTo(Tower));
    EXPECT(Scene.PlayUntil(
        [&] {
            EXPECT(std::abs(Feet(Walker.Actor).Z - Scene.Floor(Feet(Walker.Actor))) < 50);
            return Walker.Arrivals > 0;
        },
        6));
    Scene.Play(1);
    const FVector Rest = Feet(Walker.Actor);
    Scene.Play(1);
    EXPECT(IsNear(Rest, Tower, 20) && IsNear(Feet(Walker.Actor), Rest, 0));
    EXPECT(Walker.Arrivals == 1 && Walker.Failures.IsEmpty() &&
           Walker.Agent->GetState() == EWayfareAgentState::Arrived);
}

void ItTakesItsSpeedAndSizeFromItsCharacter()
{
    FScene Scene;
    Scene.BakeYard();
    ACharacter* Character = Scene.Spawn<ACharacter>(Gate);
    FWalker Walker(Character);
    EXPECT(Walker.Agent->MoveTo(FarEnd));
    const auto SpeedBecomes = [&](double Speed) {
        Scene.Play(0.8);
        return std::abs(Character->GetVelocity().Size() - Speed) <= 0.02 * Speed;
    };
    EXPECT(SpeedBecomes(600));
    Character->FindComponentByClass<UTestMovement>()->MaxSpeed = 300;
    EXPECT(SpeedBecomes(300) && std::abs(Walker.Agent->GetVelocity().X - 300) < 1);
    Walker.Agent->Speed = 100;
    EXPECT(SpeedBecomes(100));
    Walker.Agent->Stop();
    EXPECT(SpeedBecomes(0) && Walker.Agent->GetState() == EWayfareAgentState::Idle && Walker.Arrivals == 0);

    // This leaves a gap of about 150 cm.
    Scene.Wayfare->AddObstacle({1500, 150, 100}, {20, 300, 100});
    Character->GetCapsuleComponent()->InitCapsuleSize(90, 88);
    EXPECT(Walker.Agent->MoveTo(FarEnd) && Scene.PlayUntil([&] { return !Walker.Failures.IsEmpty(); }, 1));
    Character->GetCapsuleComponent()->InitCapsuleSize(42, 88);
    EXPECT(Scene.PlayUntil([&] { return Walker.Arrivals == 1; }));
}

void APlainActorFacesWhereItGoesAndKeepsItsHeight()
{
    FScene Scene;
    Scene.BakeYard();
    AActor* Crate = Scene.Spawn({500, 100, 50});
    Crate->GetRootComponent()->Bounds.BoxExtent = FVector(30, 30, 50);
    FWalker Walker(Crate);
    EXPECT(Walker.Agent->MoveTo({500, 500, 0}) && Scene.PlayUntil([&] { return Walker.Arrivals > 0; }));
    EXPECT(IsNear(Crate->GetActorLocation(), {500, 500, 50}, 11) &&
           IsNear(Crate->GetActorForwardVector(), {0, 1, 0}, 0.01));
}

void AnObstacleStopsItUntilItIsRemoved()
{
    FScene Scene;
    Scene.BakeYard();
    FWalker Walker(Scene.Spawn<ACharacter>(Gate));
    EXPECT(Walker.Agent->MoveTo(FarEnd));
    Scene.Play(0.5);
    const int32 Door = Scene.Wayfare->AddObstacle({1000, 300, 100}, {20, 400, 100});
    Scene.Play(3);
    EXPECT(Walker.Failures.Num() == 1 && Walker.Failures[0] == EWayfareAgentReason::Unreachable &&
           Feet(Walker.Actor).X < 950);
    EXPECT(Walker.Agent->GetReason() == EWayfareAgentReason::Unreachable);
    EXPECT(Scene.Wayfare->RemoveObstacle(Door) && Scene.PlayUntil([&] { return Walker.Arrivals == 1; }));
}

void EveryMoveToGetsAnEvent()
{
    FScene Scene;
    Scene.BakeYard();
    Scene.Wayfare->AddObstacle({1000, 300, 100}, {20, 400, 100});
    FWalker Walker(Scene.Spawn<ACharacter>(Gate));
    for (int32 Count = 1; Count <= 3; ++Count)
    {
        // This goal is in the wall, and is moved out of it.
        EXPECT(Walker.Agent->MoveTo({990, 300, 90}) && Walker.Agent->GetState() != EWayfareAgentState::Arrived);
        EXPECT(Scene.PlayUntil([&] { return Walker.Arrivals == Count; }));
    }
    for (int32 Count = 1; Count <= 3; ++Count)
    {
        EXPECT(Walker.Agent->MoveTo(FarEnd) && Scene.PlayUntil([&] { return Walker.Failures.Num() == Count; }));
    }
    Walker.Agent->bNearest = true;
    EXPECT(Walker.Agent->MoveTo(FarEnd) && Scene.PlayUntil([&] { return Walker.Arrivals == 4; }));
}

void AGoalThatIsSetInEveryFrameIsReached()
{
    FScene Scene;
    Scene.BakeYard();
    Scene.Wayfare->AddObstacle({1000, 200, 100}, {20, 200, 100});
    FWalker Walker(Scene.Spawn<ACharacter>(Gate));
    FVector Goal(1500, 100, 0);
    EXPECT(Scene.PlayUntil(
        [&] {
            Goal.Y += 0.5;
            return Walker.Agent->MoveTo(Goal) && Walker.Arrivals > 0;
        },
        5));
}

void ACharacterIsCarriedUpALink()
{
    FScene Scene;
    AddTerrace(Scene);
    EXPECT(Scene.Wayfare->BakeLevel({}) &&
           Scene.Wayfare->AddLink(TEXT("Ladder"), {1340, 300, 0}, {1460, 300, 300}, true, 0, TEXT("l")));
    FWalker Walker(Scene.Spawn<ACharacter>(Gate));
    Walker.Agent->Cost.Add(TEXT("l"), 0);
    EXPECT(Walker.Agent->MoveTo(Tower) && Scene.PlayUntil([&] { return !Walker.Failures.IsEmpty(); }, 1));
    Walker.Agent->Cost.Reset();
    EXPECT(Walker.Agent->MoveTo(Tower) && Scene.PlayUntil([&] { return Walker.Arrivals > 0; }, 5));
    EXPECT(Walker.Links.Num() == 1 && Walker.Links[0].Id == TEXT("Ladder") &&
           IsNear(Walker.Links[0].To, {1460, 300, 300}, 1));
    EXPECT(IsNear(Feet(Walker.Actor), Tower, 20));
}

void AManualLinkWaitsForTheGame()
{
    FScene Scene;
    AddTerrace(Scene);
    FWayfareBakeSettings Settings;
    Settings.JumpDown = 350;
    EXPECT(Scene.Wayfare->BakeLevel(Settings));
    FWalker Walker(Scene.Spawn<ACharacter>(Tower));
    Walker.Agent->bManualLinks = true;
    EXPECT(Walker.Agent->MoveTo(Gate) && Scene.PlayUntil([&] { return !Walker.Links.IsEmpty(); }));
    Scene.Play(2);
    EXPECT(Walker.Agent->GetState() == EWayfareAgentState::OnLink &&
           IsNear(Feet(Walker.Actor), Walker.Links[0].From, 40));
    EXPECT(Walker.Agent->FinishLink() && IsNear(Feet(Walker.Actor), Walker.Links[0].To, 1));
    EXPECT(Scene.PlayUntil([&] { return Walker.Arrivals > 0; }) && Walker.Links.Num() == 1);
}

void CharactersPassEachOtherAndThePlayer()
{
    FScene Scene;
    Scene.BakeYard();
    FWalker Out(Scene.Spawn<ACharacter>(Gate)), Back(Scene.Spawn<ACharacter>(FarEnd)),
        Player(Scene.Spawn<ACharacter>({600, 300, 0}));
    Player.Agent->bKinematic = true;
    EXPECT(Out.Agent->MoveTo(FarEnd) && Back.Agent->MoveTo(Gate));
    EXPECT(Scene.PlayUntil(
        [&] {
            EXPECT(!IsNear(Feet(Out.Actor), Feet(Back.Actor), 60));
            EXPECT(!IsNear(Feet(Out.Actor), Feet(Player.Actor), 60) &&
                   !IsNear(Feet(Back.Actor), Feet(Player.Actor), 60));
            return Out.Arrivals > 0 && Back.Arrivals > 0;
        },
        8));
    EXPECT(IsNear(Feet(Player.Actor), {600, 300, 2}, 0));
}

void AnOwnerThatLeavesTheMeshIsReportedAndMayReturn()
{
    FScene Scene;
    Scene.BakeYard();
    FWalker Walker(Scene.Spawn(Gate));
    EXPECT(Walker.Agent->MoveTo(FarEnd));
    Scene.Play(0.5);
    Walker.Actor->SetActorLocation({-5000, 0, 0});
    Scene.Play(0.5);
    EXPECT(Walker.Failures.Num() == 1 && Walker.Failures[0] == EWayfareAgentReason::StartBlocked &&
           Feet(Walker.Actor).X == -5000);
    EXPECT(Walker.Agent->GetState() == EWayfareAgentState::NoPath);
    EXPECT(!Walker.Agent->MoveTo(Gate) && Logged(TEXT("Guard cannot move: -5000,0,0 is outside")));
    Walker.Actor->SetActorLocation(Gate);
    EXPECT(Scene.PlayUntil([&] { return Walker.Arrivals > 0; }) && IsNear(Feet(Walker.Actor), FarEnd, 11));
}

void MoveToSaysWhyItCannotStart()
{
    FScene Scene;
    APawn* Pawn = Scene.Spawn<ACharacter>(Gate);
    FWalker Walker(Pawn);
    EXPECT(!Walker.Agent->MoveTo(FarEnd) && Logged(TEXT("no navmesh")));
    Scene.BakeYard();
    EXPECT(!Walker.Agent->MoveTo({9000, 0, 0}) && Logged(TEXT("outside")));
    Pawn->Controller = nullptr;
    EXPECT(!Walker.Agent->MoveTo(FarEnd) && Logged(TEXT("Auto Possess AI")));
    Walker.Agent->OwnerRole = ROLE_SimulatedProxy;
    EXPECT(!Walker.Agent->MoveTo(FarEnd) && Logged(TEXT("on the server")));

    FWalker Statue(Scene.Spawn({1000, 300, 30}));
    Statue.Actor->GetRootComponent()->Mobility = EComponentMobility::Static;
    EXPECT(!Statue.Agent->MoveTo(FarEnd) && Logged(TEXT("Movable")));
    Scene.Play(0.1);
    EXPECT(Feet(Statue.Actor).Z == 30);
}
}

void TestAgents()
{
    Run(WalksUpARampAndComesToRest<ACharacter, 20>);
    Run(WalksUpARampAndComesToRest<ACharacter, 60>);
    Run(WalksUpARampAndComesToRest<ACharacter, 240>);
    Run(WalksUpARampAndComesToRest<APawn, 60>);
    Run(WalksUpARampAndComesToRest<AActor, 60>);
    Run(ItTakesItsSpeedAndSizeFromItsCharacter);
    Run(APlainActorFacesWhereItGoesAndKeepsItsHeight);
    Run(AnObstacleStopsItUntilItIsRemoved);
    Run(EveryMoveToGetsAnEvent);
    Run(AGoalThatIsSetInEveryFrameIsReached);
    Run(ACharacterIsCarriedUpALink);
    Run(AManualLinkWaitsForTheGame);
    Run(CharactersPassEachOtherAndThePlayer);
    Run(AnOwnerThatLeavesTheMeshIsReportedAndMayReturn);
    Run(MoveToSaysWhyItCannotStart);
}
