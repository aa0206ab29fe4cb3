#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintAsyncActionBase.h"
#include "WayfareTypes.h"
#include "WayfareFindPathAction.generated.h"

class UWayfareSubsystem;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FWayfareAnswerPin, const FWayfareAnswer&, Answer);

/** The Blueprint node for a query that is spread over frames. */
UCLASS()
class WAYFARE_API UWayfareFindPathAction : public UBlueprintAsyncActionBase
{
    GENERATED_BODY()

public:
    /** The path reaches the goal. */
    UPROPERTY(BlueprintAssignable, Category = "Wayfare")
    FWayfareAnswerPin Found;

    /** The answer's status and reason say why. It has a path if the status is Partial. */
    UPROPERTY(BlueprintAssignable, Category = "Wayfare")
    FWayfareAnswerPin NotFound;

    /** Finds a path over the next frames. */
    UFUNCTION(BlueprintCallable, Category = "Wayfare|Queries",
              meta = (BlueprintInternalUseOnly = "true", WorldContext = "WorldContextObject"))
    static UWayfareFindPathAction* FindPathAsync(UObject* WorldContextObject, FVector From, FVector To,
                                                 FWayfareQueryOptions Options);

    virtual void Activate() override;

private:
    void Finish(const FWayfareAnswer& Answer);

    TWeakObjectPtr<UWayfareSubsystem> Subsystem;
    FVector QueryFrom = FVector::ZeroVector;
    FVector QueryTo = FVector::ZeroVector;
    FWayfareQueryOptions QueryOptions;
};
