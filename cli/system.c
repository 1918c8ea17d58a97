// Memory and files.
#include "system.h"

#include "terminal.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { BLOCK = 4096, MOST_MEGABYTES = 2000 };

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

static void check_size(const char *path, uint64_t size) {
    if (size > (uint64_t)MOST_MEGABYTES << 20U)
        die("%s: the file is larger than the limit of %d MB", path, MOST_MEGABYTES);
}

static char *read_bytes(const char *path, size_t *size) {
    FILE *file = open_file(path);
    struct stat status;
    check_size(path, stat(path, &status) == 0 ? (uint64_t)status.st_size : 0);
    char *bytes = NULL;
    *size = 0;
    for (size_t got = BLOCK; got == BLOCK; *size += got) {
        check_size(path, *size);
        bytes = grow(bytes, *size / BLOCK, BLOCK);
        got = fread(bytes + *size, 1, BLOCK, file);
    }
    if (ferror(file))
        die("%s: cannot read: %s", path, strerror(errno));
    fclose(file);
    bytes[*size] = '\0';
    return bytes;
}

static char *put_character(char *to, uint32_t code) {
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(following ? 0xFF80U >> following | code >> 6 * following : code);
    while (following-- > 0)
        *to++ = (char)(0x80 | (code >> 6 * following & 0x3F));
    return to;
}

static char *from_utf16(const unsigned char *bytes, size_t size, bool is_big_endian) {
    char *text = allocate(size / 2 + 1, 3), *end = text;
    uint32_t high = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + !is_big_endian] << 8 | bytes[i + is_big_endian];
        bool is_high = unit >> 10 == 0x36, ends_pair = high && unit >> 10 == 0x37;
        if (!is_high)
            end = put_character(end, ends_pair ? 0x10000 + (high << 10 & 0xFFC00) + (unit & 0x3FF) : unit);
        high = is_high ? unit : 0;
    }
    return text;
}

// Without a mark, UTF-16 is known by its first character, which in these files is ASCII.
char *read_text_file(const char *path) {
    size_t size = 0;
    char *text = read_bytes(path, &size);
    bool is_big_endian = size >= 2 && (!text[0] || memcmp(text, "\xFE\xFF", 2) == 0);
    if (is_big_endian || (size >= 2 && (!text[1] || memcmp(text, "\xFF\xFE", 2) == 0))) {
        char *wide = text;
        text = from_utf16((const unsigned char *)wide, size, is_big_endian);
        free(wide);
    }
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        memmove(text, text + 3, strlen(text) - 2);
    return text;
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
