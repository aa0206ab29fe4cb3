#pragma once

#include "CoreMinimal.h"

class UBodySetup;
class UPrimitiveComponent;
class UWorld;

/** Turns a world's collision into triangles for a bake. */
class FWayfareCollision
{
public:
    /** A box that is not valid stands for the whole world. */
    FWayfareCollision(const FBox& InBox, double InLandscapeSpacing) : Box(InBox), LandscapeSpacing(InLandscapeSpacing)
    {
    }

    void AddWorld(UWorld& World);

    /** Three corners for each triangle ABC, in the order that makes (B - A) x (C - A) point out of its front. */
    TArray<FVector> Corners;

    /** The name of a mesh whose triangles could not be read, or empty. */
    FString UnreadableMesh;

private:
    void AddComponent(UPrimitiveComponent& Component);
    void AddBody(UBodySetup& Body, const FTransform& ToWorld);
    void AddTriangleMesh(UBodySetup& Body, const FTransform& ToWorld);
    void AddHeightField(UPrimitiveComponent& Component);
    void AddBox(const FVector& Size, const FTransform& ToWorld);
    void AddCapsule(double Radius, double Length, const FTransform& ToWorld);
    void AddConvex(TArray<FVector> Vertices, const TArray<int32>& Indices, const FTransform& ToWorld);
    void AddTriangle(const FVector& A, const FVector& B, const FVector& C);

    FBox Box;
    double LandscapeSpacing;
};
