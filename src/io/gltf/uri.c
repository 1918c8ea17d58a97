#include "io/gltf/uri.h"

#include "base/error.h"
#include "util/text_file.h"

static int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (is_digit(c))
        return c - '0' + 52;
    if (c == '+' || c == '/')
        return c == '+' ? 62 : 63;
    return -1;
}

static limber_status decode_data(const char *uri, buffer *contents, limber_error *error) {
    const char *marker = strstr(uri, ";base64,");
    if (!marker)
        return FAIL(error, LIMBER_ERROR_FORMAT, "its data URI is not in base64");
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (const char *c = marker + strlen(";base64,"); *c && *c != '='; c++) {
        int digit = base64_digit(*c);
        if (digit < 0)
            return FAIL(error, LIMBER_ERROR_FORMAT, "character %zu of its data URI is not base64",
                        (size_t)(c - uri) + 1);
        bits = (bits & 0xffU) << 6U | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            lb_buffer_append_byte(contents, (char)(uint8_t)(bits >> bit_count));
        }
    }
    return LIMBER_OK;
}

// Undoes percent-encoding and makes backslashes slashes. Ends with a zero.
static void decode_path(const char *uri, buffer *path) {
    for (const char *at = uri; *at; at++) {
        char c = *at;
        if (c == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
            c = (char)(hex_digit(at[1]) * 16 + hex_digit(at[2]));
            at += 2;
        }
        lb_buffer_append_byte(path, (char)(c == '\\' ? '/' : c));
    }
    lb_buffer_append_byte(path, '\0');
}

// A colon would bring a scheme or a drive. Windows ignores the dots and spaces after "..".
static bool stays_inside(const char *path, size_t length) {
    if (length == 0 || strlen(path) != length || path[0] == '/' || strchr(path, ':'))
        return false;
    for (const char *part = path; *part; part += strspn(part, "/")) {
        size_t size = strcspn(part, "/");
        if (size > 1 && strspn(part, ". ") == size)
            return false;
        part += size;
    }
    return true;
}

static limber_status read_file(const buffer *path, const limber_resolver *resolver, buffer *contents,
                               limber_error *error) {
    excerpt shown = lb_excerpt((span){path->bytes, path->size - 1});
    const void *bytes = NULL;
    size_t count = 0;
    if (!stays_inside(path->bytes, path->size - 1))
        return FAIL(error, LIMBER_ERROR_FORMAT, "\"%s\" is outside the avatar's folder", shown.text);
    if (!resolver || !resolver->resolve)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "\"%s\" is a separate file, and no resolver was given", shown.text);
    if (resolver->resolve(resolver->context, path->bytes, &bytes, &count) != 0)
        return FAIL(error, LIMBER_ERROR_IO, "\"%s\" could not be read", shown.text);
    lb_buffer_append(contents, (span){bytes, count});
    return LIMBER_OK;
}

bool lb_uri_is_file(const char *uri) {
    return strncmp(uri, "data:", strlen("data:")) != 0;
}

limber_status lb_uri_read(const char *uri, const limber_resolver *resolver, buffer *contents, limber_error *error) {
    limber_status status = LIMBER_OK;
    if (!lb_uri_is_file(uri)) {
        status = decode_data(uri, contents, error);
    } else {
        buffer path = {.allocator = contents->allocator};
        decode_path(uri, &path);
        status = path.failed ? FAIL_MEMORY(error) : read_file(&path, resolver, contents, error);
        lb_buffer_free(&path);
    }
    return contents->failed ? FAIL_MEMORY(error) : status;
}
