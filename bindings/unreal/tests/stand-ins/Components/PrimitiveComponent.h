#pragma once

#include "Components/SceneComponent.h"

class UBodySetup;
struct FCollisionQueryParams;
struct FHitResult;

class UPrimitiveComponent : public USceneComponent
{
    STAND_IN_CLASS(UPrimitiveComponent, USceneComponent)

public:
    virtual UBodySetup* GetBodySetup() { return BodySetup; }
    virtual bool LineTraceComponent(FHitResult&, const FVector, const FVector, const FCollisionQueryParams&) { return false; }
    void SetCollisionEnabled(ECollisionEnabled::Type Type) { Collision = Type; }
    bool IsQueryCollisionEnabled() const { return Collision != ECollisionEnabled::NoCollision; }
    void SetCollisionResponseToChannel(ECollisionChannel, ECollisionResponse Response) { PawnResponse = Response; }
    ECollisionResponse GetCollisionResponseToChannel(ECollisionChannel) const { return PawnResponse; }

    // Not Unreal's: there it comes from the mesh or the shape.
    UBodySetup* BodySetup = nullptr;

private:
    ECollisionEnabled::Type Collision = ECollisionEnabled::QueryAndPhysics;
    ECollisionResponse PawnResponse = ECR_Block;
};
