#pragma once

#include <memory>

template <class T>
struct TPimplPtr
{
    T* Get() const { return Owned.get(); }
    T* operator->() const { return Get(); }
    T& operator*() const { return *Get(); }

    std::unique_ptr<T, void (*)(T*)> Owned;
};

template <class T>
TPimplPtr<T> MakePimpl()
{
    return {{new T(), [](T* Object) { delete Object; }}};
}
