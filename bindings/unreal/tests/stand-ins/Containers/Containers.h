// TArray, TMap, TOptional and FString. As in Unreal, they have no data() or size(), and check their indices.

#pragma once

#include <algorithm>
#include <codecvt>
#include <locale>
#include <optional>
#include <string>
#include <vector>

#include "Misc/CoreDefines.h"

template <class T>
class TArray
{
public:
    TArray() = default;
    TArray(std::initializer_list<T> List) : Items(List) {}
    TArray(const T* First, int32 Count) : Items(First, First + Count) {}

    int32 Num() const { return static_cast<int32>(Items.size()); }
    bool IsEmpty() const { return Items.empty(); }
    T* GetData() { return Items.data(); }
    const T* GetData() const { return Items.data(); }
    T& operator[](int32 Index) { return check(Index >= 0 && Index < Num()), Items[Index]; }
    const T& operator[](int32 Index) const { return check(Index >= 0 && Index < Num()), Items[Index]; }
    const T& Last() const { return (*this)[Num() - 1]; }

    int32 Add(const T& Item) { return Items.push_back(Item), Num() - 1; }
    void Append(std::initializer_list<T> List) { Items.insert(Items.end(), List); }
    void Reserve(int32 Count) { Items.reserve(Count); }
    void Reset() { Items.clear(); }
    void Swap(int32 A, int32 B) { std::swap((*this)[A], (*this)[B]); }
    void RemoveAt(int32 Index) { Items.erase(Items.begin() + Index); }
    int32 Remove(const T& Item) { return RemoveAll([&](const T& Other) { return Other == Item; }); }
    template <class Predicate>
    int32 RemoveAll(const Predicate& Test)
    {
        const int32 Before = Num();
        Items.erase(std::remove_if(Items.begin(), Items.end(), Test), Items.end());
        return Before - Num();
    }

    auto begin() { return Items.begin(); }
    auto end() { return Items.end(); }
    auto begin() const { return Items.begin(); }
    auto end() const { return Items.end(); }

private:
    std::vector<T> Items;
};

template <class K, class V>
struct TPair
{
    K Key;
    V Value;
};

template <class K, class V>
class TMap
{
public:
    bool IsEmpty() const { return Pairs.IsEmpty(); }
    void Reset() { Pairs.Reset(); }
    void Add(const K& Key, const V& Value) { Remove(Key), Pairs.Add({Key, Value}); }
    int32 Remove(const K& Key) { return Pairs.RemoveAll([&](const TPair<K, V>& Pair) { return Pair.Key == Key; }); }
    const V* Find(const K& Key) const
    {
        const auto Found = std::find_if(begin(), end(), [&](const TPair<K, V>& Pair) { return Pair.Key == Key; });
        return Found == end() ? nullptr : &Found->Value;
    }
    V FindRef(const K& Key) const { return Find(Key) ? *Find(Key) : V(); }
    bool RemoveAndCopyValue(const K& Key, V& Value) { return Find(Key) && (Value = *Find(Key), Remove(Key) > 0); }
    void GenerateKeyArray(TArray<K>& Keys) const
    {
        Keys.Reset();
        for (const TPair<K, V>& Pair : Pairs) Keys.Add(Pair.Key);
    }
    auto begin() const { return Pairs.begin(); }
    auto end() const { return Pairs.end(); }

private:
    TArray<TPair<K, V>> Pairs;
};

template <class T>
class TOptional
{
public:
    TOptional() = default;
    TOptional(const T& Value) : Item(Value) {}
    bool IsSet() const { return Item.has_value(); }
    const T& GetValue() const { return check(IsSet()), *Item; }
    const T& Get(const T& Default) const { return IsSet() ? *Item : Default; }
    void Reset() { Item.reset(); }

private:
    std::optional<T> Item;
};

// As in Unreal, the result of these macros lasts only until the end of the statement.
using FUtf8Converter = std::wstring_convert<std::codecvt_utf8_utf16<TCHAR>, TCHAR>;
#define UTF8_TO_TCHAR(Text) FUtf8Converter().from_bytes(Text).c_str()
#define TCHAR_TO_UTF8(Text) FUtf8Converter().to_bytes(Text).c_str()

class FString
{
public:
    FString() = default;
    FString(const TCHAR* Text) : Characters(Text) {}
    const TCHAR* operator*() const { return Characters.c_str(); }
    bool operator==(const FString& Other) const { return Characters == Other.Characters; }
    FString& operator+=(const FString& Other) { return Characters += Other.Characters, *this; }
    bool IsEmpty() const { return Characters.empty(); }
    bool Contains(const TCHAR* Part) const { return Characters.find(Part) != Characters.npos; }
    bool EndsWith(const FString& End) const
    {
        const size_t Length = End.Characters.size();
        return Length <= Characters.size() && Characters.substr(Characters.size() - Length) == End.Characters;
    }

    // The format must be a literal, and each argument must suit its specifier.
    template <size_t Length, class... Arguments>
    static FString Printf(const TCHAR (&Format)[Length], Arguments... Values)
    {
        FString Result(Format);
        size_t From = 0;
        (Result.Fill(From, Values), ...);
        return Result;
    }

private:
    void Fill(size_t& From, int32 Value) { Fill(From, 'd', UTF8_TO_TCHAR(std::to_string(Value))); }
    void Fill(size_t& From, double Value) { Fill(From, 'f', UTF8_TO_TCHAR(std::to_string(Value))); }
    void Fill(size_t& From, const TCHAR* Value) { Fill(From, 's', Value); }
    void Fill(size_t& From, TCHAR Specifier, const std::u16string& Value)
    {
        From = Characters.find('%', From);
        check(From != Characters.npos && Characters[From + 1] == Specifier);
        Characters.replace(From, 2, Value);
        From += Value.size();
    }

    std::u16string Characters;
};
