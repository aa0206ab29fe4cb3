#pragma once

#include "Components/PrimitiveComponent.h"

class UInstancedStaticMeshComponent : public UPrimitiveComponent
{
    STAND_IN_CLASS(UInstancedStaticMeshComponent, UPrimitiveComponent)

public:
    int32 AddInstance(const FTransform& Local) { return Instances.Add(Local); }
    int32 GetInstanceCount() const { return Instances.Num(); }
    bool GetInstanceTransform(int32 Index, FTransform& Transform, bool bWorldSpace = false) const
    {
        Transform = bWorldSpace ? Instances[Index] * GetComponentTransform() : Instances[Index];
        return true;
    }

private:
    TArray<FTransform> Instances;
};
