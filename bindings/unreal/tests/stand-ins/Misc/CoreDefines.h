// Unreal's basic types, and the macros that could collide with a library's names.

#pragma once

#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <utility>

using uint8 = unsigned char;
using int32 = int;
using uint32 = unsigned int;
using int64 = long long;
using uint64 = unsigned long long;
using TCHAR = char16_t;

#define TEXT(Literal) u"" Literal
#define check(Condition) ((Condition) ? void() : (std::fprintf(stderr, "check failed: %s\n", #Condition), std::abort()))
#define verify(Condition) check(Condition)
#define ensure(Condition) (Condition)
#define PI (3.1415926535897932f)
#define UE_DOUBLE_PI (3.141592653589793238)
#define WITH_EDITORONLY_DATA 1
#define WAYFARE_API
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END

enum EForceInit { ForceInit };

template <class T>
std::remove_reference_t<T>&& MoveTemp(T&& Value)
{
    static_assert(std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>);
    return static_cast<std::remove_reference_t<T>&&>(Value);
}
