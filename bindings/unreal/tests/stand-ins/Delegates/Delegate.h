#pragma once

#include <functional>
#include <vector>

template <class... Arguments>
class TDelegate
{
public:
    template <class Lambda>
    static TDelegate CreateLambda(Lambda Call)
    {
        TDelegate Delegate;
        Delegate.Bound = Call;
        return Delegate;
    }
    template <class Object, class Lambda>
    static TDelegate CreateWeakLambda(Object* Owner, Lambda Call)
    {
        return CreateLambda([Slot = Owner->Slot, Call](Arguments... Values) { if (*Slot) Call(Values...); });
    }
    bool ExecuteIfBound(Arguments... Values) const { return Bound && (Bound(Values...), true); }

private:
    std::function<void(Arguments...)> Bound;
};

template <class... Arguments>
struct TDynamicMulticastDelegate
{
    void Broadcast(Arguments... Values) const
    {
        for (const auto& Handler : std::vector(Handlers)) Handler(Values...);
    }

    // Stands for the events that a Blueprint binds.
    std::vector<std::function<void(Arguments...)>> Handlers;
};

#define DECLARE_DELEGATE_OneParam(Name, Type) using Name = TDelegate<Type>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(Name) struct Name : TDynamicMulticastDelegate<> {}
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, Type, Label) struct Name : TDynamicMulticastDelegate<Type> {}
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, A, LabelA, B, LabelB) struct Name : TDynamicMulticastDelegate<A, B> {}
