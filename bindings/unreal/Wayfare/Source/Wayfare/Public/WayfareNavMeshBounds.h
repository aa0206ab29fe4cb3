#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "WayfareTypes.h"
#include "WayfareNavMeshBounds.generated.h"

class UBoxComponent;

/** Gives its level a navmesh before any actor begins play. Place one, and scale it to cover the ground. */
UCLASS(meta = (DisplayName = "Wayfare Nav Mesh Bounds"))
class WAYFARE_API AWayfareNavMeshBounds : public AActor
{
    GENERATED_BODY()

public:
    AWayfareNavMeshBounds();

    UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Wayfare")
    TObjectPtr<UBoxComponent> Box;

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Wayfare")
    FWayfareBakeSettings Settings;

    /** A path in the Content folder, such as Navigation/Castle.wayfare. With one, the game opens it and does not bake. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Wayfare")
    FString File;

    /** Draws the navmesh and the agents' routes during play. */
    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Wayfare")
    bool bDrawDebug = false;

    /** Bakes the navmesh now, and shows it for ten seconds. It is also written to File, if that is set. */
    UFUNCTION(CallInEditor, BlueprintCallable, Category = "Wayfare")
    void Bake();

    /** Opens File, or else waits for level streaming and bakes. The subsystem calls this when play begins. */
    bool LoadMap();
};
