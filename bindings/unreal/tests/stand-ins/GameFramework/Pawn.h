#pragma once

#include "GameFramework/Actor.h"
#include "GameFramework/PawnMovementComponent.h"

class AController : public AActor {};

class APawn : public AActor
{
    STAND_IN_CLASS(APawn, AActor)

public:
    TObjectPtr<AController> Controller = nullptr;

    AController* GetController() const { return Controller; }
    UPawnMovementComponent* GetMovementComponent() const { return FindComponentByClass<UPawnMovementComponent>(); }
    FVector GetVelocity() const override { return GetMovementComponent() ? GetMovementComponent()->Velocity : FVector::ZeroVector; }
};
