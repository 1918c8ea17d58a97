#include "net/settings.h"

#include "base/error.h"

typedef struct row {
    const char *name;
    size_t offset;
    bool is_whole;
    float default_value, minimum, maximum;
} row;

// A choice that only a later library has is left at its default.
#define MOST_CHOICES 255

#define NUMBER_ROW(field, name, unit, value, low, high, description) \
    {name, offsetof(preferences, field), false, value, low, high},
#define SWITCH_ROW(field, name, value, description) {name, offsetof(preferences, field), true, value, 0, 1},
#define CHOICE_ROW(field, name, value, choices, description) \
    {name, offsetof(preferences, field), true, value, 0, MOST_CHOICES},

static const row table[] = {BODY_PREFS(NUMBER_ROW, SWITCH_ROW, CHOICE_ROW)};

// The posture is in every frame.
static const char *const kept_at_home[] = {"calibration.", "hands.", "track.prediction", "body.posture"};

static bool travels(const row *row) {
    for (size_t i = 0; i < COUNT_OF(kept_at_home); i++)
        if (strncmp(row->name, kept_at_home[i], strlen(kept_at_home[i])) == 0)
            return false;
    return true;
}

// FNV-1a.
static uint32_t key_of(const row *row) {
    uint32_t hash = 0x811C9DC5U;
    for (const char *c = row->name; *c; c++)
        hash = (hash ^ (uint8_t)*c) * 0x01000193U;
    return hash;
}

static float value_in(const setup *setup, const row *row) {
    if (setup->setting_count == 0 || !travels(row))
        return row->default_value;
    uint32_t key = key_of(row);
    for (uint32_t i = 0; i < setup->setting_count; i++)
        if (setup->setting[i].key == key)
            return setup->setting[i].value;
    return row->default_value;
}

void lb_settings_list(const preferences *prefs, setup *setup) {
    setup->setting_count = 0;
    for (const row *row = table; row < table + COUNT_OF(table) && setup->setting_count < MOST_SETTINGS; row++) {
        const void *field = (const char *)prefs + row->offset;
        float value = row->is_whole ? (float)*(const int32_t *)field : *(const float *)field;
        if (value != row->default_value && travels(row))
            setup->setting[setup->setting_count++] = (setting){key_of(row), value};
    }
}

limber_status lb_settings_check(const setup *setup, limber_error *error) {
    for (const row *row = table; row < table + COUNT_OF(table); row++) {
        float value = value_in(setup, row);
        if (value < row->minimum || value > row->maximum || (row->is_whole && value != nearest_whole(value)))
            return FAIL(error, LIMBER_ERROR_FORMAT, "the packet is malformed: %s cannot be %g", row->name,
                        (double)value);
    }
    return LIMBER_OK;
}

void lb_settings_apply(const setup *setup, limber_prefs *prefs) {
    for (const row *row = table; row < table + COUNT_OF(table); row++)
        if (limber_prefs_set(prefs, row->name, value_in(setup, row), NULL) != LIMBER_OK)
            limber_prefs_set(prefs, row->name, row->default_value, NULL);
}

bool lb_settings_differ(const setup *a, const setup *b) {
    bool differ = a->setting_count != b->setting_count;
    for (uint32_t i = 0; i < a->setting_count && !differ; i++)
        differ = a->setting[i].key != b->setting[i].key || a->setting[i].value != b->setting[i].value;
    return differ;
}
