// A world to test in, with Unreal's order of events and a model of its movement components.

#pragma once

#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "PhysicsEngine/BodySetup.h"
#include "UObject/StrongObjectPtr.h"
#include "WayfareAgentComponent.h"
#include "WayfareSubsystem.h"
#include "expect.h"

inline bool IsNear(const FVector& A, const FVector& B, double Distance)
{
    return FVector::Dist(A, B) <= Distance;
}

inline FVector Feet(const AActor* Actor)
{
    const FBoxSphereBounds& Bounds = Actor->GetRootComponent()->Bounds;
    return Bounds.Origin - FVector(0, 0, Bounds.BoxExtent.Z);
}

// Whether the log has just one line, with these words. It empties the log.
inline bool Logged(const TCHAR* Words)
{
    const TArray<FString> Lines = std::exchange(StandIn::Log, {});
    return Lines.Num() == 1 && Lines[0].Contains(Words);
}

// Input is a share of the greatest speed and acceleration. The numbers are the defaults of a Character.
class UTestMovement : public UPawnMovementComponent
{
    STAND_IN_CLASS(UTestMovement, UPawnMovementComponent)

public:
    float MaxSpeed = 600;
    // A pawn with no floor flies.
    std::function<double(const FVector&)> Floor;

    float GetMaxSpeed() const override { return MaxSpeed; }

    void Tick(double Seconds)
    {
        constexpr double MaxAcceleration = 2048, Braking = 2048, Friction = 8;
        FVector Input = ConsumeInputVector();
        if (Floor) Input.Z = 0;
        Input = Input.GetClampedToMaxSize(1);
        const double Limit = MaxSpeed * Input.Size();
        const double Before = Velocity.Size();
        if (Before > Limit * 1.01)
        {
            Velocity =
                Velocity.GetClampedToMaxSize(FMath::Max(Limit, Before - (2 * Friction * Before + Braking) * Seconds));
        }
        else
        {
            Velocity += (Input.GetSafeNormal() * Before - Velocity) * FMath::Min(Friction * Seconds, 1.0);
        }
        Velocity =
            (Velocity + Input * (MaxAcceleration * Seconds)).GetClampedToMaxSize(FMath::Max(Limit, Velocity.Size()));

        FVector Move = Velocity * Seconds;
        const FVector From = Feet(GetOwner());
        if (Floor)
        {
            // It hovers 2 cm above the floor, falls at a steady rate, and cannot climb more than a step.
            Move.Z = FMath::Max(Floor(From + Move) + 2 - From.Z, -300 * Seconds);
            if (Move.Z > 45) Move = Velocity = FVector::ZeroVector;
        }
        GetOwner()->SetActorLocation(GetOwner()->GetActorLocation() + Move);
    }
};

// An agent, and the events that it has broadcast.
struct FWalker
{
    AActor* Actor;
    UWayfareAgentComponent* Agent;
    int32 Arrivals = 0;
    TArray<EWayfareAgentReason> Failures;
    TArray<FWayfareLink> Links;

    explicit FWalker(AActor* InActor) : Actor(InActor), Agent(NewObject<UWayfareAgentComponent>(InActor))
    {
        Agent->OnArrived.Handlers.emplace_back([this] { ++Arrivals; });
        Agent->OnMoveFailed.Handlers.emplace_back(
            [this](EWayfareAgentState, EWayfareAgentReason Why) { Failures.Add(Why); });
        Agent->OnLinkStarted.Handlers.emplace_back([this](const FWayfareLink& Link) { Links.Add(Link); });
    }
    FWalker(const FWalker&) = delete;
};

struct FScene
{
    TStrongObjectPtr<UWorld> World{NewObject<UWorld>()};
    UWayfareSubsystem* Wayfare = NewObject<UWayfareSubsystem>(World.Get());
    // The height at which characters stand.
    std::function<double(const FVector&)> Floor = [](const FVector&) { return 0.0; };
    float FrameTime = 1.0f / 60;

    FScene() = default;
    FScene(const FScene&) = delete;
    ~FScene()
    {
        for (AActor* Actor : StandIn::Within<AActor>(World.Get())) Actor->Destroy();
        if (Wayfare->IsInitialized()) Wayfare->Deinitialize();
    }

    template <class T = UPrimitiveComponent>
    T* AddStatic(const FTransform& Transform = {}, UObject* Mesh = nullptr)
    {
        T* Component = NewObject<T>(NewObject<AActor>(World.Get()));
        Component->Mobility = EComponentMobility::Static;
        Component->BodySetup = NewObject<UBodySetup>(Mesh != nullptr ? Mesh : Component);
        Component->SetWorldTransform(Transform);
        Component->Bounds.BoxExtent = FVector(5000, 5000, 5000);
        return Component;
    }

    // Unreal's cube of 1 m, scaled to reach between two corners.
    UPrimitiveComponent* AddBlock(const FVector& Min, const FVector& Max)
    {
        UPrimitiveComponent* Block = AddStatic({FQuat(), (Min + Max) * 0.5, (Max - Min) * 0.01});
        Block->BodySetup->AggGeom.BoxElems.Add({FVector::ZeroVector, FRotator(0, 0, 0), 100, 100, 100});
        Block->Bounds.BoxExtent = (Max - Min) * 0.5;
        return Block;
    }

    // A floor of 20 by 6 m, whose top is at 0.
    UPrimitiveComponent* AddYard() { return AddBlock({0, 0, -50}, {2000, 600, 0}); }

    void BakeYard()
    {
        AddYard();
        EXPECT(Wayfare->BakeLevel({}));
    }

    template <class T = AActor>
    T* Spawn(const FVector& At)
    {
        T* Actor = NewObject<T>(World.Get());
        Actor->NamePrivate = TEXT("Guard");
        if (Actor->GetRootComponent() == nullptr) Actor->SetRootComponent(NewObject<USceneComponent>(Actor));
        Actor->SetActorLocation(At + FVector(0, 0, Actor->GetRootComponent()->Bounds.BoxExtent.Z));
        if (APawn* Pawn = Cast<APawn>(Actor))
        {
            Pawn->Controller = NewObject<AController>(Pawn);
            UTestMovement* Movement = NewObject<UTestMovement>(Pawn);
            if (Cast<ACharacter>(Pawn) != nullptr) Movement->Floor = Floor;
        }
        return Actor;
    }

    // Components begin play and move before the subsystem ticks.
    void Tick()
    {
        for (AActor* Actor : StandIn::Within<AActor>(World.Get()))
        {
            for (UActorComponent* Component : StandIn::Within<UActorComponent>(Actor))
            {
                if (!Component->HasBegunPlay()) Component->BeginPlay();
                if (UTestMovement* Movement = Cast<UTestMovement>(Component)) Movement->Tick(FrameTime);
            }
        }
        Wayfare->Tick(FrameTime);
    }

    // Plays until a condition holds, for at most some seconds, and returns whether it held.
    bool PlayUntil(const std::function<bool()>& Condition, double Seconds = 20)
    {
        for (int32 Frames = FMath::CeilToInt32(Seconds / FrameTime); Frames > 0 && !Condition(); --Frames) Tick();
        return Condition();
    }

    void Play(double Seconds)
    {
        PlayUntil([] { return false; }, Seconds);
    }
};

// Runs a test, and checks that it leaves nothing in the log and no object alive.
inline void Run(void (*Test)())
{
    Test();
    for (const FString& Line : StandIn::Log) std::fprintf(stderr, "%s\n", TCHAR_TO_UTF8(*Line));
    EXPECT(StandIn::Log.IsEmpty());
    StandIn::CollectGarbage();
    EXPECT(StandIn::Objects.empty());
}

void TestMaps();
void TestQueries();
void TestAgents();
void TestLifetimes();
void TestManual();
