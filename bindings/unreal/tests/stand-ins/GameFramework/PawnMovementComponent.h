#pragma once

#include "Components/ActorComponent.h"

class UPawnMovementComponent : public UActorComponent
{
    STAND_IN_CLASS(UPawnMovementComponent, UActorComponent)

public:
    FVector Velocity{0, 0, 0};

    virtual float GetMaxSpeed() const { return 0; }
    void AddInputVector(FVector Input) { PendingInput += Input; }
    FVector ConsumeInputVector() { return std::exchange(PendingInput, FVector::ZeroVector); }
    void StopMovementImmediately() { Velocity = FVector::ZeroVector; }

private:
    FVector PendingInput{0, 0, 0};
};
