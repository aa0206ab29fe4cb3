cmake_minimum_required(VERSION 3.21)
project(wayfare VERSION 0.1.0 LANGUAGES C)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(WAYFARE_LIBRARY "" CACHE FILEPATH "A static library that is already built. Without one, cargo builds it.")
set(archive "${CMAKE_STATIC_LIBRARY_PREFIX}wayfare_c${CMAKE_STATIC_LIBRARY_SUFFIX}")

# What Rust's standard library needs.
if(WIN32)
    set(system_libraries ws2_32 userenv ntdll advapi32 bcrypt)
elseif(APPLE OR ANDROID)
    set(system_libraries m)
else()
    set(system_libraries m pthread dl)
endif()

add_library(wayfare INTERFACE)
add_library(wayfare::wayfare ALIAS wayfare)
if(NOT WAYFARE_LIBRARY)
    set(WAYFARE_LIBRARY "${PROJECT_BINARY_DIR}/cargo/release/${archive}")
    find_program(CARGO cargo REQUIRED)
    add_custom_target(wayfare_cargo ALL
        COMMAND "${CARGO}" build --release --locked -p wayfare-c --target-dir "${PROJECT_BINARY_DIR}/cargo"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        BYPRODUCTS "${WAYFARE_LIBRARY}"
        USES_TERMINAL)
    add_dependencies(wayfare wayfare_cargo)
endif()
target_include_directories(wayfare INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(wayfare INTERFACE
    "$<BUILD_INTERFACE:${WAYFARE_LIBRARY}>"
    "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/${archive}>"
    ${system_libraries})

list(JOIN system_libraries " -l" system_flags)
file(RELATIVE_PATH up "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" "/")
configure_file(wayfare.pc.in wayfare.pc @ONLY)
write_basic_package_version_file(wayfare-config-version.cmake COMPATIBILITY AnyNewerVersion)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/wayfare")
install(TARGETS wayfare EXPORT wayfare)
install(EXPORT wayfare NAMESPACE wayfare:: FILE wayfare-config.cmake DESTINATION "${package}")
install(FILES "${PROJECT_BINARY_DIR}/wayfare-config-version.cmake" DESTINATION "${package}")
install(FILES "${PROJECT_BINARY_DIR}/wayfare.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${WAYFARE_LIBRARY}" TYPE LIB RENAME "${archive}")
install(DIRECTORY include/ TYPE INCLUDE)
