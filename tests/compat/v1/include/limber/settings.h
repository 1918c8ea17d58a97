// Settings: preferences as JSON, in a file of their own or among a host's. docs/settings.md has the format.
//
// `prefix`, such as "client.vr.", goes before every name, and keys outside it are the host's. It may be NULL.
// These functions use the allocator of `prefs`.
#ifndef LIMBER_SETTINGS_H
#define LIMBER_SETTINGS_H

#include "limber/io.h"

// Sets the preferences that the JSON names, and leaves the rest. A failure names the line and changes nothing.
LIMBER_API limber_status limber_prefs_load(limber_prefs *prefs, const void *bytes, size_t count, const char *prefix,
                                           limber_error *error);

// Writes every preference. `bytes` is NULL, or JSON to write them into, all the rest of whose text is kept. JSON that
// is damaged, or from a newer version of the format, is refused.
LIMBER_API limber_status limber_prefs_save(const limber_prefs *prefs, const void *bytes, size_t count,
                                           const char *prefix, const limber_stream_out *stream, limber_error *error);

// The same through the C library's files. Messages begin with the path. Saving writes into the file if there is one,
// and is atomic: whatever goes wrong, the path holds the whole of the old file or of the new one.
LIMBER_API limber_status limber_prefs_load_file(limber_prefs *prefs, const char *path, const char *prefix,
                                                limber_error *error);
LIMBER_API limber_status limber_prefs_save_file(const limber_prefs *prefs, const char *path, const char *prefix,
                                                limber_error *error);

#endif
