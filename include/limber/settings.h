// Settings: preferences as JSON, in a file of their own or among a host's. docs/settings.md has the format.
//
// `prefix`, such as "client.vr.", goes before every name, and keys outside it are the host's. It may be NULL.
// These functions use the allocator of `prefs`.
#ifndef LIMBER_SETTINGS_H
#define LIMBER_SETTINGS_H

#include "limber/io.h"

// Sets the preferences that the JSON names, and leaves the rest. A failure names the line and changes nothing. A name
// that is no preference's is not a failure: it gets a note, and is kept for saving, since it may be a newer Limber's.
LIMBER_API limber_status limber_prefs_load(limber_prefs *prefs, const void *bytes, size_t count, const char *prefix,
                                           limber_error *error);

// A sentence for the user on each unknown name of the last load, with its line and the nearest known name. NULL past
// the last. It lasts until the next load.
LIMBER_API const char *limber_prefs_get_note(const limber_prefs *prefs, uint32_t index);

// Writes the preferences that are set. `bytes` is NULL, or JSON to write them into: those that are not set are taken
// out of it, and all the rest of its text is kept. JSON that is damaged, or from a newer version, is refused.
LIMBER_API limber_status limber_prefs_save(const limber_prefs *prefs, const void *bytes, size_t count,
                                           const char *prefix, const limber_stream_out *stream, limber_error *error);

// The same through the C library's files. Messages begin with the path. Saving writes into the file if there is one,
// and is atomic: whatever goes wrong, the path holds the whole of the old file or of the new one. A read-only file is
// refused.
LIMBER_API limber_status limber_prefs_load_file(limber_prefs *prefs, const char *path, const char *prefix,
                                                limber_error *error);
LIMBER_API limber_status limber_prefs_save_file(const limber_prefs *prefs, const char *path, const char *prefix,
                                                limber_error *error);

#endif
