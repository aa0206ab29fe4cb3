#pragma once

#include "CoreMinimal.h"

class UWorld;

namespace StandIn
{
struct FLine
{
    const UWorld* World;
    FVector From, To;
    FColor Color;
    float Seconds;
};
inline TArray<FLine> Lines;
}

inline void DrawDebugLine(const UWorld* World, const FVector& From, const FVector& To, const FColor& Color,
                          bool /*bPersistentLines*/ = false, float LifeTime = -1)
{
    StandIn::Lines.Add({World, From, To, Color, LifeTime});
}
