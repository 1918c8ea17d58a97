// Sentences on what was guessed about a rig, or is doubtful.
#ifndef LIMBER_RIG_NOTES_H
#define LIMBER_RIG_NOTES_H

#include "base/error.h"

enum { MOST_NOTES = 24, LONGEST_NOTE = 256 };

typedef struct rig_notes {
    uint32_t count;
    char text[MOST_NOTES][LONGEST_NOTE];
} rig_notes;

// Notes past the most are dropped.
void lb_note(rig_notes *notes, const char *format, ...) PRINTF_LIKE(2);

#endif
