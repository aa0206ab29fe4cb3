#include "WayfareCollision.h"

#include "CollisionQueryParams.h"
#include "Components/InstancedStaticMeshComponent.h"
#include "Components/PrimitiveComponent.h"
#include "Engine/HitResult.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "GameFramework/Actor.h"
#include "Interface_CollisionDataProviderCore.h"
#include "Interfaces/Interface_CollisionDataProvider.h"
#include "PhysicsEngine/BodySetup.h"

namespace
{
bool IsGround(const UPrimitiveComponent& Component)
{
    return Component.IsRegistered() && Component.Mobility != EComponentMobility::Movable &&
           Component.CanEverAffectNavigation() && Component.IsQueryCollisionEnabled() &&
           Component.GetCollisionResponseToChannel(ECC_Pawn) == ECR_Block;
}

/** Keeps the part of a convex polygon where Sign * (Point[Axis] - Limit) is at most 0. */
TArray<FVector> ClipPolygon(const TArray<FVector>& Polygon, int32 Axis, double Sign, double Limit)
{
    TArray<FVector> Kept;
    for (int32 Index = 0; Index < Polygon.Num(); ++Index)
    {
        const FVector& From = Polygon[Index];
        const FVector& To = Polygon[(Index + 1) % Polygon.Num()];
        const double FromBeyond = Sign * (From[Axis] - Limit);
        const double ToBeyond = Sign * (To[Axis] - Limit);
        if (FromBeyond <= 0) Kept.Add(From);
        if (FromBeyond * ToBeyond < 0) Kept.Add(From + (To - From) * (FromBeyond / (FromBeyond - ToBeyond)));
    }
    return Kept;
}

/** Adds two triangles for each side of the band between two rings of vertices. */
void AddBand(TArray<int32>& Indices, int32 LowerRing, int32 Sides)
{
    for (int32 Side = 0; Side < Sides; ++Side)
    {
        const int32 A = LowerRing + Side;
        const int32 B = LowerRing + (Side + 1) % Sides;
        Indices.Append({A, B, B + Sides, A, B + Sides, A + Sides});
    }
}

/** Adds the triangles that close a ring of vertices. */
void AddCap(TArray<int32>& Indices, int32 Ring, int32 Sides)
{
    for (int32 Side = 2; Side < Sides; ++Side) Indices.Append({Ring, Ring + Side - 1, Ring + Side});
}

/** The triangles of a closed shape that is a stack of rings. */
TArray<int32> StackOfRings(int32 Rings, int32 Sides)
{
    TArray<int32> Indices;
    AddCap(Indices, 0, Sides);
    for (int32 Ring = 0; Ring + 1 < Rings; ++Ring) AddBand(Indices, Ring * Sides, Sides);
    AddCap(Indices, (Rings - 1) * Sides, Sides);
    return Indices;
}
}

void FWayfareCollision::AddWorld(UWorld& World)
{
    for (TActorIterator<AActor> Actor(&World); Actor; ++Actor)
    {
        TArray<UPrimitiveComponent*> Components;
        Actor->GetComponents(Components);
        for (UPrimitiveComponent* Component : Components)
        {
            if (IsGround(*Component) && (!Box.IsValid || Box.Intersect(Component->Bounds.GetBox())))
                AddComponent(*Component);
        }
    }
}

void FWayfareCollision::AddComponent(UPrimitiveComponent& Component)
{
    UBodySetup* Body = Component.GetBodySetup();
    if (Body == nullptr)
    {
        AddHeightField(Component);
    }
    else if (const UInstancedStaticMeshComponent* Instances = Cast<UInstancedStaticMeshComponent>(&Component))
    {
        for (int32 Index = 0; Index < Instances->GetInstanceCount(); ++Index)
        {
            FTransform ToWorld;
            if (Instances->GetInstanceTransform(Index, ToWorld, /*bWorldSpace=*/true)) AddBody(*Body, ToWorld);
        }
    }
    else
    {
        AddBody(*Body, Component.GetComponentTransform());
    }
}

void FWayfareCollision::AddBody(UBodySetup& Body, const FTransform& ToWorld)
{
    // Pawns collide with the simple shapes, unless the mesh uses its triangles in their place.
    if (Body.GetCollisionTraceFlag() == CTF_UseComplexAsSimple)
    {
        AddTriangleMesh(Body, ToWorld);
        return;
    }

    // Boxes, spheres and capsules keep their kind of shape under any scale.
    const FVector Scale = ToWorld.GetScale3D();
    const FTransform Unscaled(ToWorld.GetRotation(), ToWorld.GetTranslation());
    for (const FKBoxElem& Element : Body.AggGeom.BoxElems)
    {
        const FKBoxElem Scaled = Element.GetFinalScaled(Scale, FTransform::Identity);
        AddBox(FVector(Scaled.X, Scaled.Y, Scaled.Z), Scaled.GetTransform() * Unscaled);
    }
    for (const FKSphereElem& Element : Body.AggGeom.SphereElems)
    {
        const FKSphereElem Scaled = Element.GetFinalScaled(Scale, FTransform::Identity);
        AddCapsule(Scaled.Radius, 0, Scaled.GetTransform() * Unscaled);
    }
    for (const FKSphylElem& Element : Body.AggGeom.SphylElems)
    {
        const FKSphylElem Scaled = Element.GetFinalScaled(Scale, FTransform::Identity);
        AddCapsule(Scaled.Radius, Scaled.Length, Scaled.GetTransform() * Unscaled);
    }
    for (const FKConvexElem& Element : Body.AggGeom.ConvexElems)
    {
        TArray<FVector> Vertices = Element.VertexData;
        for (FVector& Vertex : Vertices) Vertex = Element.GetTransform().TransformPosition(Vertex);
        AddConvex(MoveTemp(Vertices), Element.IndexData.IsEmpty() ? Element.GetChaosConvexIndices() : Element.IndexData,
                  ToWorld);
    }
}

void FWayfareCollision::AddTriangleMesh(UBodySetup& Body, const FTransform& ToWorld)
{
    IInterface_CollisionDataProvider* Provider = Cast<IInterface_CollisionDataProvider>(Body.GetOuter());
    if (Provider == nullptr || !Provider->ContainsPhysicsTriMeshData(Body.bMeshCollideAll)) return;
    FTriMeshCollisionData Mesh;
    if (!Provider->GetPhysicsTriMeshData(&Mesh, Body.bMeshCollideAll))
    {
        UnreadableMesh = Body.GetOuter()->GetName();
        return;
    }

    // bFlipNormals marks the winding of Unreal's meshes, which is the reverse of ours. A mirror reverses it again.
    const bool bReversed = (Mesh.bFlipNormals != 0) != (ToWorld.GetDeterminant() < 0);
    for (const FTriIndices& Triangle : Mesh.Indices)
    {
        const FVector A = ToWorld.TransformPosition(FVector(Mesh.Vertices[Triangle.v0]));
        const FVector B = ToWorld.TransformPosition(FVector(Mesh.Vertices[Triangle.v1]));
        const FVector C = ToWorld.TransformPosition(FVector(Mesh.Vertices[Triangle.v2]));
        if (!bReversed || Body.bDoubleSidedGeometry) AddTriangle(A, B, C);
        if (bReversed || Body.bDoubleSidedGeometry) AddTriangle(A, C, B);
    }
}

// A landscape has no shapes or triangles to read in a packaged game, so its height is measured with traces.
void FWayfareCollision::AddHeightField(UPrimitiveComponent& Component)
{
    const FBox Area = Component.Bounds.GetBox();
    const FVector Size = Area.Max - Area.Min;
    const int32 Columns = FMath::CeilToInt32(Size.X / LandscapeSpacing);
    const int32 Rows = FMath::CeilToInt32(Size.Y / LandscapeSpacing);
    if (Columns == 0 || Rows == 0) return;

    const FCollisionQueryParams Params;
    TArray<TOptional<FVector>> Ground;
    for (int32 Row = 0; Row <= Rows; ++Row)
    {
        for (int32 Column = 0; Column <= Columns; ++Column)
        {
            const FVector At = Area.Min + FVector(Size.X * Column / Columns, Size.Y * Row / Rows, 0);
            // A trace along the very edge could miss.
            const double X = FMath::Clamp(At.X, Area.Min.X + 0.1, Area.Max.X - 0.1);
            const double Y = FMath::Clamp(At.Y, Area.Min.Y + 0.1, Area.Max.Y - 0.1);
            FHitResult Hit;
            const bool bHit =
                Component.LineTraceComponent(Hit, FVector(X, Y, Area.Max.Z + 1), FVector(X, Y, Area.Min.Z - 1), Params);
            Ground.Add(bHit ? TOptional<FVector>(FVector(At.X, At.Y, Hit.ImpactPoint.Z)) : TOptional<FVector>());
        }
    }

    const auto AddIfHit = [this, &Ground](int32 A, int32 B, int32 C) {
        if (Ground[A].IsSet() && Ground[B].IsSet() && Ground[C].IsSet())
        {
            AddTriangle(Ground[A].GetValue(), Ground[B].GetValue(), Ground[C].GetValue());
        }
    };
    for (int32 Row = 0; Row < Rows; ++Row)
    {
        for (int32 Column = 0; Column < Columns; ++Column)
        {
            const int32 First = Row * (Columns + 1) + Column;
            const int32 Above = First + Columns + 1;
            AddIfHit(First, First + 1, Above + 1);
            AddIfHit(First, Above + 1, Above);
        }
    }
}

void FWayfareCollision::AddBox(const FVector& Size, const FTransform& ToWorld)
{
    const FVector Half = Size * 0.5;
    TArray<FVector> Vertices;
    for (const double Z : {-Half.Z, Half.Z})
    {
        Vertices.Append({FVector(-Half.X, -Half.Y, Z), FVector(Half.X, -Half.Y, Z), FVector(Half.X, Half.Y, Z),
                         FVector(-Half.X, Half.Y, Z)});
    }
    AddConvex(MoveTemp(Vertices), StackOfRings(2, 4), ToWorld);
}

void FWayfareCollision::AddCapsule(double Radius, double Length, const FTransform& ToWorld)
{
    constexpr int32 Sides = 12;
    // The sides of the widest rings touch the capsule, so that no path cuts into it.
    const double Outer = Radius / FMath::Cos(UE_DOUBLE_PI / Sides);
    TArray<FVector> Vertices;
    const auto AddRing = [&](double Latitude, double Shift) {
        const double Up = FMath::DegreesToRadians(Latitude);
        for (int32 Side = 0; Side < Sides; ++Side)
        {
            const double Around = 2 * UE_DOUBLE_PI * Side / Sides;
            const double Reach = Outer * FMath::Cos(Up);
            Vertices.Add(
                FVector(Reach * FMath::Cos(Around), Reach * FMath::Sin(Around), Radius * FMath::Sin(Up) + Shift));
        }
    };
    for (const double Latitude : {-80.0, -55.0, -30.0, 0.0}) AddRing(Latitude, -Length / 2);
    if (Length > 0) AddRing(0, Length / 2);
    for (const double Latitude : {30.0, 55.0, 80.0}) AddRing(Latitude, Length / 2);
    const TArray<int32> Indices = StackOfRings(Vertices.Num() / Sides, Sides);
    AddConvex(MoveTemp(Vertices), Indices, ToWorld);
}

// Each triangle is turned to face away from the shape's middle, so the winding of the indices does not matter.
void FWayfareCollision::AddConvex(TArray<FVector> Vertices, const TArray<int32>& Indices, const FTransform& ToWorld)
{
    FVector Middle = FVector::ZeroVector;
    for (FVector& Vertex : Vertices)
    {
        Vertex = ToWorld.TransformPosition(Vertex);
        Middle += Vertex * (1.0 / Vertices.Num());
    }
    for (int32 Index = 0; Index + 2 < Indices.Num(); Index += 3)
    {
        const FVector& A = Vertices[Indices[Index]];
        const FVector& B = Vertices[Indices[Index + 1]];
        const FVector& C = Vertices[Indices[Index + 2]];
        const double Outward = FVector::DotProduct(FVector::CrossProduct(B - A, C - A).GetSafeNormal(), A - Middle);
        // A shape with no thickness, such as a plane's box, gets both sides.
        if (Outward > -0.001) AddTriangle(A, B, C);
        if (Outward < 0.001) AddTriangle(A, C, B);
    }
}

void FWayfareCollision::AddTriangle(const FVector& A, const FVector& B, const FVector& C)
{
    if (!Box.IsValid || (Box.IsInsideXY(A) && Box.IsInsideXY(B) && Box.IsInsideXY(C)))
    {
        Corners.Append({A, B, C});
        return;
    }
    TArray<FVector> Polygon = {A, B, C};
    for (const int32 Axis : {0, 1})
    {
        Polygon = ClipPolygon(ClipPolygon(Polygon, Axis, -1, Box.Min[Axis]), Axis, 1, Box.Max[Axis]);
    }
    for (int32 Index = 2; Index < Polygon.Num(); ++Index)
        Corners.Append({Polygon[0], Polygon[Index - 1], Polygon[Index]});
}
