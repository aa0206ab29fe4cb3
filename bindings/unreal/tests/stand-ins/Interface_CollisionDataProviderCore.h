#pragma once

#include "CoreMinimal.h"

struct FTriIndices
{
    int32 v0, v1, v2;
};

struct FTriMeshCollisionData
{
    TArray<FVector3f> Vertices;
    TArray<FTriIndices> Indices;
    uint32 bFlipNormals : 1;

    FTriMeshCollisionData() : bFlipNormals(0) {}
};
