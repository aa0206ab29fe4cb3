#include "WayfareFindPathAction.h"

#include "Engine/World.h"
#include "UObject/Package.h"
#include "UObject/StrongObjectPtr.h"
#include "WayfareConvert.h"
#include "WayfareSubsystem.h"

UWayfareFindPathAction* UWayfareFindPathAction::FindPathAsync(UObject* WorldContextObject, FVector From, FVector To,
                                                              FWayfareQueryOptions Options)
{
    const UWorld* World = WorldContextObject != nullptr ? WorldContextObject->GetWorld() : nullptr;
    UWayfareFindPathAction* Action = NewObject<UWayfareFindPathAction>();
    Action->Subsystem = World != nullptr ? World->GetSubsystem<UWayfareSubsystem>() : nullptr;
    Action->QueryFrom = From;
    Action->QueryTo = To;
    Action->QueryOptions = MoveTemp(Options);
    return Action;
}

void UWayfareFindPathAction::Activate()
{
    if (!Subsystem.IsValid())
    {
        Finish(WayfareConvert::ToErrorAnswer(TEXT("the node has no world; call it from an actor or a component")));
        return;
    }
    // The request keeps the node from being collected, until it is answered or its world ends.
    const TStrongObjectPtr<UWayfareFindPathAction> Self(this);
    Subsystem->FindPathAsync(
        QueryFrom, QueryTo, QueryOptions,
        FWayfareAnswerDelegate::CreateLambda([Self](const FWayfareAnswer& Answer) { Self->Finish(Answer); }));
}

void UWayfareFindPathAction::Finish(const FWayfareAnswer& Answer)
{
    (Answer.Status == EWayfareStatus::Found ? Found : NotFound).Broadcast(Answer);
    SetReadyToDestroy();
}
