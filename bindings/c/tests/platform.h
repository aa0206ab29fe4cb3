// What the tests need from the operating system.

#pragma once

#include <cstddef>

#ifdef _WIN32

#include <windows.h>
// It needs the header above.
#include <tlhelp32.h>

// MinGW cannot make a symbolic link, and Windows allows that only to some users.
constexpr bool has_symlinks = false;

inline void set_variable(const char* name, const char* value) { SetEnvironmentVariableA(name, value); }

inline std::ptrdiff_t thread_count() {
    const HANDLE threads = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 thread{};
    thread.dwSize = sizeof thread;
    std::ptrdiff_t count = 0;
    for (BOOL more = Thread32First(threads, &thread); more; more = Thread32Next(threads, &thread)) {
        if (thread.th32OwnerProcessID == GetCurrentProcessId()) count++;
    }
    CloseHandle(threads);
    return count;
}

#else

#include <cstdlib>
#include <filesystem>

constexpr bool has_symlinks = true;

inline void set_variable(const char* name, const char* value) { setenv(name, value, 1); }

inline std::ptrdiff_t thread_count() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

#endif
