#include "net/settings.h"

#include "base/error.h"
#include "util/hash.h"

typedef struct row {
    const char *name;
    size_t offset;
    const char *choices; // NULL for a number.
    float default_value, minimum, maximum;
} row;

// A choice that only a later library has is left at its default.
#define MOST_CHOICES 255

#define NUMBER_ROW(field, name, unit, value, low, high, description) \
    {name, offsetof(preferences, field), NULL, value, low, high},
#define SWITCH_ROW(field, name, value, description) {name, offsetof(preferences, field), "off|on", value, 0, 1},
#define CHOICE_ROW(field, name, value, choices, description) \
    {name, offsetof(preferences, field), choices, value, 0, MOST_CHOICES},

static const row table[] = {BODY_PREFS(NUMBER_ROW, SWITCH_ROW, CHOICE_ROW)};

// The first four have done their work before a frame is made. The rest are each viewer's to choose.
static const char *const unsent[] = {"calibration.", "hands.",     "track.prediction", "body.posture",
                                     "body.detail",  "body.hints", "body.camera."};

static bool is_sent(const row *row) {
    for (size_t i = 0; i < COUNT_OF(unsent); i++)
        if (strncmp(row->name, unsent[i], strlen(unsent[i])) == 0)
            return false;
    return true;
}

static uint32_t key_of(const row *row) {
    return fnv32_add_bytes(FNV32_START, row->name, strlen(row->name));
}

static int choice_count(const char *choices) {
    int count = 1;
    for (; *choices; choices++)
        count += *choices == '|';
    return count;
}

static float value_in(const setup *setup, const row *row) {
    uint32_t key = setup->setting_count ? key_of(row) : 0;
    for (uint32_t i = 0; i < setup->setting_count; i++)
        if (setup->setting[i].key == key && is_sent(row))
            return setup->setting[i].value;
    return row->default_value;
}

void lb_settings_list(const preferences *prefs, setup *setup) {
    setup->setting_count = 0;
    for (const row *row = table; row < table + COUNT_OF(table) && setup->setting_count < MOST_SETTINGS; row++) {
        const void *field = (const char *)prefs + row->offset;
        float value = row->choices ? (float)*(const int32_t *)field : *(const float *)field;
        if (value != row->default_value && is_sent(row))
            setup->setting[setup->setting_count++] = (setting){key_of(row), value};
    }
}

limber_status lb_settings_check(const setup *setup, limber_error *error) {
    for (const row *row = table; setup->setting_count > 0 && row < table + COUNT_OF(table); row++) {
        float value = value_in(setup, row);
        if (value < row->minimum || value > row->maximum || (row->choices && value != nearest_whole(value)))
            return FAIL(error, LIMBER_ERROR_FORMAT, "the packet is malformed: %s cannot be %g", row->name,
                        (double)value);
    }
    return LIMBER_OK;
}

preferences lb_settings_read(const setup *setup) {
    preferences prefs = lb_prefs_values(NULL);
    for (const row *row = table; row < table + COUNT_OF(table); row++) {
        void *field = (char *)&prefs + row->offset;
        float value = value_in(setup, row);
        if (!row->choices)
            *(float *)field = value;
        else if ((int32_t)value < choice_count(row->choices))
            *(int32_t *)field = (int32_t)value;
    }
    return prefs;
}

bool lb_settings_differ(const setup *a, const setup *b) {
    bool differ = a->setting_count != b->setting_count;
    for (uint32_t i = 0; i < a->setting_count && !differ; i++)
        differ = a->setting[i].key != b->setting[i].key || a->setting[i].value != b->setting[i].value;
    return differ;
}
