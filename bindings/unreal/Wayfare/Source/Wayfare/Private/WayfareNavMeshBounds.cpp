#include "WayfareNavMeshBounds.h"

#include "Components/BoxComponent.h"
#include "Engine/World.h"
#include "WayfareSubsystem.h"

AWayfareNavMeshBounds::AWayfareNavMeshBounds()
{
    Box = CreateDefaultSubobject<UBoxComponent>(TEXT("Box"));
    Box->InitBoxExtent(FVector(2000, 2000, 1000));
    Box->SetCollisionEnabled(ECollisionEnabled::NoCollision);
    Box->SetCanEverAffectNavigation(false);
    RootComponent = Box;
#if WITH_EDITORONLY_DATA
    // World Partition must load it with the level, wherever the player starts.
    bIsSpatiallyLoaded = false;
#endif
}

void AWayfareNavMeshBounds::Bake()
{
    UWayfareSubsystem* Wayfare = UWorld::GetSubsystem<UWayfareSubsystem>(GetWorld());
    if (Wayfare == nullptr || !Wayfare->BakeLevelInBox(Box->Bounds.GetBox(), Settings)) return;
    if (!File.IsEmpty()) Wayfare->SaveMap(File);
    Wayfare->DrawNavMesh(10);
}

bool AWayfareNavMeshBounds::LoadMap()
{
    UWayfareSubsystem* Wayfare = UWorld::GetSubsystem<UWayfareSubsystem>(GetWorld());
    if (Wayfare == nullptr) return false;
    Wayfare->bDrawDebug = bDrawDebug;
    if (!File.IsEmpty()) return Wayfare->OpenMap(File, Settings.Radius);
    // World Partition waits for its first cells only when the match starts, which is later than this.
    GetWorld()->BlockTillLevelStreamingCompleted();
    return Wayfare->BakeLevelInBox(Box->Bounds.GetBox(), Settings);
}
