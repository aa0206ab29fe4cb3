#include "WayfareAgentComponent.h"

#include "Components/CapsuleComponent.h"
#include "Components/SceneComponent.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PawnMovementComponent.h"
#include "WayfareNavigation.h"
#include "WayfareSubsystem.h"

namespace
{
constexpr double WayfareDefaultSpeed = 600;

bool AreSameOptions(const wayfare_agent_options& A, const wayfare_agent_options& B)
{
    return A.radius == B.radius && A.speed == B.speed && A.acceleration == B.acceleration && A.within == B.within &&
           A.priority == B.priority && A.hold == B.hold && A.kinematic == B.kinematic &&
           A.manual_links == B.manual_links && A.nearest == B.nearest;
}

bool IsMovable(const AActor& Actor)
{
    return Actor.GetRootComponent() != nullptr && Actor.GetRootComponent()->Mobility == EComponentMobility::Movable;
}

bool IsUnderWay(EWayfareAgentState State)
{
    return State == EWayfareAgentState::Moving || State == EWayfareAgentState::Waiting ||
           State == EWayfareAgentState::OnLink;
}

FWayfareQueryOptions QueryOptionsOf(const UWayfareAgentComponent& Agent, double Radius)
{
    FWayfareQueryOptions Options;
    Options.Radius = Radius;
    Options.Snap = Agent.Snap;
    Options.Cost = Agent.Cost;
    return Options;
}
}

void UWayfareAgentComponent::BeginPlay()
{
    Register();
    Super::BeginPlay();
}

void UWayfareAgentComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
    Super::EndPlay(EndPlayReason);
    Stop();
    Leave();
    Changes.Reset();
    if (FWayfareNavigation* Navigation = GetNavigation())
        Navigation->Agents.Remove(TWeakObjectPtr<UWayfareAgentComponent>(this));
    Subsystem.Reset();
    CurrentState = EWayfareAgentState::Idle;
}

bool UWayfareAgentComponent::MoveTo(FVector Goal)
{
    // Another actor may call this before this one begins play.
    if (!Register() || !GetNavigation()->RequireMap()) return false;
    const auto Refuse = [this](const TCHAR* Why) {
        return GetNavigation()->Fail(FString::Printf(TEXT("%s cannot move: %s"), *GetOwner()->GetName(), Why));
    };
    const APawn* Pawn = Cast<APawn>(GetOwner());
    if (!IsMovable(*GetOwner())) return Refuse(TEXT("give it a root component that is Movable"));
    if (IsMovedByGame()) return Refuse(TEXT("the game moves it; turn off Kinematic, and call MoveTo on the server"));
    if (Pawn != nullptr && GetMovement() != nullptr && Pawn->GetController() == nullptr)
    {
        return Refuse(TEXT("it has no controller; set its Auto Possess AI to Placed in World or Spawned"));
    }
    if (!Join()) return Refuse(*WayfareConvert::ToString(wayfare_message()));
    if (!SetCrowdGoal(Goal)) return false;
    ForgetChanges();
    CurrentGoal = Goal;
    bAwaitsArrival = true;
    if (!IsUnderWay(CurrentState))
    {
        CurrentState = EWayfareAgentState::Planning;
        CurrentReason = EWayfareAgentReason::None;
    }
    return true;
}

void UWayfareAgentComponent::Stop()
{
    ForgetChanges();
    CurrentGoal.Reset();
    bAwaitsArrival = false;
    FWayfareNavigation* Navigation = GetNavigation();
    if (Navigation == nullptr) return;
    if (CrowdId.IsSet())
    {
        Navigation->Succeeded(Navigation->Crowd.stop(CrowdId.GetValue()));
    }
    else if (CurrentState != EWayfareAgentState::Idle)
    {
        Changes.Add({EWayfareAgentState::Idle, EWayfareAgentReason::None});
    }
}

bool UWayfareAgentComponent::FinishLink()
{
    FWayfareNavigation* Navigation = GetNavigation();
    if (Navigation == nullptr || !CrowdId.IsSet()) return false;
    if (!Navigation->Succeeded(Navigation->Crowd.finish_link(CrowdId.GetValue()))) return false;
    const auto Agent = Navigation->Crowd.agent(CrowdId.GetValue());
    if (!Navigation->Succeeded(Agent)) return false;
    PlaceFeet(WayfareConvert::ToVector(Agent->position));
    return true;
}

TArray<FVector> UWayfareAgentComponent::GetRoute() const
{
    const FWayfareNavigation* Navigation = GetNavigation();
    if (Navigation == nullptr || !CrowdId.IsSet()) return {};
    const auto Route = Navigation->Crowd.route(CrowdId.GetValue());
    return Route.ok() ? WayfareConvert::ToVectors(Route.value()) : TArray<FVector>();
}

void UWayfareAgentComponent::ReadOwner()
{
    FWayfareNavigation* Navigation = GetNavigation();
    if (Navigation == nullptr) return;
    if (!Join()) return ReportOffMap();
    wayfare::Crowd& Crowd = Navigation->Crowd;
    const uint32 Id = CrowdId.GetValue();

    const wayfare::AgentOptions Wanted = GetCrowdOptions();
    const auto Applied = Crowd.options(Id);
    if (Applied.ok() && !AreSameOptions(Applied.value(), Wanted)) Navigation->Succeeded(Crowd.set_options(Id, Wanted));

    // A new position would end a crossing that the crowd makes.
    if (bIsOnLink && !bManualLinks) return;
    const FVector Feet = GetFeet();
    if (!Crowd.set_position(Id, WayfareConvert::ToPoint(Feet)).ok())
    {
        Leave();
        return ReportOffMap();
    }
    if (Wanted.kinematic)
        Navigation->Succeeded(Crowd.set_velocity(Id, WayfareConvert::ToPoint(GetOwner()->GetVelocity())));
    const auto Agent = Crowd.agent(Id);
    if (Agent.ok()) OffsetToMesh = WayfareConvert::ToVector(Agent->position) - Feet;
}

// The crowd has no event for a goal that is given again, but that MoveTo must end in one too.
void UWayfareAgentComponent::ReadCrowd()
{
    const FWayfareNavigation* Navigation = GetNavigation();
    if (Navigation == nullptr || !CrowdId.IsSet() || !Changes.IsEmpty()) return;
    const auto Agent = Navigation->Crowd.agent(CrowdId.GetValue());
    if (Agent.ok() && static_cast<EWayfareAgentState>(Agent->state) != CurrentState)
    {
        Changes.Add({static_cast<EWayfareAgentState>(Agent->state), static_cast<EWayfareAgentReason>(Agent->reason)});
    }
}

void UWayfareAgentComponent::MoveOwner()
{
    const FWayfareNavigation* Navigation = GetNavigation();
    if (Navigation == nullptr || !CrowdId.IsSet()) return;
    const auto Agent = Navigation->Crowd.agent(CrowdId.GetValue());
    if (!Agent.ok()) return;
    const bool bWasOnLink = bIsOnLink;
    bIsOnLink = Agent->state == wayfare::AgentState::OnLink;
    CrowdVelocity = WayfareConvert::ToVector(Agent->velocity);
    if (IsMovedByGame() || (bIsOnLink && bManualLinks)) return;

    // A movement component cannot climb or leap, so on a link its pawn is carried.
    const bool bIsCarried = (bIsOnLink || bWasOnLink) && !bManualLinks;
    if (UPawnMovementComponent* Movement = GetMovement())
    {
        if (!bIsCarried) return Steer(*Movement);
        Movement->StopMovementImmediately();
    }
    else if (bFaceMovement && CrowdVelocity.Size2D() > 1)
    {
        GetOwner()->SetActorRotation(FRotator(0, CrowdVelocity.Rotation().Yaw, 0));
    }
    PlaceFeet(WayfareConvert::ToVector(Agent->position));
}

// Any handler may call MoveTo or Stop, or destroy the owner. Each of those drops the changes that are left.
void UWayfareAgentComponent::BroadcastChanges()
{
    while (!Changes.IsEmpty())
    {
        const FStateChange Change = Changes[0];
        Changes.RemoveAt(0);
        CurrentState = Change.State;
        CurrentReason = Change.Reason;
        const bool bArrives = Change.State == EWayfareAgentState::Arrived && bAwaitsArrival;
        if (bArrives) bAwaitsArrival = false;

        OnStateChanged.Broadcast(Change.State, Change.Reason);
        const FWayfareNavigation* Navigation = GetNavigation();
        if (Navigation == nullptr) return;
        if (bArrives)
        {
            OnArrived.Broadcast();
        }
        else if (Change.State == EWayfareAgentState::NoPath || Change.State == EWayfareAgentState::Stuck)
        {
            OnMoveFailed.Broadcast(Change.State, Change.Reason);
        }
        else if (Change.State == EWayfareAgentState::OnLink && CrowdId.IsSet())
        {
            const auto Crossing = Navigation->Crowd.link(CrowdId.GetValue());
            if (!Crossing.ok() || !Crossing->has_value()) continue;
            FWayfareLink Link;
            Link.Id = WayfareConvert::ToString(Crossing.value()->id);
            Link.From = WayfareConvert::ToVector(Crossing.value()->from);
            Link.To = WayfareConvert::ToVector(Crossing.value()->to);
            OnLinkStarted.Broadcast(Link);
        }
    }
}

// The start of a link is kept, since the game may have to finish it.
void UWayfareAgentComponent::ForgetChanges()
{
    Changes.RemoveAll([](const FStateChange& Change) { return Change.State != EWayfareAgentState::OnLink; });
}

FWayfareNavigation* UWayfareAgentComponent::GetNavigation() const
{
    return Subsystem.IsValid() && Subsystem->IsInitialized() ? Subsystem->Navigation.Get() : nullptr;
}

bool UWayfareAgentComponent::Register()
{
    if (GetNavigation() != nullptr) return true;
    Subsystem = IsValid(this) && GetWorld() != nullptr ? GetWorld()->GetSubsystem<UWayfareSubsystem>() : nullptr;
    FWayfareNavigation* Navigation = GetNavigation();
    if (Navigation != nullptr) Navigation->Agents.Add(TWeakObjectPtr<UWayfareAgentComponent>(this));
    return Navigation != nullptr;
}

bool UWayfareAgentComponent::Join()
{
    if (CrowdId.IsSet()) return true;
    FWayfareNavigation& Navigation = *GetNavigation();
    const wayfare::AgentOptions Options = GetCrowdOptions();
    const auto Added = Navigation.Crowd.add(WayfareConvert::ToPoint(GetFeet()), Options);
    if (!Added.ok()) return false;
    CrowdId = Added.value();
    Navigation.Members.Add(Added.value(), TWeakObjectPtr<UWayfareAgentComponent>(this));
    if (CurrentGoal.IsSet() && !SetCrowdGoal(CurrentGoal.GetValue()))
    {
        CurrentGoal.Reset();
        Changes.Add({EWayfareAgentState::NoPath, EWayfareAgentReason::GoalBlocked});
    }
    return true;
}

void UWayfareAgentComponent::Leave()
{
    FWayfareNavigation* Navigation = GetNavigation();
    if (Navigation != nullptr && CrowdId.IsSet())
    {
        Navigation->Members.Remove(CrowdId.GetValue());
        Navigation->Succeeded(Navigation->Crowd.remove(CrowdId.GetValue()));
    }
    CrowdId.Reset();
    CrowdVelocity = FVector::ZeroVector;
    bIsOnLink = false;
}

bool UWayfareAgentComponent::SetCrowdGoal(const FVector& Goal)
{
    FWayfareNavigation& Navigation = *GetNavigation();
    const wayfare::AgentOptions Options = GetCrowdOptions();
    const FWayfareQueryOptions Query = QueryOptionsOf(*this, Options.radius);
    if (!Navigation.Succeeded(
            Navigation.Crowd.set_options(CrowdId.GetValue(), Options, WayfareConvert::ToOptions(Query))))
        return false;
    const FVector OnMesh = Navigation.Project(Goal, Query).Get(Goal);
    return Navigation.Succeeded(Navigation.Crowd.set_goal(CrowdId.GetValue(), WayfareConvert::ToPoint(OnMesh)));
}

void UWayfareAgentComponent::ReportOffMap()
{
    if (CurrentGoal.IsSet() && CurrentReason != EWayfareAgentReason::StartBlocked)
    {
        Changes.Add({EWayfareAgentState::NoPath, EWayfareAgentReason::StartBlocked});
    }
}

wayfare_agent_options UWayfareAgentComponent::GetCrowdOptions() const
{
    const ACharacter* Character = Cast<ACharacter>(GetOwner());
    const UPawnMovementComponent* Movement = GetMovement();
    // A mesh may be baked for a point, but an agent needs a size.
    const double OwnRadius = Character != nullptr ? Character->GetCapsuleComponent()->GetScaledCapsuleRadius()
                                                  : FMath::Max(GetNavigation()->BakedRadius, 1.0);
    const double OwnSpeed = Movement != nullptr ? Movement->GetMaxSpeed() : WayfareDefaultSpeed;

    wayfare::AgentOptions Options;
    Options.radius = Radius > 0 ? Radius : OwnRadius;
    Options.speed = Speed > 0 ? Speed : OwnSpeed;
    Options.acceleration = FMath::Max(Acceleration, 0.0);
    Options.within = FMath::Max(Within, 0.0);
    Options.priority = Priority;
    Options.hold = bHold;
    Options.kinematic = IsMovedByGame();
    Options.manual_links = bManualLinks;
    Options.nearest = bNearest;
    return Options;
}

UPawnMovementComponent* UWayfareAgentComponent::GetMovement() const
{
    const APawn* Pawn = Cast<APawn>(GetOwner());
    return Pawn != nullptr ? Pawn->GetMovementComponent() : nullptr;
}

bool UWayfareAgentComponent::IsMovedByGame() const
{
    return bKinematic || GetOwnerRole() == ROLE_SimulatedProxy || !IsMovable(*GetOwner());
}

FVector UWayfareAgentComponent::GetFeet() const
{
    FVector Feet = GetOwner()->GetActorLocation();
    if (const USceneComponent* Root = GetOwner()->GetRootComponent())
        Feet.Z = Root->Bounds.Origin.Z - Root->Bounds.BoxExtent.Z;
    return Feet;
}

void UWayfareAgentComponent::PlaceFeet(const FVector& Point)
{
    const FVector Move = Point - GetFeet();
    if (!Move.IsNearlyZero()) GetOwner()->SetActorLocation(GetOwner()->GetActorLocation() + Move);
}

// Movement input, unlike a requested velocity, gives a Character the acceleration that its animations read.
void UWayfareAgentComponent::Steer(UPawnMovementComponent& Movement)
{
    constexpr double SecondsToReachMesh = 0.2;
    constexpr double IgnoredOffset = 2;
    FVector Offset = OffsetToMesh;
    FVector Velocity = CrowdVelocity;
    // A Character finds the floor by itself.
    if (Cast<ACharacter>(GetOwner()) != nullptr) Offset.Z = Velocity.Z = 0;
    if (Offset.Size() > IgnoredOffset) Velocity += Offset * (1 / SecondsToReachMesh);
    const double MaxSpeed = Movement.GetMaxSpeed();
    if (MaxSpeed > 0 && !Velocity.IsNearlyZero()) Movement.AddInputVector(Velocity * (1 / MaxSpeed));
}
