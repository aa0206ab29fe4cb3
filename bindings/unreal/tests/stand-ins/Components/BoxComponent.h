#pragma once

#include "Components/PrimitiveComponent.h"

class UBoxComponent : public UPrimitiveComponent
{
public:
    void InitBoxExtent(const FVector& Extent) { Bounds.BoxExtent = Extent; }
};
