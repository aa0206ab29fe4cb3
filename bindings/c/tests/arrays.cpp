// Tests that the C++ header takes the arrays that games have, whatever their type of byte, index and length.

#include <array>
#include <wayfare.hpp>

#include "expect.h"

using namespace wayfare;

namespace {

template <class Byte>
std::vector<Byte> as(std::string_view text) {
    std::vector<Byte> bytes(text.size());
    for (std::size_t at = 0; at < text.size(); at++) bytes[at] = static_cast<Byte>(text[at]);
    return bytes;
}

double cost(const Result<Map>& map) { return map->path({0, 0}, {2, 0})->cost; }

template <class Byte>
void every_call_for_bytes_takes() {
    const Map map = Map::read(".#.\n...").value();
    const auto file = as<Byte>(map.save().value());
    EXPECT(cost(Map::read(file)) == 4);
    EXPECT(cost(Map::read({file.data(), file.size()})) == 4);
    EXPECT(cost(Map::read({file.data(), static_cast<int>(file.size())})) == 4);
    EXPECT(cost(Map::from_chars(as<Byte>(".#...."), 3, 2)) == 4);
    EXPECT(cost(Map::from_walls(as<Byte>({"\0\1\0\0\0\0", 6}), 3, 2)) == 4);

    auto model = as<Byte>("v 0 2 0\nv 0 2 9\nv 9 2 9\nv 9 2 0\nf 1 2 3 4\n");
    EXPECT(Map::bake_bytes({model.data(), model.size()}, "floor.obj")->height({4, 2, 4}).value() == 2);

    Crowd crowd = map.crowd().value();
    EXPECT(crowd.add({0.5, 0.5}));
    const auto saved = as<Byte>(crowd.save().value());
    EXPECT(map.crowd({saved.data(), saved.size()})->count()->agents == 1);
}

void text_is_still_taken() {
    struct Name {
        operator std::string_view() const { return "..."; }
    };
    char longer[9] = "...";
    const char* pointer = longer;
    EXPECT(cost(Map::from_chars("...", 3, 1)) == 2 && cost(Map::from_chars(longer, 3, 1)) == 2);
    EXPECT(cost(Map::from_chars(pointer, 3, 1)) == 2 && cost(Map::from_chars({"...#", 3}, 3, 1)) == 2);
    EXPECT(cost(Map::read(std::string("..."))) == 2 && cost(Map::read(std::string_view("..."))) == 2);
    EXPECT(cost(Map::read(Name())) == 2 && !Map::read({}));
}

void indices_and_lengths_may_be_signed() {
    std::array<double, 12> corners{0, 0, 0, 0, 0, 4, 12, 0, 4, 12, 0, 0};
    std::vector<std::int32_t> halves{0, 1, 2, 0, 2, 3};
    int numbers = 12, indices = 6;
    EXPECT(Map::bake_triangles({corners, halves})->path({1, 0, 2}, {11, 0, 2})->cost == 10);
    const Map floor = Map::from_polygons(3, {corners.data(), numbers}, {halves.data(), indices}).value();
    EXPECT(floor.path({0, 0, 0}, {3, 0, 4})->cost == 5);
    EXPECT(Map::from_polygons(3, {corners.data(), corners.size()}, {halves.data(), halves.size()}));
    halves[5] = -1;
    EXPECT(Map::bake_triangles({corners, halves}).error().code == Code::BadInput);
}

// Items of another size or kind would be read as nonsense.
static_assert(!std::is_constructible_v<Bytes, std::vector<int>> && !std::is_constructible_v<Bytes, const int*, int>);
static_assert(!std::is_constructible_v<Span<std::uint32_t>, std::vector<std::int64_t>>);
static_assert(!std::is_constructible_v<Span<std::uint32_t>, std::vector<float>>);
static_assert(!std::is_constructible_v<Span<double>, const float*, int>);

}  // namespace

int main() {
    every_call_for_bytes_takes<char>();
    every_call_for_bytes_takes<std::uint8_t>();
    every_call_for_bytes_takes<std::int8_t>();
    every_call_for_bytes_takes<std::byte>();
    text_is_still_taken();
    indices_and_lengths_may_be_signed();
}
