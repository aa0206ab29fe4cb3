#pragma once

#include "Components/ActorComponent.h"

class USceneComponent : public UActorComponent
{
public:
    FBoxSphereBounds Bounds;
    EComponentMobility::Type Mobility = EComponentMobility::Movable;

    const FTransform& GetComponentTransform() const { return ComponentToWorld; }
    void SetWorldTransform(const FTransform& Transform)
    {
        Bounds.Origin += Transform.GetTranslation() - ComponentToWorld.GetTranslation();
        ComponentToWorld = Transform;
    }

private:
    FTransform ComponentToWorld;
};
