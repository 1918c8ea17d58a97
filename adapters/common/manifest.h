// Reads a path out of the small JSON files by which runtimes say where they are installed.
#ifndef LIMBER_ADAPTERS_MANIFEST_H
#define LIMBER_ADAPTERS_MANIFEST_H

#include "common/platform.h"
#include "util/file.h"
#include "util/json.h"

// Copies a string out of the file's "runtime": its member `key`, or for NULL the first of its list. False if there is
// none.
static inline bool read_manifest(const char *path, const char *key, char value[PATH_SIZE]) {
    limber_allocator allocator = lb_allocator_or_default(NULL);
    buffer text = {.allocator = &allocator};
    json_document document = {0};
    const char *found = NULL;
    if (lb_file_read_small(path, &text, NULL) == LIMBER_OK &&
        lb_json_parse(span_of_buffer(&text), &allocator, &document, NULL) == LIMBER_OK) {
        const json *runtime = lb_json_get(document.root, "runtime");
        found = lb_json_string(key ? lb_json_get(runtime, key) : lb_json_at(runtime, 0));
    }
    bool fits = found && snprintf(value, PATH_SIZE, "%s", found) < PATH_SIZE;
    lb_json_free(&document, &allocator);
    lb_buffer_free(&text);
    return fits;
}

#endif
