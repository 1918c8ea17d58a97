// Memory and files.
#include "system.h"

#include "terminal.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static void *granted(void *block) {
    if (!block)
        die("out of memory");
    return block;
}

void *allocate(size_t count, size_t size) {
    return granted(calloc(count ? count : 1, size));
}

void *grow(void *array, size_t count, size_t size) {
    bool is_full = (count & (count - 1)) == 0; // The capacity is always a power of two.
    return is_full ? granted(realloc(array, (count ? 2 * count : 1) * size)) : array;
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = allocate(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

FILE *open_file(const char *path) {
    if (is_folder(path))
        die("%s: is a folder, not a file", path);
    FILE *file = fopen(path, "rb");
    if (!file)
        die("%s: cannot open: %s", path, strerror(errno));
    return file;
}

char *read_text_file(const char *path) {
    enum { BLOCK = 4096 };
    FILE *file = open_file(path);
    char *text = NULL;
    size_t length = 0;
    for (size_t got = BLOCK; got == BLOCK; length += got) {
        text = grow(text, length / BLOCK, BLOCK);
        got = fread(text + length, 1, BLOCK, file);
    }
    if (ferror(file))
        die("%s: cannot read: %s", path, strerror(errno));
    fclose(file);
    text[length] = '\0';
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        memmove(text, text + 3, length - 2);
    return text;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *file_name(const char *path) {
    const char *name = path;
    for (; (path = strpbrk(path, PATH_SEPARATORS)); path++)
        name = path + 1;
    return name;
}
