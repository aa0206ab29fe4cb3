// Objects, with casts that need no RTTI, weak pointers and garbage collection.

#pragma once

#include <memory>

#include "CoreMinimal.h"

class UWorld;

namespace StandIn
{
template <class T>
inline char TypeId;
}

#define STAND_IN_CLASS(Class, Parent) \
public: \
    using Super = Parent; \
    void* As(const void* Type) override { return Type == &StandIn::TypeId<Class> ? this : Super::As(Type); } \
private:

class UObject
{
public:
    UObject() = default;
    UObject(const UObject&) = delete;
    virtual ~UObject() { *Slot = nullptr; }

    UObject* GetOuter() const { return OuterPrivate; }
    FString GetName() const { return NamePrivate; }
    virtual UWorld* GetWorld() const { return OuterPrivate ? OuterPrivate->GetWorld() : nullptr; }
    void MarkAsGarbage() { *Slot = nullptr; }

    template <class T>
    T* CreateDefaultSubobject(const TCHAR*);

    // The rest is not Unreal's.
    virtual void* As(const void*) { return nullptr; }
    UObject* OuterPrivate = nullptr;
    FString NamePrivate;
    // What weak pointers see.
    std::shared_ptr<UObject*> Slot = std::make_shared<UObject*>(this);
    // Strong pointers share this.
    std::shared_ptr<int> Roots = std::make_shared<int>();
};

inline bool IsValid(const UObject* Object) { return Object && *Object->Slot; }

template <class To>
To* Cast(UObject* Object)
{
    return Object ? static_cast<To*>(Object->As(&StandIn::TypeId<To>)) : nullptr;
}

namespace StandIn
{
inline std::vector<std::unique_ptr<UObject>> Objects;

// The live objects of a class that have this outer.
template <class T>
TArray<T*> Within(const UObject* Outer)
{
    TArray<T*> Found;
    for (const auto& Object : Objects)
    {
        if (IsValid(Object.get()) && Object->GetOuter() == Outer && Cast<T>(Object.get())) Found.Add(Cast<T>(Object.get()));
    }
    return Found;
}

// An object lives while it is not marked as garbage, and it or an outer of it has a strong pointer.
inline bool IsReachable(const UObject* Object)
{
    return IsValid(Object) && (Object->Roots.use_count() > 1 || IsReachable(Object->GetOuter()));
}

// Unreal destroys unreachable objects in no fixed order.
inline void CollectGarbage(bool bNewestFirst = false)
{
    std::vector<std::unique_ptr<UObject>> Kept, Doomed;
    for (auto& Object : Objects) (IsReachable(Object.get()) ? Kept : Doomed).push_back(std::move(Object));
    Objects = std::move(Kept);
    for (auto& Object : Doomed) Object->MarkAsGarbage();
    if (bNewestFirst) std::reverse(Doomed.begin(), Doomed.end());
    for (auto& Object : Doomed) Object.reset();
}
}

template <class T>
T* NewObject(UObject* Outer = nullptr)
{
    T* Object = new T();
    Object->OuterPrivate = Outer;
    StandIn::Objects.emplace_back(Object);
    return Object;
}

template <class T>
T* UObject::CreateDefaultSubobject(const TCHAR*)
{
    return NewObject<T>(this);
}

template <class T>
using TObjectPtr = T*;

template <class T>
class TWeakObjectPtr
{
public:
    TWeakObjectPtr(T* Object = nullptr) : Slot(Object ? Object->Slot : nullptr) {}
    bool IsValid() const { return Slot && *Slot; }
    T* Get() const { return IsValid() ? static_cast<T*>(*Slot) : nullptr; }
    T* operator->() const { return check(IsValid()), Get(); }
    void Reset() { Slot.reset(); }
    bool operator==(const TWeakObjectPtr& Other) const { return Slot == Other.Slot || (!IsValid() && !Other.IsValid()); }

private:
    std::shared_ptr<UObject*> Slot;
};
