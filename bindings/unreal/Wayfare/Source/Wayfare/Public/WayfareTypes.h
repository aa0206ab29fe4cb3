// The settings and answers of the plugin. Points are in world space, and lengths in centimetres.

#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "WayfareTypes.generated.h"

/** How a query ended. */
UENUM(BlueprintType)
enum class EWayfareStatus : uint8
{
    /** The path reaches the goal. */
    Found,
    /** No path reaches the goal, which is proven. The path leads to the nearest reachable point. */
    Partial,
    /** No path reaches the goal, which is proven. */
    NoPath,
    /** The search stopped early. A path may or may not exist. */
    Incomplete,
    /** The query was not valid. The answer's Error says what to do. */
    Error
};

/** What is proven about the cost of a path. */
UENUM(BlueprintType)
enum class EWayfareQuality : uint8
{
    /** There is no path. */
    None,
    /** No path is cheaper. */
    Exact,
    /** The path costs at most Bound times the cheapest. */
    Bounded,
    /** The path is legal, and nothing more is known. */
    Unproven
};

/** Why no path to the goal was found. */
UENUM(BlueprintType)
enum class EWayfareReason : uint8
{
    None,
    StartBlocked,
    GoalBlocked,
    Unreachable,
    OverMaxCost,
    MaxExpansions,
    MaxMemory,
    Cancelled,
    Inconclusive
};

/** What an agent is doing. */
UENUM(BlueprintType)
enum class EWayfareAgentState : uint8
{
    Idle,
    Planning,
    Moving,
    Waiting,
    OnLink,
    Arrived,
    NoPath,
    Stuck
};

/** Why an agent has no path, or is stuck. */
UENUM(BlueprintType)
enum class EWayfareAgentReason : uint8
{
    None,
    StartBlocked,
    GoalBlocked,
    Unreachable,
    BlockedByAgents,
    BlockedByWalls,
    NoSpeed
};

/** The agent that a navmesh is baked for. The defaults suit Unreal's Character. */
USTRUCT(BlueprintType)
struct WAYFARE_API FWayfareBakeSettings
{
    GENERATED_BODY()

    /** The least distance from a wall or a ledge. Give the radius of your smallest agent. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "cm"))
    double Radius = 34;

    /** The headroom that the agent needs. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "1", Units = "cm"))
    double Height = 176;

    /** The highest step. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "cm"))
    double Climb = 45;

    /** The steepest ground. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "deg"))
    double Slope = 44;

    /** The highest ledge that gets links of class j. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "cm"))
    double JumpDown = 0;

    /** The widest gap that gets links of class j. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "cm"))
    double JumpAcross = 0;

    /** How finely walls are found. With 0 it follows from the agent's size. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "cm"))
    double CellSize = 0;

    /** The distance between the points at which a landscape's height is measured. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "10", Units = "cm"))
    double LandscapeSpacing = 100;
};

/** The options of a query. */
USTRUCT(BlueprintType)
struct WAYFARE_API FWayfareQueryOptions
{
    GENERATED_BODY()

    /** Keep this far from walls, if that is more than the mesh was baked for. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "cm"))
    double Radius = 0;

    /** Move each end to the closest point of the mesh within this distance. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "cm"))
    double Snap = 200;

    /** Arrive at any point that is at most this far from the goal. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "cm"))
    double Within = 0;

    /** If the goal cannot be reached, give a partial path to the closest point that can. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare")
    bool bNearest = false;

    /** Accept only a path that costs at most this. 0 means no limit. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0"))
    double MaxCost = 0;

    /** What each class of area or link costs, by its letter. 0 blocks it. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare")
    TMap<FString, double> Cost;
};

/** A link that a path takes, or that an agent is crossing. */
USTRUCT(BlueprintType)
struct WAYFARE_API FWayfareLink
{
    GENERATED_BODY()

    /** Empty for a baked jump. */
    UPROPERTY(BlueprintReadOnly, Category = "Wayfare")
    FString Id;

    UPROPERTY(BlueprintReadOnly, Category = "Wayfare")
    FVector From = FVector::ZeroVector;

    UPROPERTY(BlueprintReadOnly, Category = "Wayfare")
    FVector To = FVector::ZeroVector;
};

/** A path, and what is proven about it. A number that does not apply is 0. */
USTRUCT(BlueprintType)
struct WAYFARE_API FWayfareAnswer
{
    GENERATED_BODY()

    UPROPERTY(BlueprintReadOnly, Category = "Wayfare")
    EWayfareStatus Status = EWayfareStatus::Error;

    UPROPERTY(BlueprintReadOnly, Category = "Wayfare")
    EWayfareQuality Quality = EWayfareQuality::None;

    UPROPERTY(BlueprintReadOnly, Category = "Wayfare")
    EWayfareReason Reason = EWayfareReason::None;

    /** Points on the ground, from the start to the goal. */
    UPROPERTY(BlueprintReadOnly, Category = "Wayfare")
    TArray<FVector> Path;

    /** The links that the path takes, in order. */
    UPROPERTY(BlueprintReadOnly, Category = "Wayfare")
    TArray<FWayfareLink> Links;

    /** The length along the ground, times the cost of each area. */
    UPROPERTY(BlueprintReadOnly, Category = "Wayfare")
    double Cost = 0;

    /** The path costs at most this many times the cheapest. */
    UPROPERTY(BlueprintReadOnly, Category = "Wayfare")
    double Bound = 0;

    /** What to do, if the status is Error. */
    UPROPERTY(BlueprintReadOnly, Category = "Wayfare")
    FString Error;
};
