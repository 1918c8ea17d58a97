// Preferences in a capture: every one that a body has, by name, so that a later default changes nothing.
#include "io/capture/contents.h"

#include "base/error.h"
#include "base/scalar.h"

#include <stdio.h>

enum { PREFS_PREF = 1 };
enum { PREF_NAME = 1, PREF_NUMBER = 2, PREF_WORD = 3 };

typedef struct named_pref {
    const char *name;
    const char *choices; // NULL for a number.
    size_t offset;
} named_pref;

#define NUMBER_PREF(field, name, ...) {name, NULL, offsetof(preferences, field)},
#define SWITCH_PREF(field, name, ...) {name, "off|on", offsetof(preferences, field)},
#define CHOICE_PREF(field, name, value, choices, ...) {name, choices, offsetof(preferences, field)},
static const named_pref body_prefs[] = {BODY_PREFS(NUMBER_PREF, SWITCH_PREF, CHOICE_PREF)};

static void put_choice(buffer *to, const char *choices, int32_t index) {
    for (; index > 0; index--)
        choices += strcspn(choices, "|") + 1;
    size_t begun = lb_field_begin(to, PREF_WORD);
    lb_buffer_append(to, (span){choices, strcspn(choices, "|")});
    lb_field_end(to, begun);
}

void lb_capture_put_prefs(buffer *to, const preferences *values) {
    for (const named_pref *pref = body_prefs; pref < body_prefs + COUNT_OF(body_prefs); pref++) {
        const void *value = (const char *)values + pref->offset;
        size_t begun = lb_field_begin(to, PREFS_PREF);
        lb_field_put_text(to, PREF_NAME, pref->name);
        if (pref->choices)
            put_choice(to, pref->choices, *(const int32_t *)value);
        else
            lb_field_put_words(to, PREF_NUMBER, value, sizeof(float));
        lb_field_end(to, begun);
    }
}

static bool is_a_bodys(const char *name) {
    for (size_t i = 0; i < COUNT_OF(body_prefs); i++)
        if (strcmp(name, body_prefs[i].name) == 0)
            return true;
    return false;
}

static limber_status set_pref(span fields, limber_prefs *prefs, limber_error *error) {
    char name[LONGEST_FIELD_TEXT + 1], word[LONGEST_FIELD_TEXT + 1];
    float number = 0;
    lb_field_get_text(fields, PREF_NAME, name, sizeof name);
    if (!is_a_bodys(name)) // limber_prefs_set would take milliseconds to find the nearest.
        return FAIL(error, LIMBER_ERROR_FORMAT, "there is no preference \"%.100s\"", name);
    if (lb_field_get_words(fields, PREF_NUMBER, &number, sizeof number))
        return limber_prefs_set(prefs, name, number, error);
    lb_field_get_text(fields, PREF_WORD, word, sizeof word);
    return limber_prefs_set_text(prefs, name, word, error);
}

limber_status lb_capture_get_prefs(span fields, limber_prefs *prefs, rig_notes *notes, limber_error *error) {
    if (!lb_fields_get(fields, NULL, NULL))
        return REFUSE_FIELDS(error, "the preferences");
    for (span pref; lb_field_next(&fields, PREFS_PREF, &pref);) {
        limber_error refusal;
        if (set_pref(pref, prefs, &refusal) == LIMBER_OK)
            continue;
        char note[LONGEST_NOTE];
        (void)snprintf(note, sizeof note, "A preference was left out: %.220s.", refusal.message);
        lb_note_once(notes, note);
    }
    return LIMBER_OK;
}
