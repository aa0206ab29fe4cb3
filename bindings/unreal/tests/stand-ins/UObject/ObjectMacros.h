#pragma once

#include "UObject/Object.h"

#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)

// The header tool defines a macro for each line that has GENERATED_BODY().
#define STAND_IN_JOIN(File, Line) File##_##Line
#define STAND_IN_BODY(File, Line) STAND_IN_JOIN(File, Line)
#define GENERATED_BODY() STAND_IN_BODY(CURRENT_FILE_ID, __LINE__)
