#pragma once

#include "UObject/ObjectMacros.h"

class UBlueprintAsyncActionBase : public UObject
{
public:
    virtual void Activate() {}
    virtual void SetReadyToDestroy() {}
};
