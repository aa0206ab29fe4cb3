#pragma once

#include "Components/PrimitiveComponent.h"

class UCapsuleComponent : public UPrimitiveComponent
{
public:
    void InitCapsuleSize(float Radius, float HalfHeight) { Bounds.BoxExtent = FVector(Radius, Radius, HalfHeight); }
    float GetScaledCapsuleRadius() const { return static_cast<float>(Bounds.BoxExtent.X); }
};
