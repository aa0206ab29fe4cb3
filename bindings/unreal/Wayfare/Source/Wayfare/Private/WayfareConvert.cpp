#include "WayfareConvert.h"

#include <limits>

// The enums of WayfareTypes.h are cast from wayfare's, so they must be in the same order.
#define WAYFARE_SAME(Enum, Value) static_assert(int(EWayfare##Enum::Value) == int(wayfare::Enum::Value))
WAYFARE_SAME(Status, Incomplete);
WAYFARE_SAME(Quality, Unproven);
WAYFARE_SAME(Reason, Inconclusive);
WAYFARE_SAME(AgentState, Stuck);
WAYFARE_SAME(AgentReason, NoSpeed);
#undef WAYFARE_SAME

namespace WayfareConvert
{
TArray<FVector> ToVectors(const std::vector<wayfare::Point>& Points)
{
    TArray<FVector> Vectors;
    Vectors.Reserve(static_cast<int32>(Points.size()));
    for (const wayfare::Point& Point : Points) Vectors.Add(ToVector(Point));
    return Vectors;
}

std::string ToBakeSettings(const FWayfareBakeSettings& Settings)
{
    FString Lines = FString::Printf(
        TEXT("up=z\nradius=%f\nheight=%f\nclimb=%f\nslope=%f\njump_down=%f\njump_across=%f"), Settings.Radius,
        Settings.Height, Settings.Climb, Settings.Slope, Settings.JumpDown, Settings.JumpAcross);
    if (Settings.CellSize != 0) Lines += FString::Printf(TEXT("\ncell_size=%f"), Settings.CellSize);
    return ToUtf8(Lines);
}

wayfare::Options ToOptions(const FWayfareQueryOptions& Options)
{
    wayfare::Options Converted;
    Converted.radius(Options.Radius).snap(Options.Snap).within(Options.Within).nearest(Options.bNearest);
    if (Options.MaxCost != 0) Converted.max_cost(Options.MaxCost);
    for (const TPair<FString, double>& Entry : Options.Cost)
    {
        Converted.cost(ToUtf8(Entry.Key).c_str(),
                       Entry.Value == 0 ? std::numeric_limits<double>::infinity() : Entry.Value);
    }
    return Converted;
}

FWayfareAnswer ToAnswer(const wayfare::Answer& Answer)
{
    FWayfareAnswer Converted;
    Converted.Status = static_cast<EWayfareStatus>(Answer.status);
    Converted.Quality = static_cast<EWayfareQuality>(Answer.quality);
    Converted.Reason = static_cast<EWayfareReason>(Answer.reason);
    Converted.Path = ToVectors(Answer.path);
    Converted.Cost = FMath::IsNaN(Answer.cost) ? 0 : Answer.cost;
    Converted.Bound = FMath::IsNaN(Answer.bound) ? 0 : Answer.bound;
    for (const wayfare::LinkTaken& Taken : Answer.links)
    {
        FWayfareLink Link;
        Link.Id = ToString(Taken.id);
        Link.From = ToVector(Answer.path[Taken.index]);
        Link.To = ToVector(Answer.path[Taken.index + 1]);
        Converted.Links.Add(Link);
    }
    return Converted;
}

FWayfareAnswer ToErrorAnswer(const FString& Message)
{
    FWayfareAnswer Answer;
    Answer.Error = Message;
    return Answer;
}
}
