// Reads a path out of the small JSON files by which runtimes say where they are installed.
#ifndef LIMBER_ADAPTERS_MANIFEST_H
#define LIMBER_ADAPTERS_MANIFEST_H

#include "common/platform.h"

#define JSMN_STATIC
#include <jsmn.h>

// Copies the string that follows the first such key: its value, or the first of its list. False if there is none.
static inline bool read_manifest(const char *path, const char *key, char value[PATH_SIZE]) {
    enum { MOST_BYTES = 1 << 14, MOST_TOKENS = 512 };
    char text[MOST_BYTES];
    FILE *file = open_file(path, "rb");
    if (!file)
        return false;
    size_t size = fread(text, 1, sizeof text, file);
    (void)fclose(file);
    jsmn_parser parser;
    jsmntok_t tokens[MOST_TOKENS];
    jsmn_init(&parser);
    int count = jsmn_parse(&parser, text, size, tokens, MOST_TOKENS);
    for (int i = 0; i + 1 < count; i++) {
        size_t length = (size_t)(tokens[i].end - tokens[i].start);
        if (tokens[i].size != 1 || length != strlen(key) || memcmp(text + tokens[i].start, key, length) != 0)
            continue;
        const jsmntok_t *found = &tokens[i + 1] + (tokens[i + 1].type == JSMN_ARRAY && tokens[i + 1].size > 0);
        if (found->type != JSMN_STRING || found->end - found->start >= PATH_SIZE)
            continue;
        for (int at = found->start; at < found->end; at++) {
            at += text[at] == '\\'; // In a path, only the two slashes are escaped.
            *value++ = text[at];
        }
        *value = '\0';
        return true;
    }
    return false;
}

#endif
