#pragma once

#include "UObject/Object.h"

template <class T>
class TStrongObjectPtr
{
public:
    explicit TStrongObjectPtr(T* InObject) : Object(InObject), Root(InObject->Roots) {}
    T* Get() const { return Object; }
    T* operator->() const { return Object; }

private:
    T* Object;
    std::shared_ptr<int> Root;
};
