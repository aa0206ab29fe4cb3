#pragma once

#include "CoreMinimal.h"
#include "Subsystems/WorldSubsystem.h"
#include "Templates/PimplPtr.h"
#include "WayfareTypes.h"
#include "WayfareSubsystem.generated.h"

struct FWayfareNavigation;

DECLARE_DELEGATE_OneParam(FWayfareAnswerDelegate, const FWayfareAnswer&);
DECLARE_DYNAMIC_MULTICAST_DELEGATE(FWayfareMapChanged);

/**
 * The navmesh and the crowd of one world. Call it on the game thread.
 * A call that fails logs what to do in LogWayfare, and GetErrorMessage gives the same text.
 */
UCLASS()
class WAYFARE_API UWayfareSubsystem : public UTickableWorldSubsystem
{
    GENERATED_BODY()

public:
    UWayfareSubsystem();

    /** The work that asynchronous queries share in each frame. One unit is one expansion of A*. */
    UPROPERTY(BlueprintReadWrite, Category = "Wayfare")
    int32 WorkPerFrame = 25000;

    /** Draws the navmesh and the agents' routes in each frame. */
    UPROPERTY(BlueprintReadWrite, Category = "Wayfare")
    bool bDrawDebug = false;

    /** A navmesh was baked or opened. Agents keep their goals, but obstacles and links must be added again. */
    UPROPERTY(BlueprintAssignable, Category = "Wayfare")
    FWayfareMapChanged OnMapChanged;

    /** Bakes a navmesh from all the loaded collision that blocks pawns and does not move. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Map", meta = (AutoCreateRefTerm = "Settings"))
    bool BakeLevel(const FWayfareBakeSettings& Settings);

    /** As BakeLevel, for the collision that touches a box. The mesh ends at the box's four sides. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Map", meta = (AutoCreateRefTerm = "Settings"))
    bool BakeLevelInBox(FBox Box, const FWayfareBakeSettings& Settings);

    /** Bakes a navmesh from three indices for each triangle, wound as for a procedural mesh. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Map", meta = (AutoCreateRefTerm = "Settings"))
    bool BakeTriangles(const TArray<FVector>& Vertices, const TArray<int32>& Triangles,
                       const FWayfareBakeSettings& Settings);

    /** Opens a .wayfare file, which may be in a pak. A relative path starts at the project's Content folder. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Map")
    bool OpenMap(const FString& File, double BakedRadius = 34.0);

    /** Writes the navmesh to a .wayfare file. A relative path starts at the project's Content folder. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Map")
    bool SaveMap(const FString& File);

    UFUNCTION(BlueprintPure, Category = "Wayfare|Map")
    bool HasMap() const;

    /** What went wrong in the last call that failed, and what to do. */
    UFUNCTION(BlueprintPure, Category = "Wayfare")
    FString GetErrorMessage() const;

    /** Finds a path at once. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Queries", meta = (AutoCreateRefTerm = "Options"))
    FWayfareAnswer FindPath(FVector From, FVector To, const FWayfareQueryOptions& Options);

    /**
     * Finds a path over the next frames, and returns the request's id. The delegate is called once, from a later
     * tick, unless the request is cancelled or the world ends first.
     */
    int64 FindPathAsync(FVector From, FVector To, const FWayfareQueryOptions& Options, FWayfareAnswerDelegate OnAnswer);

    void CancelPath(int64 Request);

    /** Finds the closest point of the navmesh. False if none is within the option Snap. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Queries", meta = (AutoCreateRefTerm = "Options"))
    bool ProjectPoint(FVector Point, const FWayfareQueryOptions& Options, FVector& Projected);

    /** Walks in a straight line, and gives the point where that ends. True if it reaches To. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Queries",
              meta = (AutoCreateRefTerm = "Options", ReturnDisplayName = "Arrives"))
    bool Raycast(FVector From, FVector To, const FWayfareQueryOptions& Options, FVector& End);

    /** Picks a point that can be reached from From. The same seed gives the same point. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Queries", meta = (AutoCreateRefTerm = "Options"))
    bool RandomPoint(FVector From, int32 Seed, const FWayfareQueryOptions& Options, FVector& Point);

    /** Blocks a box, given by its centre, its half size and its yaw in degrees. Returns its id, or 0 if it fails. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Edits")
    int32 AddObstacle(FVector Center, FVector Extent, double Yaw = 0.0);

    UFUNCTION(BlueprintCallable, Category = "Wayfare|Edits")
    bool RemoveObstacle(int32 Obstacle);

    /** Adds a link, or replaces the one with its id. A cost of 0 stands for its length. Its class is one letter. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Edits")
    bool AddLink(const FString& Id, FVector From, FVector To, bool bBothWays = true, double Cost = 0.0,
                 const FString& LinkClass = TEXT(""));

    UFUNCTION(BlueprintCallable, Category = "Wayfare|Edits")
    bool RemoveLink(const FString& Id);

    /** Draws the edges of the navmesh. With 0 seconds, they last for one frame. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Debug")
    void DrawNavMesh(float Seconds = 0.0f);

    /** Draws a line through some points, such as an answer's path. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Debug")
    void DrawPath(const TArray<FVector>& Path, float Seconds = 0.0f);

    virtual void OnWorldBeginPlay(UWorld& InWorld) override;
    virtual void Deinitialize() override;
    virtual void Tick(float DeltaTime) override;
    virtual TStatId GetStatId() const override;

private:
    friend class UWayfareAgentComponent;

    bool AnnounceMap(bool bChanged);

    TPimplPtr<FWayfareNavigation> Navigation;
};
