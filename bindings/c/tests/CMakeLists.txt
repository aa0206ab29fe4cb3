# A project of its own, which finds the installed package.
cmake_minimum_required(VERSION 3.21)
project(wayfare_tests LANGUAGES C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_package(wayfare 0.1 REQUIRED)
link_libraries(wayfare::wayfare)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")

add_executable(guards guards.c)
add_executable(features features.cpp)
add_executable(arrays arrays.cpp)
add_executable(levels levels.cpp)
add_executable(crowds crowds.cpp)
add_executable(fleets fleets.cpp)
add_executable(vehicles vehicles.cpp)
add_executable(routing routing.cpp)
add_executable(driver driver.cpp)
add_executable(bench EXCLUDE_FROM_ALL bench.c)
