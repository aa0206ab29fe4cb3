#pragma once

#include "CoreMinimal.h"
#include "WayfareConvert.h"
#include "WayfareSubsystem.h"

class UWayfareAgentComponent;

/** The library's objects for one world, and what waits on them. It keeps wayfare.hpp out of the public headers. */
struct FWayfareNavigation
{
    struct FRequest
    {
        FVector From;
        FVector To;
        FWayfareQueryOptions Options;
        FWayfareAnswerDelegate OnAnswer;
    };

    /** Logs a message and keeps it. Returns false. */
    bool Fail(const FString& Message);
    bool Succeeded(const wayfare::Result<>& Result);
    bool HasMap() const { return Map.get() != nullptr; }
    bool RequireMap();

    /** The triangles are wound as wayfare_map_bake_triangles() asks. */
    bool Bake(const TArray<FVector>& Vertices, const TArray<int32>& Indices, const FWayfareBakeSettings& Settings);
    bool SetMap(wayfare::Result<wayfare::Map> Made, double Radius);
    /** The closest point of the mesh, if that is within the option Snap. */
    TOptional<FVector> Project(const FVector& Point, const FWayfareQueryOptions& Options);

    void TickRequests(int32 Work);
    void TickCrowd(double Seconds);

    wayfare::Map Map;
    wayfare::Scheduler Scheduler;
    wayfare::Crowd Crowd;
    double BakedRadius = 0;
    FString ErrorMessage;

    /** The library's id for each of ours. Ours are never reused, so an old one cannot match on a new map. */
    TMap<int32, uint64> Obstacles;
    int32 LastObstacle = 0;

    TMap<int64, FRequest> Requests;
    TArray<int64> UnsentRequests;
    int64 LastRequest = 0;

    TArray<TWeakObjectPtr<UWayfareAgentComponent>> Agents;
    /** The agents that are in the crowd, by their ids there. */
    TMap<uint32, TWeakObjectPtr<UWayfareAgentComponent>> Members;

private:
    void Deliver(int64 Id, const FWayfareAnswer& Answer);
    void DropDestroyedAgents();
};
