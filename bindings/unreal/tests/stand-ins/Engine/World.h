#pragma once

#include "UObject/Object.h"

class UWorld : public UObject
{
public:
    UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }

    template <class T>
    T* GetSubsystem() const
    {
        const TArray<T*> Found = StandIn::Within<T>(this);
        return Found.IsEmpty() ? nullptr : Found[0];
    }
    template <class T>
    static T* GetSubsystem(const UWorld* World) { return World ? World->GetSubsystem<T>() : nullptr; }
};
