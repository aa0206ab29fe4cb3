#pragma once

#include "Components/SceneComponent.h"

class AActor : public UObject
{
    STAND_IN_CLASS(AActor, UObject)

public:
    USceneComponent* GetRootComponent() const { return RootComponent; }
    void SetRootComponent(USceneComponent* Root) { RootComponent = Root; }
    template <class T>
    void GetComponents(TArray<T*>& Components) const { Components = StandIn::Within<T>(this); }
    template <class T>
    T* FindComponentByClass() const { return StandIn::Within<T>(this).IsEmpty() ? nullptr : StandIn::Within<T>(this)[0]; }

    FVector GetActorLocation() const { return RootComponent->GetComponentTransform().GetTranslation(); }
    FVector GetActorForwardVector() const { return RootComponent->GetComponentTransform().GetRotation().RotateVector({1, 0, 0}); }
    virtual FVector GetVelocity() const { return FVector::ZeroVector; }
    bool SetActorRotation(FRotator Rotation)
    {
        RootComponent->SetWorldTransform({Rotation.Quaternion(), GetActorLocation()});
        return true;
    }
    bool SetActorLocation(const FVector& Location)
    {
        check(RootComponent->Mobility == EComponentMobility::Movable);
        RootComponent->SetWorldTransform({RootComponent->GetComponentTransform().GetRotation(), Location});
        OnMoved.Broadcast();
        return true;
    }
    void Destroy()
    {
        for (UActorComponent* Component : StandIn::Within<UActorComponent>(this)) Component->DestroyComponent();
        MarkAsGarbage();
    }

    // Stands for the overlap events that a move sets off.
    TDynamicMulticastDelegate<> OnMoved;

protected:
    TObjectPtr<USceneComponent> RootComponent = nullptr;
    bool bIsSpatiallyLoaded = true;
};
