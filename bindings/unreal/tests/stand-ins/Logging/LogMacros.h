#pragma once

#include "Containers/Containers.h"

namespace StandIn
{
// Each line begins with its verbosity.
inline TArray<FString> Log;
}

#define DECLARE_LOG_CATEGORY_EXTERN(Name, Default, Most) extern int Name
#define DEFINE_LOG_CATEGORY(Name) int Name
#define UE_LOG(Category, Verbosity, Format, ...) \
    { (void)Category, StandIn::Log.Add(FString::Printf(TEXT(#Verbosity ": ") Format, ##__VA_ARGS__)); }
#define DEFINE_LOG_CATEGORY_STATIC(Name, Default, Most) static int Name
