// All that the adapters ask of the operating system.
#ifndef LIMBER_ADAPTERS_PLATFORM_H
#define LIMBER_ADAPTERS_PLATFORM_H

#include <string.h>

typedef void (*any_function)(void);

#ifdef _WIN32

#include <windows.h>

#define OPENXR_LOADER "openxr_loader.dll"
#define OPENVR_LIBRARY "openvr_api.dll"
#define OPENVR_TABLE_CALL __stdcall

// Steam's usual folder is under the one that this environment variable names.
#define STEAM_VARIABLE "ProgramFiles(x86)"
#ifdef _WIN64
#define STEAMVR_LIBRARY "\\Steam\\steamapps\\common\\SteamVR\\bin\\win64\\" OPENVR_LIBRARY
#else
#define STEAMVR_LIBRARY "\\Steam\\steamapps\\common\\SteamVR\\bin\\win32\\" OPENVR_LIBRARY
#endif

// The clock that an OpenXR runtime can convert to its own.
#define CLOCK_EXTENSION "XR_KHR_win32_convert_performance_counter_time"
#define CLOCK_CONVERTER "xrConvertWin32PerformanceCounterToTimeKHR"
typedef LARGE_INTEGER clock_reading;

static inline clock_reading read_clock(void) {
    clock_reading reading;
    QueryPerformanceCounter(&reading);
    return reading;
}

static inline void *open_library(const char *path) {
    wchar_t wide[1024];
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 1024) ? LoadLibraryW(wide) : NULL;
}

static inline any_function find_function(void *library, const char *name) {
    return (any_function)GetProcAddress(library, name);
}

static inline void close_library(void *library) {
    if (library)
        FreeLibrary(library);
}

#else

#include <dlfcn.h>
#include <time.h>

#define OPENXR_LOADER "libopenxr_loader.so.1"
#define OPENVR_LIBRARY "libopenvr_api.so"
#define OPENVR_TABLE_CALL

#define STEAM_VARIABLE "HOME"
#define STEAMVR_LIBRARY "/.steam/steam/steamapps/common/SteamVR/bin/linux64/" OPENVR_LIBRARY

#define CLOCK_EXTENSION "XR_KHR_convert_timespec_time"
#define CLOCK_CONVERTER "xrConvertTimespecTimeToTimeKHR"
typedef struct timespec clock_reading;

static inline clock_reading read_clock(void) {
    clock_reading reading;
    clock_gettime(CLOCK_MONOTONIC, &reading);
    return reading;
}

static inline void *open_library(const char *path) {
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

static inline any_function find_function(void *library, const char *name) {
    void *symbol = dlsym(library, name);
    any_function function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

static inline void close_library(void *library) {
    if (library)
        dlclose(library);
}

#endif

#endif
