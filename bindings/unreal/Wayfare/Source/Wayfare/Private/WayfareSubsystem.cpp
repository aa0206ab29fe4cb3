#include "WayfareSubsystem.h"

#include "DrawDebugHelpers.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "WayfareAgentComponent.h"
#include "WayfareCollision.h"
#include "WayfareLog.h"
#include "WayfareNavMeshBounds.h"
#include "WayfareNavigation.h"

namespace
{
FString InContentFolder(const FString& File)
{
    return FPaths::IsRelative(File) ? FPaths::Combine(FPaths::ProjectContentDir(), File) : File;
}

void DrawAboveGround(const UWorld* World, const FVector& From, const FVector& To, const FColor& Color, float Seconds)
{
    const FVector Lift(0, 0, 5);
    DrawDebugLine(World, From + Lift, To + Lift, Color, /*bPersistentLines=*/false, Seconds > 0 ? Seconds : -1.0f);
}
}

UWayfareSubsystem::UWayfareSubsystem() : Navigation(MakePimpl<FWayfareNavigation>()) {}

void UWayfareSubsystem::OnWorldBeginPlay(UWorld& InWorld)
{
    Super::OnWorldBeginPlay(InWorld);
    AWayfareNavMeshBounds* First = nullptr;
    for (TActorIterator<AWayfareNavMeshBounds> Bounds(&InWorld); Bounds; ++Bounds)
    {
        if (First == nullptr)
        {
            First = *Bounds;
            continue;
        }
        UE_LOG(LogWayfare, Warning, TEXT("%s is ignored; keep one Wayfare Nav Mesh Bounds in a world"),
               *Bounds->GetName());
    }
    // This may stream levels in, so it comes after the loop over their actors.
    if (First != nullptr) First->LoadMap();
}

void UWayfareSubsystem::Deinitialize()
{
    *Navigation = FWayfareNavigation();
    Super::Deinitialize();
}

void UWayfareSubsystem::Tick(float DeltaTime)
{
    Super::Tick(DeltaTime);
    Navigation->TickRequests(WorkPerFrame);
    Navigation->TickCrowd(DeltaTime);
    if (!bDrawDebug || !HasMap()) return;
    DrawNavMesh();
    for (const TWeakObjectPtr<UWayfareAgentComponent>& Agent : Navigation->Agents)
    {
        if (Agent.IsValid()) DrawPath(Agent->GetRoute());
    }
}

TStatId UWayfareSubsystem::GetStatId() const
{
    RETURN_QUICK_DECLARE_CYCLE_STAT(UWayfareSubsystem, STATGROUP_Tickables);
}

bool UWayfareSubsystem::BakeLevel(const FWayfareBakeSettings& Settings)
{
    return BakeLevelInBox(FBox(ForceInit), Settings);
}

bool UWayfareSubsystem::BakeLevelInBox(FBox Box, const FWayfareBakeSettings& Settings)
{
    if (!(Settings.LandscapeSpacing >= 10))
        return Navigation->Fail(TEXT("LandscapeSpacing is too small; give 10 cm or more"));
    FWayfareCollision Collision(Box, Settings.LandscapeSpacing);
    Collision.AddWorld(*GetWorld());
    if (!Collision.UnreadableMesh.IsEmpty())
    {
        return Navigation->Fail(FString::Printf(
            TEXT("the triangles of %s cannot be read; turn on its Allow CPU Access, or bake to a file in the editor"),
            *Collision.UnreadableMesh));
    }
    if (Collision.Corners.IsEmpty())
    {
        return Navigation->Fail(TEXT("there is nothing to bake; the ground must be loaded, lie within the bounds, "
                                     "block pawns, be able to affect navigation, and not be Movable"));
    }
    TArray<int32> Indices;
    Indices.Reserve(Collision.Corners.Num());
    for (int32 Index = 0; Index < Collision.Corners.Num(); ++Index) Indices.Add(Index);
    return AnnounceMap(Navigation->Bake(Collision.Corners, Indices, Settings));
}

bool UWayfareSubsystem::BakeTriangles(const TArray<FVector>& Vertices, const TArray<int32>& Triangles,
                                      const FWayfareBakeSettings& Settings)
{
    // Both wind a front face counter-clockwise, but Unreal's axes are left-handed, which reverses the order.
    TArray<int32> Reversed = Triangles;
    for (int32 Index = 0; Index + 2 < Reversed.Num(); Index += 3) Reversed.Swap(Index + 1, Index + 2);
    return AnnounceMap(Navigation->Bake(Vertices, Reversed, Settings));
}

bool UWayfareSubsystem::OpenMap(const FString& File, double BakedRadius)
{
    const FString Path = InContentFolder(File);
    TArray<uint8> Contents;
    if (!FFileHelper::LoadFileToArray(Contents, *Path))
    {
        return Navigation->Fail(FString::Printf(
            TEXT("%s cannot be read; bake it, and list its folder in Additional Non-Asset Directories to Package"),
            *Path));
    }
    const std::string Name = WayfareConvert::ToUtf8(File);
    return AnnounceMap(
        Navigation->SetMap(wayfare::Map::read({Contents.GetData(), Contents.Num()}, Name.c_str()), BakedRadius));
}

bool UWayfareSubsystem::SaveMap(const FString& File)
{
    if (!Navigation->RequireMap()) return false;
    if (!File.EndsWith(TEXT(".wayfare")))
    {
        return Navigation->Fail(FString::Printf(TEXT("%s is not a name for a navmesh; end it in .wayfare"), *File));
    }
    const wayfare::Result<std::string> Saved = Navigation->Map.save();
    if (!Navigation->Succeeded(Saved)) return false;
    const FString Path = InContentFolder(File);
    const TArray<uint8> Contents(reinterpret_cast<const uint8*>(Saved->data()), static_cast<int32>(Saved->size()));
    return FFileHelper::SaveArrayToFile(Contents, *Path) ||
           Navigation->Fail(FString::Printf(TEXT("%s cannot be written; check that it is not read-only"), *Path));
}

bool UWayfareSubsystem::AnnounceMap(bool bChanged)
{
    if (bChanged) OnMapChanged.Broadcast();
    return bChanged;
}

bool UWayfareSubsystem::HasMap() const
{
    return Navigation->HasMap();
}

FString UWayfareSubsystem::GetErrorMessage() const
{
    return Navigation->ErrorMessage;
}

FWayfareAnswer UWayfareSubsystem::FindPath(FVector From, FVector To, const FWayfareQueryOptions& Options)
{
    using namespace WayfareConvert;
    if (!Navigation->RequireMap()) return ToErrorAnswer(GetErrorMessage());
    const auto Answer = Navigation->Map.path(ToPoint(From), ToPoint(To), ToOptions(Options));
    return Navigation->Succeeded(Answer) ? ToAnswer(Answer.value()) : ToErrorAnswer(GetErrorMessage());
}

int64 UWayfareSubsystem::FindPathAsync(FVector From, FVector To, const FWayfareQueryOptions& Options,
                                       FWayfareAnswerDelegate OnAnswer)
{
    const int64 Request = ++Navigation->LastRequest;
    Navigation->Requests.Add(Request, FWayfareNavigation::FRequest{From, To, Options, MoveTemp(OnAnswer)});
    Navigation->UnsentRequests.Add(Request);
    return Request;
}

void UWayfareSubsystem::CancelPath(int64 Request)
{
    if (Navigation->Requests.Remove(Request) > 0 && HasMap())
    {
        Navigation->Succeeded(Navigation->Scheduler.cancel(static_cast<uint64>(Request)));
    }
}

bool UWayfareSubsystem::ProjectPoint(FVector Point, const FWayfareQueryOptions& Options, FVector& Projected)
{
    const TOptional<FVector> Closest = Navigation->Project(Point, Options);
    Projected = Closest.Get(Point);
    return Closest.IsSet();
}

bool UWayfareSubsystem::Raycast(FVector From, FVector To, const FWayfareQueryOptions& Options, FVector& End)
{
    using namespace WayfareConvert;
    if (!ProjectPoint(From, Options, End)) return false;
    const auto Ray = Navigation->Map.raycast(ToPoint(End), ToPoint(To), ToOptions(Options));
    if (!Navigation->Succeeded(Ray)) return false;
    End = ToVector(Ray->point);
    return Ray->arrives;
}

bool UWayfareSubsystem::RandomPoint(FVector From, int32 Seed, const FWayfareQueryOptions& Options, FVector& Point)
{
    using namespace WayfareConvert;
    if (!ProjectPoint(From, Options, Point)) return false;
    const auto Picked = Navigation->Map.random_point(ToPoint(Point), static_cast<uint32>(Seed), ToOptions(Options));
    if (!Navigation->Succeeded(Picked)) return false;
    Point = ToVector(Picked.value());
    return true;
}

int32 UWayfareSubsystem::AddObstacle(FVector Center, FVector Extent, double Yaw)
{
    if (!Navigation->RequireMap()) return 0;
    const FRotator Rotation(0, Yaw, 0);
    const auto Corner = [&](double X, double Y) {
        return WayfareConvert::ToPoint(Center + Rotation.RotateVector(FVector(X * Extent.X, Y * Extent.Y, -Extent.Z)));
    };
    const auto Added = Navigation->Map.add_obstacle({Corner(-1, -1), Corner(1, -1), Corner(1, 1), Corner(-1, 1)},
                                                    Navigation->BakedRadius, 2 * Extent.Z);
    if (!Navigation->Succeeded(Added)) return 0;
    Navigation->Obstacles.Add(++Navigation->LastObstacle, Added.value());
    return Navigation->LastObstacle;
}

bool UWayfareSubsystem::RemoveObstacle(int32 Obstacle)
{
    uint64 Id = 0;
    if (!Navigation->Obstacles.RemoveAndCopyValue(Obstacle, Id))
    {
        return Navigation->Fail(
            FString::Printf(TEXT("this navmesh has no obstacle %d; give an id from AddObstacle"), Obstacle));
    }
    return Navigation->Succeeded(Navigation->Map.remove_obstacle(Id));
}

bool UWayfareSubsystem::AddLink(const FString& Id, FVector From, FVector To, bool bBothWays, double Cost,
                                const FString& LinkClass)
{
    using namespace WayfareConvert;
    const std::string Name = ToUtf8(Id);
    const std::string Letter = ToUtf8(LinkClass);
    const wayfare::LinkData Data{Name.empty() ? nullptr : Name.c_str(), Letter.empty() ? nullptr : Letter.c_str(),
                                 bBothWays};
    return Navigation->RequireMap() &&
           Navigation->Succeeded(
               Navigation->Map.link(ToPoint(From), ToPoint(To), Cost == 0 ? FVector::Dist(From, To) : Cost, Data));
}

bool UWayfareSubsystem::RemoveLink(const FString& Id)
{
    return Navigation->RequireMap() &&
           Navigation->Succeeded(Navigation->Map.remove_link(WayfareConvert::ToUtf8(Id).c_str()));
}

void UWayfareSubsystem::DrawNavMesh(float Seconds)
{
    if (!Navigation->RequireMap()) return;
    const auto Mesh = Navigation->Map.polygons();
    if (!Navigation->Succeeded(Mesh)) return;
    size_t First = 0;
    for (size_t Polygon = 0; Polygon < Mesh->sizes.size(); First += Mesh->sizes[Polygon++])
    {
        for (size_t Side = 0; Side < Mesh->sizes[Polygon]; ++Side)
        {
            // Of the two polygons that share an edge, the later one draws it.
            const int32 Neighbour = Mesh->neighbours[First + Side];
            if (Neighbour > static_cast<int32>(Polygon)) continue;
            DrawAboveGround(GetWorld(), WayfareConvert::ToVector(Mesh->vertices[First + Side]),
                            WayfareConvert::ToVector(Mesh->vertices[First + (Side + 1) % Mesh->sizes[Polygon]]),
                            Neighbour < 0 ? FColor::Cyan : FColor::Blue, Seconds);
        }
    }
}

void UWayfareSubsystem::DrawPath(const TArray<FVector>& Path, float Seconds)
{
    for (int32 Index = 1; Index < Path.Num(); ++Index)
        DrawAboveGround(GetWorld(), Path[Index - 1], Path[Index], FColor::Yellow, Seconds);
}
