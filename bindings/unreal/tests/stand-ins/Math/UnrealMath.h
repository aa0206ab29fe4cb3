// Vectors, rotations and boxes. X is forward, Y is right and Z is up. A positive yaw turns X toward Y.

#pragma once

#include <cmath>

#include "Misc/CoreDefines.h"

struct FMath
{
    template <class T> static T Max(T A, T B) { return A < B ? B : A; }
    template <class T> static T Min(T A, T B) { return A < B ? A : B; }
    template <class T> static T Clamp(T Value, T Low, T High) { return Max(Low, Min(Value, High)); }
    static double Sin(double Radians) { return std::sin(Radians); }
    static double Cos(double Radians) { return std::cos(Radians); }
    static double DegreesToRadians(double Degrees) { return Degrees * UE_DOUBLE_PI / 180; }
    static int32 CeilToInt32(double Value) { return static_cast<int32>(std::ceil(Value)); }
    static bool IsNaN(double Value) { return std::isnan(Value); }
};

struct FRotator;

struct FVector3f
{
    float X, Y, Z;
};

struct FVector
{
    double X, Y, Z;
    static const FVector ZeroVector;

    FVector() = default;
    FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}
    explicit FVector(const FVector3f& Other) : X(Other.X), Y(Other.Y), Z(Other.Z) {}

    double operator[](int32 Axis) const { return Axis == 0 ? X : Axis == 1 ? Y : Z; }
    FVector operator+(const FVector& V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
    FVector operator-(const FVector& V) const { return {X - V.X, Y - V.Y, Z - V.Z}; }
    FVector operator*(const FVector& V) const { return {X * V.X, Y * V.Y, Z * V.Z}; }
    FVector operator*(double Scale) const { return {X * Scale, Y * Scale, Z * Scale}; }
    FVector operator+=(const FVector& V) { return *this = *this + V; }
    double Size() const { return std::sqrt(DotProduct(*this, *this)); }
    double Size2D() const { return std::hypot(X, Y); }
    bool IsNearlyZero() const { return std::abs(X) <= 1e-4 && std::abs(Y) <= 1e-4 && std::abs(Z) <= 1e-4; }
    FVector GetAbs() const { return {std::abs(X), std::abs(Y), std::abs(Z)}; }
    FVector GetSafeNormal() const { return Size() < 1e-4 ? FVector(0, 0, 0) : *this * (1 / Size()); }
    FVector GetClampedToMaxSize(double Most) const { return Size() > Most ? *this * (Most / Size()) : *this; }
    FRotator Rotation() const;
    static double Dist(const FVector& A, const FVector& B) { return (A - B).Size(); }
    static double DotProduct(const FVector& A, const FVector& B) { return A.X * B.X + A.Y * B.Y + A.Z * B.Z; }
    static FVector CrossProduct(const FVector& A, const FVector& B)
    {
        return {A.Y * B.Z - A.Z * B.Y, A.Z * B.X - A.X * B.Z, A.X * B.Y - A.Y * B.X};
    }
};
inline const FVector FVector::ZeroVector(0, 0, 0);

struct FQuat
{
    FVector Axis{0, 0, 0};
    double W = 1;

    FQuat() = default;
    FQuat(const FVector& Around, double Radians) : Axis(Around * std::sin(Radians / 2)), W(std::cos(Radians / 2)) {}
    FQuat operator*(const FQuat& First) const
    {
        FQuat Both;
        Both.Axis = First.Axis * W + Axis * First.W + FVector::CrossProduct(Axis, First.Axis);
        Both.W = W * First.W - FVector::DotProduct(Axis, First.Axis);
        return Both;
    }
    FVector RotateVector(const FVector& V) const
    {
        const FVector Twice = FVector::CrossProduct(Axis, V) * 2;
        return V + Twice * W + FVector::CrossProduct(Axis, Twice);
    }
};

struct FRotator
{
    double Pitch, Yaw, Roll;

    FRotator(double InPitch, double InYaw, double InRoll) : Pitch(InPitch), Yaw(InYaw), Roll(InRoll) {}
    FQuat Quaternion() const
    {
        const auto Turn = [](const FVector& Around, double Degrees) { return FQuat(Around, FMath::DegreesToRadians(Degrees)); };
        return Turn({0, 0, 1}, Yaw) * Turn({0, -1, 0}, Pitch) * Turn({-1, 0, 0}, Roll);
    }
    FVector RotateVector(const FVector& V) const { return Quaternion().RotateVector(V); }
};

inline FRotator FVector::Rotation() const
{
    return {std::atan2(Z, Size2D()) * 180 / UE_DOUBLE_PI, std::atan2(Y, X) * 180 / UE_DOUBLE_PI, 0};
}

// It scales, then rotates, then moves. A * B applies A first.
class FTransform
{
public:
    static const FTransform Identity;

    FTransform() = default;
    explicit FTransform(const FVector& Location) : Translation(Location) {}
    FTransform(const FQuat& Turn, const FVector& Location, const FVector& Scale = {1, 1, 1})
        : Rotation(Turn), Translation(Location), Scale3D(Scale) {}

    FQuat GetRotation() const { return Rotation; }
    FVector GetTranslation() const { return Translation; }
    FVector GetScale3D() const { return Scale3D; }
    double GetDeterminant() const { return Scale3D.X * Scale3D.Y * Scale3D.Z; }
    FVector TransformPosition(const FVector& V) const { return Rotation.RotateVector(V * Scale3D) + Translation; }
    FTransform operator*(const FTransform& Then) const
    {
        return {Then.Rotation * Rotation, Then.TransformPosition(Translation), Scale3D * Then.Scale3D};
    }

private:
    FQuat Rotation;
    FVector Translation{0, 0, 0}, Scale3D{1, 1, 1};
};
inline const FTransform FTransform::Identity;

struct FBox
{
    FVector Min{0, 0, 0}, Max{0, 0, 0};
    uint8 IsValid = 0;

    explicit FBox(EForceInit) {}
    FBox(const FVector& InMin, const FVector& InMax) : Min(InMin), Max(InMax), IsValid(1) {}
    bool IsInsideXY(const FVector& V) const { return V.X > Min.X && V.X < Max.X && V.Y > Min.Y && V.Y < Max.Y; }
    bool Intersect(const FBox& Other) const
    {
        for (const int32 Axis : {0, 1, 2})
        {
            if (Min[Axis] > Other.Max[Axis] || Other.Min[Axis] > Max[Axis]) return false;
        }
        return true;
    }
};

struct FBoxSphereBounds
{
    FVector Origin{0, 0, 0}, BoxExtent{0, 0, 0};

    FBox GetBox() const { return {Origin - BoxExtent, Origin + BoxExtent}; }
};

struct FColor
{
    uint8 R, G, B;
    static const FColor Blue, Cyan, Yellow;
};
inline const FColor FColor::Blue{0, 0, 255}, FColor::Cyan{0, 255, 255}, FColor::Yellow{255, 255, 0};
