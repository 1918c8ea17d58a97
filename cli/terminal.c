// Printing text that came from files, and giving up.
#include "terminal.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { BROKEN = -1, LONGEST_SHOWN = sizeof "\\x00\\x00\\x00" };

static bool progress_is_showing;
static void (*clean_up_at_death)(void);

// The first character of `text`, or BROKEN, and how many bytes it takes.
static int32_t decode(const char *text, size_t *length) {
    static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
    int32_t code = (unsigned char)*text;
    *length = 1;
    if (code < 0x80)
        return code;
    if (code < 0xC0 || code > 0xF4)
        return BROKEN;
    size_t following = 1U + (code >= 0xE0) + (code >= 0xF0);
    code &= 0x3F >> following;
    for (size_t i = 1; i <= following; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return BROKEN;
        code = code << 6 | (text[i] & 0x3F);
    }
    if (code < least[following] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return BROKEN;
    *length += following;
    return code;
}

// Whether a terminal would obey this character: a control, a line separator, or a change of the writing's direction.
static bool is_control(int32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x61C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

// Writes how the first character of `*text` is shown, and steps past it. Returns the columns that it takes.
static int show_next(const char **text, char shown[LONGEST_SHOWN]) {
    size_t length = 0;
    const char *start = *text;
    int32_t code = decode(start, &length);
    *text += length;
    if (code != BROKEN && !is_control(code)) {
        snprintf(shown, LONGEST_SHOWN, "%.*s", (int)length, start);
        return 1;
    }
    int width = 0;
    for (size_t i = 0; i < length; i++)
        width += snprintf(shown + width, (size_t)(LONGEST_SHOWN - width), "\\x%02x", (unsigned char)start[i]);
    return width;
}

void copy_text(char *copy, size_t room, const char *text) {
    *copy = '\0';
    for (size_t used = 0; *text;) {
        char shown[LONGEST_SHOWN];
        show_next(&text, shown);
        if (used + strlen(shown) >= room)
            return;
        used += (size_t)snprintf(copy + used, room - used, "%s", shown);
    }
}

void print_text(FILE *out, const char *text, int width) {
    while (*text) {
        char shown[LONGEST_SHOWN];
        width -= show_next(&text, shown);
        fputs(shown, out);
    }
    fprintf(out, "%*s", width > 0 ? width : 0, "");
}

void print_json_string(FILE *out, const char *text) {
    fputc('"', out);
    for (size_t length = 0; *text; text += length) {
        int32_t code = decode(text, &length);
        if (code == BROKEN || is_control(code))
            fprintf(out, "\\u%04x", code == BROKEN ? 0xFFFDU : (unsigned)code);
        else
            fprintf(out, "%s%.*s", code == '"' || code == '\\' ? "\\" : "", (int)length, text);
    }
    fputc('"', out);
}

void print_written(const char *path) {
    fputs("Wrote ", stdout);
    print_text(stdout, path, 0);
    putchar('\n');
}

void print_note(const char *path, const char *note) {
    clear_progress();
    fflush(stdout);
    print_text(stderr, path, 0);
    fputs(": ", stderr);
    print_text(stderr, note, 0);
    fputc('\n', stderr);
}

void print_progress(const char *format, ...) {
    clear_progress();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    progress_is_showing = true;
}

void clear_progress(void) {
    if (progress_is_showing)
        fputs("\r\033[K", stderr);
    progress_is_showing = false;
}

void die(const char *format, ...) {
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    if (clean_up_at_death)
        clean_up_at_death();
    clear_progress();
    fflush(stdout);
    fputs("limber: ", stderr);
    print_text(stderr, message, 0);
    fputc('\n', stderr);
    fflush(stderr);
    restore_terminal();
    _Exit(EXIT_BAD_INPUT);
}

void set_clean_up(void (*clean_up)(void)) {
    clean_up_at_death = clean_up;
}

void require(limber_status status, const char *place, const limber_error *error) {
    if (status != LIMBER_OK)
        die("%s%s%s", place ? place : "", place ? ": " : "", error->message);
}
