#pragma once

#include <functional>

#include "UObject/Object.h"

class UWorld : public UObject
{
public:
    UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }

    void BlockTillLevelStreamingCompleted()
    {
        if (PendingStreaming) std::exchange(PendingStreaming, nullptr)();
    }

    template <class T>
    T* GetSubsystem() const
    {
        const TArray<T*> Found = StandIn::Within<T>(this);
        return Found.IsEmpty() ? nullptr : Found[0];
    }
    template <class T>
    static T* GetSubsystem(const UWorld* World) { return World ? World->GetSubsystem<T>() : nullptr; }

    // Not Unreal's. It adds the actors of World Partition's first cells, which are not loaded when a subsystem begins play.
    std::function<void()> PendingStreaming;
};
