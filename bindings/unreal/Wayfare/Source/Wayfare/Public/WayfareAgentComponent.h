#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "WayfareTypes.h"
#include "WayfareAgentComponent.generated.h"

class UPawnMovementComponent;
class UWayfareSubsystem;
struct FWayfareNavigation;
struct wayfare_agent_options;

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FWayfareArrived);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FWayfareStateChanged, EWayfareAgentState, State, EWayfareAgentReason, Reason);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FWayfareLinkStarted, const FWayfareLink&, Link);

/**
 * Walks its owner to a goal, and around other agents.
 * A pawn that has a movement component is steered by movement input. Any other actor is placed.
 */
UCLASS(ClassGroup = (Navigation), meta = (BlueprintSpawnableComponent, DisplayName = "Wayfare Agent"))
class WAYFARE_API UWayfareAgentComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    /** With 0, it is the radius of a Character's capsule, or else the one that the mesh was baked for. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "cm"))
    double Radius = 0;

    /** In cm/s. With 0, it is the greatest speed of the owner's movement component, or else 600. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0"))
    double Speed = 0;

    /** How fast its velocity can change. With 0, it is 4 times the speed. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0"))
    double Acceleration = 0;

    /** It arrives as soon as it is this close to its goal. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "cm"))
    double Within = 10;

    /** A goal is moved to the closest point of the mesh within this distance. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare", meta = (ClampMin = "0", Units = "cm"))
    double Snap = 200;

    /** It gives way to moving agents with a higher one. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare")
    int32 Priority = 0;

    /** If its goal cannot be reached, it arrives at the closest point that can. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare")
    bool bNearest = false;

    /** While it has nowhere to go, it holds its ground. Without this it steps aside. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare")
    bool bHold = false;

    /** The game moves the owner, as it does the player, and other agents avoid it. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare")
    bool bKinematic = false;

    /** The game moves the owner across each link, and then calls FinishLink. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare")
    bool bManualLinks = false;

    /** Turns an owner that has no movement component toward where it is going. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare")
    bool bFaceMovement = true;

    /** What each class of area or link costs, by its letter. 0 blocks it. A change counts from the next MoveTo. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wayfare")
    TMap<FString, double> Cost;

    /** It has reached the goal of MoveTo. */
    UPROPERTY(BlueprintAssignable, Category = "Wayfare")
    FWayfareArrived OnArrived;

    /** It has no path, or is stuck. It keeps its goal, and tries again when something changes. */
    UPROPERTY(BlueprintAssignable, Category = "Wayfare")
    FWayfareStateChanged OnMoveFailed;

    UPROPERTY(BlueprintAssignable, Category = "Wayfare")
    FWayfareStateChanged OnStateChanged;

    UPROPERTY(BlueprintAssignable, Category = "Wayfare")
    FWayfareLinkStarted OnLinkStarted;

    /** Sends it to a point. You may call this in every frame. If it cannot start, the log says why. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare")
    bool MoveTo(FVector Goal);

    /** Takes its goal away, so that it brakes. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare")
    void Stop();

    /** Ends the crossing of a link, and puts the owner at the far end. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare")
    bool FinishLink();

    UFUNCTION(BlueprintPure, Category = "Wayfare")
    EWayfareAgentState GetState() const { return CurrentState; }

    UFUNCTION(BlueprintPure, Category = "Wayfare")
    EWayfareAgentReason GetReason() const { return CurrentReason; }

    /** The velocity that the crowd chose for it in the last frame. */
    UFUNCTION(BlueprintPure, Category = "Wayfare")
    FVector GetVelocity() const { return CrowdVelocity; }

    /** The corners of the rest of its route. */
    UFUNCTION(BlueprintPure, Category = "Wayfare")
    TArray<FVector> GetRoute() const;

    virtual void BeginPlay() override;
    virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

private:
    friend struct FWayfareNavigation;

    struct FStateChange
    {
        EWayfareAgentState State;
        EWayfareAgentReason Reason;
    };

    // A frame is these four calls for every agent, with the crowd's tick after the first.
    void ReadOwner();
    void ReadCrowd();
    void MoveOwner();
    void BroadcastChanges();

    FWayfareNavigation* GetNavigation() const;
    bool Register();
    bool Join();
    void Leave();
    bool SetCrowdGoal(const FVector& Goal);
    void ReportOffMap();
    void ForgetChanges();

    wayfare_agent_options GetCrowdOptions() const;
    UPawnMovementComponent* GetMovement() const;
    bool IsMovedByGame() const;
    FVector GetFeet() const;
    void PlaceFeet(const FVector& Point);
    void Steer(UPawnMovementComponent& Movement);

    TWeakObjectPtr<UWayfareSubsystem> Subsystem;
    /** Not set while there is no navmesh, or the owner is off it. */
    TOptional<uint32> CrowdId;
    TOptional<FVector> CurrentGoal;
    TArray<FStateChange> Changes;
    EWayfareAgentState CurrentState = EWayfareAgentState::Idle;
    EWayfareAgentReason CurrentReason = EWayfareAgentReason::None;
    FVector CrowdVelocity = FVector::ZeroVector;
    /** From the owner's feet to the closest place where the agent fits. */
    FVector OffsetToMesh = FVector::ZeroVector;
    bool bAwaitsArrival = false;
    bool bIsOnLink = false;
};
