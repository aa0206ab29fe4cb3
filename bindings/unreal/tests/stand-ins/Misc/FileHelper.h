#pragma once

#include "CoreMinimal.h"

namespace StandIn
{
// Like a pak, it holds files that the operating system cannot open.
inline TMap<FString, TArray<uint8>> Files;
}

struct FFileHelper
{
    static bool LoadFileToArray(TArray<uint8>& Result, const TCHAR* Path)
    {
        Result = StandIn::Files.FindRef(Path);
        return StandIn::Files.Find(Path) != nullptr;
    }
    static bool SaveArrayToFile(const TArray<uint8>& Contents, const TCHAR* Path) { return StandIn::Files.Add(Path, Contents), true; }
};
