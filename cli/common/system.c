// Memory and files.
#include "common/system.h"

#include "common/terminal.h"
#include "util/file.h"
#include "util/text_file.h"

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

static void *resize(void *context, void *block, size_t size) {
    (void)context;
    if (size > 0)
        return granted(realloc(block, size));
    free(block);
    return NULL;
}

const limber_allocator heap = {resize, NULL};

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

buffer read_text_file(const char *path) {
    buffer bytes = {.allocator = &heap}, decoded = bytes;
    limber_error error;
    require(lb_file_read(path, &bytes, &error), path, &error);
    span text = span_of_buffer(&bytes);
    require(lb_decode(&text, &decoded, &error), path, &error);
    if (decoded.bytes) {
        lb_buffer_free(&bytes);
        bytes = decoded;
    }
    text = lb_skip_byte_order_mark(text);
    memmove(bytes.bytes, text.bytes, text.size);
    bytes.size = text.size;
    lb_buffer_append_byte(&bytes, '\0');
    bytes.size--;
    return bytes;
}

span read_file_start(const char *path, char room[FILE_START_SIZE]) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (span){room, 0};
    FILE *file = open_file(path);
    span start = {room, fread(room, 1, FILE_START_SIZE, file)};
    fclose(file);
    return start;
}

bool file_exists(const char *path) {
    disk_entry entry = lb_disk_find(path);
    return entry == DISK_FILE || entry == DISK_OTHER;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
