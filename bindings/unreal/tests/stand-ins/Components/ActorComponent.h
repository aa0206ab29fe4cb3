#pragma once

#include "Engine/EngineTypes.h"
#include "UObject/ObjectMacros.h"

class AActor;

class UActorComponent : public UObject
{
    STAND_IN_CLASS(UActorComponent, UObject)

public:
    AActor* GetOwner() const { return Cast<AActor>(GetOuter()); }
    ENetRole GetOwnerRole() const { return OwnerRole; }
    bool IsRegistered() const { return true; }
    bool HasBegunPlay() const { return bHasBegunPlay; }
    bool CanEverAffectNavigation() const { return bCanEverAffectNavigation; }
    void SetCanEverAffectNavigation(bool bCan) { bCanEverAffectNavigation = bCan; }
    virtual void BeginPlay() { bHasBegunPlay = true; }
    virtual void EndPlay(const EEndPlayReason::Type) { bHasBegunPlay = false; }
    void DestroyComponent()
    {
        if (bHasBegunPlay) EndPlay(EEndPlayReason::Destroyed);
        MarkAsGarbage();
    }

    // Not Unreal's.
    ENetRole OwnerRole = ROLE_Authority;

private:
    bool bHasBegunPlay = false, bCanEverAffectNavigation = true;
};
