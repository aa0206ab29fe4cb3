// Tests baking from each kind of collision, and saving and opening.

#include "Components/BoxComponent.h"
#include "Components/InstancedStaticMeshComponent.h"
#include "DrawDebugHelpers.h"
#include "Engine/HitResult.h"
#include "Interface_CollisionDataProviderCore.h"
#include "Interfaces/Interface_CollisionDataProvider.h"
#include "Misc/FileHelper.h"
#include "Scene.h"
#include "WayfareNavMeshBounds.h"

namespace
{
bool CanStand(FScene& Scene, const FVector& At, double Snap = 1)
{
    FWayfareQueryOptions Options;
    Options.Snap = Snap;
    FVector Projected;
    return Scene.Wayfare->ProjectPoint(At, Options, Projected);
}

// A square of 10 m that faces up. Unreal takes the normal of a triangle ABC to be (C - A) x (B - A).
class UTestMesh : public UObject, public IInterface_CollisionDataProvider
{
public:
    bool bAllowCPUAccess = true;

    void* As(const void* Type) override
    {
        return Type == &StandIn::TypeId<IInterface_CollisionDataProvider>
                   ? static_cast<IInterface_CollisionDataProvider*>(this)
                   : nullptr;
    }
    bool ContainsPhysicsTriMeshData(bool) const override { return true; }
    bool GetPhysicsTriMeshData(FTriMeshCollisionData* Data, bool) override
    {
        Data->Vertices = {{0, 0, 0}, {0, 1000, 0}, {1000, 1000, 0}, {1000, 0, 0}};
        Data->Indices = {{0, 1, 2}, {0, 2, 3}};
        Data->bFlipNormals = true;
        return bAllowCPUAccess;
    }
};

// A hill of 20 by 20 m with a hole in it. A trace along its very edge misses.
class UTestLandscape : public UPrimitiveComponent
{
public:
    UBodySetup* GetBodySetup() override { return nullptr; }
    bool LineTraceComponent(FHitResult& Hit, const FVector Start, const FVector End,
                            const FCollisionQueryParams&) override
    {
        Hit.ImpactPoint = FVector(Start.X, Start.Y, 300 - 0.3 * std::abs(Start.X - Bounds.Origin.X));
        const bool bIsHole = (Start - Bounds.Origin - FVector(500, 500, 0)).Size2D() < 150;
        return Bounds.GetBox().IsInsideXY(Start) && !bIsHole && Start.Z > Hit.ImpactPoint.Z &&
               End.Z < Hit.ImpactPoint.Z;
    }
};

void BlocksAreSolidEvenWhereTheyTouch()
{
    FScene Scene;
    Scene.AddYard();
    Scene.AddBlock({800, 0, 0}, {1100, 300, 400});
    Scene.AddBlock({1100, 0, 0}, {1400, 300, 400});
    EXPECT(Scene.Wayfare->BakeLevel({}));
    EXPECT(CanStand(Scene, {950, 450, 0}) && CanStand(Scene, {950, 150, 400}) && !CanStand(Scene, {950, 320, 0}));
    EXPECT(!CanStand(Scene, {950, 150, 0}) && !CanStand(Scene, {1250, 150, 0}));
}

void OnlyStillCollisionThatBlocksPawnsIsBaked()
{
    FScene Scene;
    Scene.AddYard();
    const auto Wall = [&](double X) { return Scene.AddBlock({X, 0, 0}, {X + 20, 600, 300}); };
    Wall(400)->Mobility = EComponentMobility::Movable;
    Wall(700)->SetCollisionEnabled(ECollisionEnabled::NoCollision);
    Wall(1000)->SetCollisionResponseToChannel(ECC_Pawn, ECR_Overlap);
    Wall(1300)->SetCanEverAffectNavigation(false);
    Wall(1600)->Mobility = EComponentMobility::Stationary;
    EXPECT(Scene.Wayfare->BakeLevel({}));
    EXPECT(Scene.Wayfare->FindPath({100, 300, 0}, {1500, 300, 0}, {}).Cost == 1400);
    EXPECT(Scene.Wayfare->FindPath({100, 300, 0}, {1900, 300, 0}, {}).Reason == EWayfareReason::Unreachable);
}

void RoundShapesAndInstancesAreBaked()
{
    FScene Scene;
    Scene.AddYard();
    Scene.AddStatic({FQuat(), {300, 300, 100}, {2, 2, 2}})
        ->BodySetup->AggGeom.SphereElems.Add({FVector::ZeroVector, 50});
    // A log that lies along Y.
    Scene.AddStatic(FTransform({800, 300, 60}))
        ->BodySetup->AggGeom.SphylElems.Add({FVector::ZeroVector, {0, 0, 90}, 60, 200});
    auto* Posts = Scene.AddStatic<UInstancedStaticMeshComponent>({FRotator(0, 90, 0).Quaternion(), {1500, 0, 0}});
    Posts->BodySetup->AggGeom.BoxElems.Add({{0, 0, 150}, {0, 0, 0}, 40, 40, 300});
    Posts->AddInstance(FTransform({150, 0, 0}));
    Posts->AddInstance(FTransform({450, -200, 0}));
    EXPECT(Scene.Wayfare->BakeLevel({}));
    EXPECT(!CanStand(Scene, {425, 300, 0}) && CanStand(Scene, {470, 300, 0}) && !CanStand(Scene, {300, 300, 0}));
    EXPECT(!CanStand(Scene, {800, 470, 0}) && CanStand(Scene, {930, 300, 0}));
    EXPECT(!CanStand(Scene, {1500, 150, 0}) && !CanStand(Scene, {1700, 450, 0}) && CanStand(Scene, {1500, 450, 0}));
}

void ABoxWithNoThicknessIsAFloor()
{
    FScene Scene;
    Scene.AddBlock({0, 0, 70}, {500, 500, 70});
    EXPECT(Scene.Wayfare->BakeLevel({}) && CanStand(Scene, {250, 250, 70}));
}

void TriangleMeshesFaceUpEvenInAMirror()
{
    FScene Scene;
    UTestMesh* Mesh = NewObject<UTestMesh>(Scene.World.Get());
    Mesh->NamePrivate = TEXT("SM_Höhle");
    const auto Add = [&](double X, const FVector& Scale) {
        UBodySetup* Body = Scene.AddStatic({FQuat(), {X, 0, 0}, Scale}, Mesh)->BodySetup;
        Body->CollisionTraceFlag = CTF_UseComplexAsSimple;
        return Body;
    };
    Add(0, {1, 1, 1});
    Add(2000, {1, -1, 1});
    Add(4000, {1, 1, -1});
    Add(6000, {1, 1, -1})->bDoubleSidedGeometry = true;
    EXPECT(Scene.Wayfare->BakeLevel({}));
    EXPECT(CanStand(Scene, {500, 500, 0}) && CanStand(Scene, {2500, -500, 0}));
    EXPECT(!CanStand(Scene, {4500, 500, 0}) && CanStand(Scene, {6500, 500, 0}));

    Mesh->bAllowCPUAccess = false;
    EXPECT(!Scene.Wayfare->BakeLevel({}) && Logged(TEXT("SM_Höhle cannot be read")) && CanStand(Scene, {500, 500, 0}));
}

void ALandscapeFarFromTheOriginIsMeasured()
{
    FScene Scene;
    const FVector Middle(30000000.5, -30000000.25, 0);
    Scene.AddStatic<UTestLandscape>()->Bounds = {Middle + FVector(0, 0, 150), {1000, 1000, 150}};
    EXPECT(Scene.Wayfare->BakeLevel({}));
    EXPECT(CanStand(Scene, Middle + FVector(-900, 0, 30), 6) && CanStand(Scene, Middle + FVector(0, 900, 300), 6));
    EXPECT(!CanStand(Scene, Middle + FVector(500, 500, 150), 100));
}

void ArraysAreWoundAsForAProceduralMesh()
{
    FScene Scene;
    const TArray<FVector> Square = {{0, 0, 5}, {0, 900, 5}, {900, 900, 5}, {900, 0, 5}};
    EXPECT(Scene.Wayfare->BakeTriangles(Square, {0, 1, 2, 0, 2, 3}, {}) && CanStand(Scene, {450, 450, 5}));
    EXPECT(!Scene.Wayfare->BakeTriangles(Square, {0, 2, 1, 0, 3, 2}, {}) && Logged(TEXT("Error")));
    EXPECT(!Scene.Wayfare->BakeTriangles(Square, {0, 1, 4}, {}) && Logged(TEXT("no vertex 4")));
    EXPECT(!Scene.Wayfare->BakeTriangles(Square, {0, 1}, {}) && Logged(TEXT("Error")));
}

void BoundsBakeTheirBoxWhenPlayBegins()
{
    FScene Scene;
    Scene.AddBlock({-9000, -9000, -50}, {9000, 9000, 0});
    Scene.AddBlock({0, 0, 1500}, {900, 900, 1550});
    NewObject<AWayfareNavMeshBounds>(Scene.World.Get());
    NewObject<AWayfareNavMeshBounds>(Scene.World.Get());
    Scene.Wayfare->OnWorldBeginPlay(*Scene.World.Get());
    EXPECT(Logged(TEXT("keep one")));
    EXPECT(CanStand(Scene, {1900, -1900, 0}) && !CanStand(Scene, {2100, 0, 0}) && !CanStand(Scene, {450, 450, 1550}));
}

void BoundsWaitForGroundThatIsStreamingIn()
{
    FScene Scene;
    Scene.World->PendingStreaming = [&Scene] { Scene.AddYard(); };
    NewObject<AWayfareNavMeshBounds>(Scene.World.Get());
    Scene.Wayfare->OnWorldBeginPlay(*Scene.World.Get());
    EXPECT(CanStand(Scene, {1000, 300, 0}));
}

void TheEditorBakesAFileThatTheGameOpens()
{
    const auto AddBounds = [](FScene& Scene) {
        auto* Bounds = NewObject<AWayfareNavMeshBounds>(Scene.World.Get());
        Bounds->File = TEXT("Navigation/Hof.wayfare");
        Bounds->Settings.Radius = 60;
        return Bounds;
    };
    FScene Editor, Game;
    AWayfareNavMeshBounds* Bounds = AddBounds(Game);
    EXPECT(!Bounds->LoadMap() && Logged(TEXT("Additional Non-Asset Directories to Package")));

    Editor.AddYard();
    AddBounds(Editor)->Bake();
    EXPECT(StandIn::Files.Find(TEXT("../../../Game/Content/Navigation/Hof.wayfare")) &&
           StandIn::Lines.Last().Seconds == 10);
    Game.Wayfare->OnWorldBeginPlay(*Game.World.Get());
    EXPECT(Game.Wayfare->FindPath({100, 300, 0}, {1900, 300, 0}, {}).Cost == 1800);
    // Obstacles get the radius of the bake as their margin.
    EXPECT(Game.Wayfare->AddObstacle({1000, 300, 50}, {50, 50, 50}) && !CanStand(Game, {1105, 300, 0}) &&
           CanStand(Game, {1115, 300, 0}));
}

void FailuresSayWhatToDo()
{
    FScene Scene;
    EXPECT(!Scene.Wayfare->BakeLevel({}) && Logged(TEXT("nothing to bake")) && !Scene.Wayfare->HasMap());
    EXPECT(!Scene.Wayfare->SaveMap(TEXT("a.wayfare")) && Logged(TEXT("no navmesh")));
    FFileHelper::SaveArrayToFile({'.', '.', '#'}, TEXT("/grid.txt"));
    EXPECT(!Scene.Wayfare->OpenMap(TEXT("/grid.txt")) && Logged(TEXT("Z up")));
    EXPECT(Scene.Wayfare->GetErrorMessage().Contains(TEXT("Z up")));
    Scene.BakeYard();
    EXPECT(!Scene.Wayfare->SaveMap(TEXT("Castle.umap")) && Logged(TEXT("end it in .wayfare")));
    FWayfareBakeSettings Settings;
    Settings.Climb = 500;
    EXPECT(!Scene.Wayfare->BakeLevel(Settings) && Logged(TEXT("climb")));
    Settings.LandscapeSpacing = 0;
    EXPECT(!Scene.Wayfare->BakeLevel(Settings) && Logged(TEXT("LandscapeSpacing")));
}
}

void TestMaps()
{
    Run(BlocksAreSolidEvenWhereTheyTouch);
    Run(OnlyStillCollisionThatBlocksPawnsIsBaked);
    Run(RoundShapesAndInstancesAreBaked);
    Run(ABoxWithNoThicknessIsAFloor);
    Run(TriangleMeshesFaceUpEvenInAMirror);
    Run(ALandscapeFarFromTheOriginIsMeasured);
    Run(ArraysAreWoundAsForAProceduralMesh);
    Run(BoundsBakeTheirBoxWhenPlayBegins);
    Run(BoundsWaitForGroundThatIsStreamingIn);
    Run(TheEditorBakesAFileThatTheGameOpens);
    Run(FailuresSayWhatToDo);
}
