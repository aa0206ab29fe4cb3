#pragma once

#include "Components/CapsuleComponent.h"
#include "GameFramework/Pawn.h"

class ACharacter : public APawn
{
    STAND_IN_CLASS(ACharacter, APawn)

public:
    ACharacter()
    {
        RootComponent = Capsule = CreateDefaultSubobject<UCapsuleComponent>(TEXT("CollisionCylinder"));
        Capsule->InitCapsuleSize(34, 88);
    }
    UCapsuleComponent* GetCapsuleComponent() const { return Capsule; }

private:
    TObjectPtr<UCapsuleComponent> Capsule;
};
