#pragma once

#include "Containers/Containers.h"
#include "Delegates/Delegate.h"
#include "Logging/LogMacros.h"
#include "Math/UnrealMath.h"
#include "Misc/CoreDefines.h"
