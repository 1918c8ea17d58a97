// Shared types, errors, memory and preferences.
//
// Rules for the whole interface:
// - Space is OpenXR's: right-handed, Y up, -Z forward, metres, radians, seconds, quaternions xyzw. Text is UTF-8.
// - A function that can fail returns a status. Its `error`, which may be NULL, then names the cause. One with no
//   `error` fails only on a wrong count or index.
// - What `_create`, `_load` or `_open` makes is the caller's, and what `_get` gives is not. `_destroy` accepts NULL.
// - A struct that begins with `size` may grow at its end, and any other never changes. Start one with its `_init`
//   function or, if it has none, as zeros with `size` set to its sizeof. Set `size` too before Limber fills one, and
//   after copying one that Limber owns. In an array, the first element's `size` is the stride: see LIMBER_ELEMENT.
// - An enum's numbers are permanent. A later library may give a status, value or flag that this header lacks.
// - A callback that returns an int32_t gives 0 or, on failure, -1. One that returns a uint32_t gives how many it found.
#ifndef LIMBER_BASE_H
#define LIMBER_BASE_H

#include <stddef.h>
#include <stdint.h>

#define LIMBER_VERSION "1.0.0"

#ifdef __cplusplus
#define LIMBER_LINKAGE extern "C"
#else
#define LIMBER_LINKAGE
#endif

#if defined(LIMBER_EXPORTS) && defined(_WIN32)
#define LIMBER_API LIMBER_LINKAGE __declspec(dllexport)
#elif defined(LIMBER_EXPORTS)
#define LIMBER_API LIMBER_LINKAGE __attribute__((visibility("default")))
#else
#define LIMBER_API LIMBER_LINKAGE
#endif

// Points at an element of an array of sized structs that Limber owns, such as a recording's devices. A later library's
// may be longer than this header's, so `array[index]` is wrong. Arrays that are given to a callback are plain.
#define LIMBER_ELEMENT(type, array, index) ((const type *)((const char *)(array) + (size_t)(index) * (array)->size))

// The version of the library that is running, which may be newer than LIMBER_VERSION.
LIMBER_API const char *limber_version(void);

// ---- Geometry ----

typedef struct limber_vec3 {
    float x, y, z;
} limber_vec3;

typedef struct limber_quat {
    float x, y, z, w;
} limber_quat;

typedef struct limber_transform {
    limber_vec3 position;
    limber_quat rotation;
} limber_transform;

typedef int32_t limber_side;
enum { LIMBER_LEFT = 0, LIMBER_RIGHT = 1 };

// ---- Errors ----

typedef int32_t limber_status;
enum {
    LIMBER_OK = 0,
    LIMBER_END = 1,            // Not a failure: a stream has no more to give.
    LIMBER_ERROR_ARGUMENT = 2, // The caller passed something invalid.
    LIMBER_ERROR_MEMORY = 3,   // The allocator refused.
    LIMBER_ERROR_FORMAT = 4,   // A file is damaged, or of a kind that Limber does not read.
    LIMBER_ERROR_RIG = 5,      // A skeleton is not a usable humanoid.
    LIMBER_ERROR_IO = 6,       // A file or stream could not be read or written.
    LIMBER_ERROR_VERSION = 7,  // A file or packet is from a newer Limber. It may be sound, so do not replace it.
};

typedef struct limber_error {
    limber_status status;
    char message[508]; // Names the bone, line or field at fault.
} limber_error;

// ---- Memory ----

// Wherever an allocator is taken, NULL means the C library's. Objects keep a copy of this struct.
typedef struct limber_allocator {
    // Behaves as realloc, and frees `block` when `size` is 0. Blocks must be aligned as malloc's are.
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} limber_allocator;

// ---- Preferences ----

// A value for every named preference, such as "body.yaw.threshold". Objects that take one copy it.
typedef struct limber_prefs limber_prefs;

typedef int32_t limber_pref_type;
enum {
    LIMBER_PREF_NUMBER = 0,
    LIMBER_PREF_SWITCH = 1, // 0 or 1.
    LIMBER_PREF_CHOICE = 2, // An index into `choices`.
};

typedef struct limber_pref_info {
    uint32_t size;
    limber_pref_type type;
    const char *name;
    const char *unit;    // Empty for a plain number.
    const char *choices; // Words separated by '|'. Empty for a number.
    const char *description;
    float default_value, minimum, maximum;
} limber_pref_info;

// Starts with every preference at its default.
LIMBER_API limber_status limber_prefs_create(const limber_allocator *allocator, limber_prefs **prefs,
                                             limber_error *error);
LIMBER_API void limber_prefs_destroy(limber_prefs *prefs);

// An unknown name is refused with the nearest known one, and a value out of range with the range.
LIMBER_API limber_status limber_prefs_set(limber_prefs *prefs, const char *name, float value, limber_error *error);

// As limber_prefs_set, from what a person would type: a number, "on" or "off", or a choice's word.
LIMBER_API limber_status limber_prefs_set_text(limber_prefs *prefs, const char *name, const char *text,
                                               limber_error *error);
LIMBER_API limber_status limber_prefs_get(const limber_prefs *prefs, const char *name, float *value,
                                          limber_error *error);

// Whether it has been set or loaded, even to its default. Only those are saved. 0 for an unknown name.
LIMBER_API uint32_t limber_prefs_is_set(const limber_prefs *prefs, const char *name);

// Gives it its default, and leaves it out of what is saved, so that it follows the default of each later release.
LIMBER_API limber_status limber_prefs_unset(limber_prefs *prefs, const char *name, limber_error *error);

// Lists the table: counts `index` up from 0 until LIMBER_END. Indices may differ between versions; names do not.
LIMBER_API limber_status limber_prefs_describe(uint32_t index, limber_pref_info *info);

#endif
