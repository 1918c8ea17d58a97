// FNV-1a, for keys and checksums. Files and packets store these values, so they must never change.
#ifndef LIMBER_UTIL_HASH_H
#define LIMBER_UTIL_HASH_H

#include <stddef.h>
#include <stdint.h>

#define FNV32_START 0x811c9dc5U
#define FNV64_START 0xcbf29ce484222325U

static inline uint32_t fnv32_add_bytes(uint32_t hash, const char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ (uint8_t)bytes[i]) * 0x01000193U;
    return hash;
}

// One step, which takes a byte or a whole word.
static inline uint64_t fnv64_add(uint64_t hash, uint64_t value) {
    return (hash ^ value) * 0x100000001b3U;
}

// Without its NUL.
static inline uint64_t fnv64_add_text(uint64_t hash, const char *text) {
    for (; *text; text++)
        hash = fnv64_add(hash, (uint8_t)*text);
    return hash;
}

#endif
