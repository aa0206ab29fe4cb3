#include "WayfareNavigation.h"

#include "WayfareAgentComponent.h"
#include "WayfareLog.h"

bool FWayfareNavigation::Fail(const FString& Message)
{
    ErrorMessage = Message;
    UE_LOG(LogWayfare, Error, TEXT("%s"), *Message);
    return false;
}

bool FWayfareNavigation::Succeeded(const wayfare::Result<>& Result)
{
    return Result.ok() || Fail(WayfareConvert::ToString(Result.error().message));
}

bool FWayfareNavigation::RequireMap()
{
    return HasMap() ||
           Fail(TEXT("this world has no navmesh; place a Wayfare Nav Mesh Bounds, or call BakeLevel or OpenMap"));
}

bool FWayfareNavigation::Bake(const TArray<FVector>& Vertices, const TArray<int32>& Indices,
                              const FWayfareBakeSettings& Settings)
{
    static_assert(sizeof(FVector) == 3 * sizeof(double));
    const wayfare::Triangles Level{
        {reinterpret_cast<const double*>(Vertices.GetData()), 3 * static_cast<size_t>(Vertices.Num())},
        {Indices.GetData(), Indices.Num()}};
    return SetMap(wayfare::Map::bake_triangles(Level, WayfareConvert::ToBakeSettings(Settings).c_str()),
                  Settings.Radius);
}

bool FWayfareNavigation::SetMap(wayfare::Result<wayfare::Map> Made, double Radius)
{
    if (!Succeeded(Made)) return false;
    const wayfare::Result<std::string> Info = Made->info();
    if (!Succeeded(Info)) return false;
    if (Info->find("\"up\":\"z\"") == std::string::npos)
    {
        return Fail(TEXT("the map is not a navmesh with Z up; bake it in Unreal, or with `wayfare bake --up z`"));
    }
    wayfare::Result<wayfare::Scheduler> NewScheduler = Made->scheduler();
    wayfare::Result<wayfare::Crowd> NewCrowd = Made->crowd();
    if (!Succeeded(NewScheduler) || !Succeeded(NewCrowd)) return false;

    // Agents join the new crowd, and requests go to the new scheduler, in the next tick.
    for (const TWeakObjectPtr<UWayfareAgentComponent>& Agent : Agents)
    {
        if (Agent.IsValid()) Agent->Leave();
    }
    Members.Reset();
    Obstacles.Reset();
    Requests.GenerateKeyArray(UnsentRequests);
    Map = MoveTemp(Made.value());
    Scheduler = MoveTemp(NewScheduler.value());
    Crowd = MoveTemp(NewCrowd.value());
    BakedRadius = Radius;
    return true;
}

TOptional<FVector> FWayfareNavigation::Project(const FVector& Point, const FWayfareQueryOptions& Options)
{
    if (!RequireMap()) return {};
    const auto Closest = Map.closest(WayfareConvert::ToPoint(Point), WayfareConvert::ToOptions(Options));
    if (!Succeeded(Closest) || !Closest->has_value()) return {};
    const FVector Projected = WayfareConvert::ToVector(*Closest.value());
    // The margin is for rounding, so that a point on the mesh passes when Snap is 0.
    if (FVector::Dist(Point, Projected) > Options.Snap + 0.001) return {};
    return Projected;
}

// A delegate may add or cancel requests, or replace the map, so nothing is held across a call of one.
void FWayfareNavigation::TickRequests(int32 Work)
{
    const TArray<int64> Unsent = MoveTemp(UnsentRequests);
    UnsentRequests.Reset();
    for (const int64 Id : Unsent)
    {
        const FRequest* Request = Requests.Find(Id);
        if (Request == nullptr) continue;
        const bool bSent =
            RequireMap() && Succeeded(Scheduler.submit(static_cast<uint64>(Id), WayfareConvert::ToPoint(Request->From),
                                                       WayfareConvert::ToPoint(Request->To),
                                                       WayfareConvert::ToOptions(Request->Options)));
        if (!bSent) Deliver(Id, WayfareConvert::ToErrorAnswer(ErrorMessage));
    }

    if (Requests.IsEmpty() || !HasMap() || !Succeeded(Scheduler.tick(static_cast<uint64>(FMath::Max(Work, 0))))) return;
    while (const auto Done = Scheduler.poll())
    {
        Deliver(static_cast<int64>(Done->key), Succeeded(Done->answer) ? WayfareConvert::ToAnswer(Done->answer.value())
                                                                       : WayfareConvert::ToErrorAnswer(ErrorMessage));
    }
}

void FWayfareNavigation::Deliver(int64 Id, const FWayfareAnswer& Answer)
{
    FRequest Request;
    if (Requests.RemoveAndCopyValue(Id, Request)) Request.OnAnswer.ExecuteIfBound(Answer);
}

// Moving an actor and broadcasting an event both run the game's code, which may spawn or destroy any agent.
void FWayfareNavigation::TickCrowd(double Seconds)
{
    DropDestroyedAgents();
    if (!HasMap() || Agents.IsEmpty()) return;
    const TArray<TWeakObjectPtr<UWayfareAgentComponent>> Ticking = Agents;
    const auto ForEachAgent = [&Ticking](void (UWayfareAgentComponent::*Phase)()) {
        for (const TWeakObjectPtr<UWayfareAgentComponent>& Agent : Ticking)
        {
            if (Agent.IsValid()) (Agent.Get()->*Phase)();
        }
    };

    ForEachAgent(&UWayfareAgentComponent::ReadOwner);
    std::vector<wayfare::AgentEvent> Events;
    if (!Succeeded(Crowd.tick(Seconds)) || !Succeeded(Crowd.events(Events))) return;
    for (const wayfare::AgentEvent& Event : Events)
    {
        if (UWayfareAgentComponent* Agent = Members.FindRef(Event.agent).Get())
        {
            Agent->Changes.Add(
                {static_cast<EWayfareAgentState>(Event.state), static_cast<EWayfareAgentReason>(Event.reason)});
        }
    }
    ForEachAgent(&UWayfareAgentComponent::ReadCrowd);
    ForEachAgent(&UWayfareAgentComponent::MoveOwner);
    ForEachAgent(&UWayfareAgentComponent::BroadcastChanges);
}

// A component that is destroyed before it begins play gets no EndPlay.
void FWayfareNavigation::DropDestroyedAgents()
{
    if (Agents.RemoveAll([](const TWeakObjectPtr<UWayfareAgentComponent>& Agent) { return !Agent.IsValid(); }) == 0)
        return;
    TArray<uint32> Ids;
    Members.GenerateKeyArray(Ids);
    for (const uint32 Id : Ids)
    {
        if (Members.FindRef(Id).IsValid()) continue;
        Members.Remove(Id);
        Succeeded(Crowd.remove(Id));
    }
}
