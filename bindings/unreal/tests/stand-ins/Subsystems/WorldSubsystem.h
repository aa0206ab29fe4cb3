#pragma once

#include "UObject/ObjectMacros.h"

struct TStatId {};
#define RETURN_QUICK_DECLARE_CYCLE_STAT(Name, Group) return TStatId()

class UTickableWorldSubsystem : public UObject
{
public:
    // Unreal also asserts that an override has forwarded the call.
    ~UTickableWorldSubsystem() override { check(!bInitialized); }
    virtual void Deinitialize() { bInitialized = false; }
    virtual void OnWorldBeginPlay(UWorld&) {}
    virtual void Tick(float) { check(bInitialized); }
    virtual TStatId GetStatId() const = 0;
    bool IsInitialized() const { return bInitialized; }

private:
    bool bInitialized = true;
};
