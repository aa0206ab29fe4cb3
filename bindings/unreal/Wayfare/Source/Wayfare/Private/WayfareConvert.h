// Converts between Unreal's types and wayfare's. The navmesh has Z up, so points keep their axes.

#pragma once

#include "CoreMinimal.h"
#include "WayfareTypes.h"

THIRD_PARTY_INCLUDES_START
#include "wayfare.hpp"
THIRD_PARTY_INCLUDES_END

namespace WayfareConvert
{
inline wayfare::Point ToPoint(const FVector& Vector)
{
    return {Vector.X, Vector.Y, Vector.Z};
}
inline FVector ToVector(const wayfare::Point& Point)
{
    return FVector(Point.x, Point.y, Point.z);
}
inline FString ToString(const std::string& Text)
{
    return FString(UTF8_TO_TCHAR(Text.c_str()));
}
inline std::string ToUtf8(const FString& Text)
{
    return std::string(TCHAR_TO_UTF8(*Text));
}

TArray<FVector> ToVectors(const std::vector<wayfare::Point>& Points);
std::string ToBakeSettings(const FWayfareBakeSettings& Settings);
wayfare::Options ToOptions(const FWayfareQueryOptions& Options);
FWayfareAnswer ToAnswer(const wayfare::Answer& Answer);
FWayfareAnswer ToErrorAnswer(const FString& Message);
}
