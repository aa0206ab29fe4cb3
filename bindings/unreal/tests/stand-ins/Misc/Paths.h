#pragma once

#include "CoreMinimal.h"

struct FPaths
{
    static FString ProjectContentDir() { return TEXT("../../../Game/Content/"); }
    static bool IsRelative(const FString& Path) { return **Path != '/'; }
    static FString Combine(FString Folder, const FString& File)
    {
        if (!Folder.EndsWith(TEXT("/"))) Folder += TEXT("/");
        return Folder += File;
    }
};
