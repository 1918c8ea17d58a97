#include "rig/notes.h"

#include <stdarg.h>
#include <stdio.h>

void lb_note(rig_notes *notes, const char *format, ...) {
    if (notes->count == MOST_NOTES)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(notes->text[notes->count++], LONGEST_NOTE, format, arguments);
    va_end(arguments);
}
