#pragma once

#include "Engine/World.h"

template <class T>
class TActorIterator
{
public:
    explicit TActorIterator(const UWorld* World) : Actors(StandIn::Within<T>(World)) {}
    explicit operator bool() const { return Index < Actors.Num(); }
    void operator++() { ++Index; }
    T* operator*() const { return Actors[Index]; }
    T* operator->() const { return Actors[Index]; }

private:
    TArray<T*> Actors;
    int32 Index = 0;
};
