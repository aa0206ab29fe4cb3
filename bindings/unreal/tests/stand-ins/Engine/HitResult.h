#pragma once

#include "CoreMinimal.h"

struct FHitResult
{
    FVector ImpactPoint{0, 0, 0};
};
