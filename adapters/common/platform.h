// All that the adapters ask of the operating system.
#ifndef LIMBER_ADAPTERS_PLATFORM_H
#define LIMBER_ADAPTERS_PLATFORM_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void (*any_function)(void);

enum { PATH_SIZE = 1024 }; // Paths are UTF-8.

#ifdef _WIN32

#include <windows.h>

#define OPENXR_LOADER "openxr_loader.dll"
#define OPENVR_LIBRARY "openvr_api.dll"
#define OPENVR_TABLE_CALL __stdcall

// Within SteamVR's folder.
#ifdef _WIN64
#define STEAMVR_LIBRARY "\\bin\\win64\\" OPENVR_LIBRARY
#else
#define STEAMVR_LIBRARY "\\bin\\win32\\" OPENVR_LIBRARY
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

static inline bool widen(const char *text, wchar_t wide[PATH_SIZE]) {
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, PATH_SIZE) > 0;
}

static inline bool narrow(const wchar_t *wide, char text[PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, PATH_SIZE, NULL, NULL) > 0;
}

// An environment variable's value, followed by `rest`. False if the variable is not set.
static inline bool path_under(const char *variable, const char *rest, char path[PATH_SIZE]) {
    wchar_t name[PATH_SIZE], value[PATH_SIZE];
    char folder[PATH_SIZE];
    DWORD length = widen(variable, name) ? GetEnvironmentVariableW(name, value, PATH_SIZE) : 0;
    return length > 0 && length < PATH_SIZE && narrow(value, folder) &&
           snprintf(path, PATH_SIZE, "%s%s", folder, rest) < PATH_SIZE;
}

// The file in which SteamVR says where it is installed.
static inline bool find_openvr_paths(char path[PATH_SIZE]) {
    return path_under("LOCALAPPDATA", "\\openvr\\openvrpaths.vrpath", path);
}

static inline FILE *open_file(const char *path, const char *mode) {
    wchar_t wide[PATH_SIZE], wide_mode[PATH_SIZE];
    return widen(path, wide) && widen(mode, wide_mode) ? _wfopen(wide, wide_mode) : NULL;
}

// A new folder among the user's temporary files. `owner` tells it from others of this process.
static inline bool make_temporary_folder(const void *owner, char path[PATH_SIZE]) {
    char name[64];
    wchar_t wide[PATH_SIZE];
    (void)snprintf(name, sizeof name, "\\limber-%lu-%p", GetCurrentProcessId(), owner);
    return path_under("TEMP", name, path) && widen(path, wide) &&
           (CreateDirectoryW(wide, NULL) || GetLastError() == ERROR_ALREADY_EXISTS);
}

// A file, or an empty folder.
static inline void remove_path(const char *path) {
    wchar_t wide[PATH_SIZE];
    if (widen(path, wide) && !DeleteFileW(wide))
        RemoveDirectoryW(wide);
}

static inline void *open_library(const char *path) {
    wchar_t wide[PATH_SIZE];
    return widen(path, wide) ? LoadLibraryW(wide) : NULL;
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
#include <unistd.h>

#define OPENXR_LOADER "libopenxr_loader.so.1"
#define OPENVR_LIBRARY "libopenvr_api.so"
#define OPENVR_TABLE_CALL

#define STEAMVR_LIBRARY "/bin/linux64/" OPENVR_LIBRARY

#define CLOCK_EXTENSION "XR_KHR_convert_timespec_time"
#define CLOCK_CONVERTER "xrConvertTimespecTimeToTimeKHR"
typedef struct timespec clock_reading;

static inline clock_reading read_clock(void) {
    clock_reading reading;
    clock_gettime(CLOCK_MONOTONIC, &reading);
    return reading;
}

static inline bool path_under(const char *variable, const char *rest, char path[PATH_SIZE]) {
    const char *folder = getenv(variable);
    return folder && *folder && snprintf(path, PATH_SIZE, "%s%s", folder, rest) < PATH_SIZE;
}

static inline bool find_openvr_paths(char path[PATH_SIZE]) {
    return path_under("XDG_CONFIG_HOME", "/openvr/openvrpaths.vrpath", path) ||
           path_under("HOME", "/.config/openvr/openvrpaths.vrpath", path);
}

static inline FILE *open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

static inline bool make_temporary_folder(const void *owner, char path[PATH_SIZE]) {
    (void)owner;
    if (!path_under("TMPDIR", "/limber-XXXXXX", path))
        (void)snprintf(path, PATH_SIZE, "/tmp/limber-XXXXXX");
    return mkdtemp(path) != NULL;
}

static inline void remove_path(const char *path) {
    (void)remove(path);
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
