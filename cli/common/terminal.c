// Printing text that came from files, and giving up.
#include "common/terminal.h"

#include "common/system.h"
#include "util/json_write.h"
#include "util/unicode.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SHOWN = sizeof "\\x00\\x00\\x00" };

static bool progress_is_showing;
static void (*clean_up_at_death)(void);

// Writes how the first character of `*text` is shown, and steps past it. Returns the columns that it takes.
static int show_next(span *text, char shown[LONGEST_SHOWN]) {
    span start = *text;
    size_t size = lb_utf8_size(start);
    *text = span_after(start, size > 0 ? size : 1);
    if (size > 0 && lb_control_size(start) == 0) {
        snprintf(shown, LONGEST_SHOWN, "%.*s", (int)size, start.bytes);
        return 1;
    }
    int width = 0;
    for (const char *byte = start.bytes; byte < text->bytes; byte++)
        width += snprintf(shown + width, (size_t)(LONGEST_SHOWN - width), "\\x%02x", (unsigned char)*byte);
    return width;
}

void copy_text(char *copy, size_t room, const char *text) {
    *copy = '\0';
    span rest = span_of_text(text);
    for (size_t used = 0; rest.size > 0;) {
        char shown[LONGEST_SHOWN];
        show_next(&rest, shown);
        if (used + strlen(shown) >= room)
            return;
        used += (size_t)snprintf(copy + used, room - used, "%s", shown);
    }
}

void print_text(FILE *out, const char *text, int width) {
    for (span rest = span_of_text(text); rest.size > 0;) {
        char shown[LONGEST_SHOWN];
        width -= show_next(&rest, shown);
        fputs(shown, out);
    }
    fprintf(out, "%*s", width > 0 ? width : 0, "");
}

void print_json_string(FILE *out, const char *text) {
    buffer quoted = {.allocator = &heap};
    lb_json_put_string(&quoted, NULL, text);
    fwrite(quoted.bytes, 1, quoted.size, out);
    lb_buffer_free(&quoted);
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
