// The shapes of simple collision. GetFinalScaled supports only the identity as its second argument.

#pragma once

#include "UObject/Object.h"

enum ECollisionTraceFlag { CTF_UseSimpleAndComplex, CTF_UseComplexAsSimple };

struct FKBoxElem
{
    FVector Center;
    FRotator Rotation;
    // The whole lengths of the sides.
    float X, Y, Z;

    FTransform GetTransform() const { return {Rotation.Quaternion(), Center}; }
    FKBoxElem GetFinalScaled(const FVector& Scale, const FTransform&) const
    {
        const FVector Size = FVector(X, Y, Z) * Scale.GetAbs();
        return {Center * Scale, Rotation, float(Size.X), float(Size.Y), float(Size.Z)};
    }
};

struct FKSphereElem
{
    FVector Center;
    float Radius;

    FTransform GetTransform() const { return FTransform(Center); }
    FKSphereElem GetFinalScaled(const FVector& Scale, const FTransform&) const
    {
        const FVector Size = Scale.GetAbs() * Radius;
        return {Center * Scale, float(std::min({Size.X, Size.Y, Size.Z}))};
    }
};

struct FKSphylElem
{
    FVector Center;
    FRotator Rotation;
    // The length is between the centres of the two ends, along Z.
    float Radius, Length;

    FTransform GetTransform() const { return {Rotation.Quaternion(), Center}; }
    FKSphylElem GetFinalScaled(const FVector& Scale, const FTransform&) const
    {
        const double Wide = Radius * std::max(Scale.GetAbs().X, Scale.GetAbs().Y);
        return {Center * Scale, Rotation, float(Wide), float((Length + 2 * Radius) * Scale.GetAbs().Z - 2 * Wide)};
    }
};

struct FKConvexElem
{
    TArray<FVector> VertexData;
    TArray<int32> IndexData;

    FTransform GetTransform() const { return Transform; }
    TArray<int32> GetChaosConvexIndices() const { return Hull; }

    // Not Unreal's: there the transform is private, and the hull is computed.
    FTransform Transform;
    TArray<int32> Hull;
};

struct FKAggregateGeom
{
    TArray<FKBoxElem> BoxElems;
    TArray<FKSphereElem> SphereElems;
    TArray<FKSphylElem> SphylElems;
    TArray<FKConvexElem> ConvexElems;
};

class UBodySetup : public UObject
{
public:
    FKAggregateGeom AggGeom;
    ECollisionTraceFlag CollisionTraceFlag = CTF_UseSimpleAndComplex;
    uint8 bMeshCollideAll = 0, bDoubleSidedGeometry = 0;

    ECollisionTraceFlag GetCollisionTraceFlag() const { return CollisionTraceFlag; }
};
