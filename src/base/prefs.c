// The preferences of every part, by name.
#include "base/prefs.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/prefs/animate.h"
#include "base/prefs/body.h"
#include "base/prefs/camera.h"
#include "base/prefs/character.h"
#include "base/prefs/net.h"
#include "base/scalar.h"
#include "base/sized.h"
#include "base/text.h"

typedef struct all_prefs {
    preferences body;
    animate_prefs animate;
    character_prefs character;
    camera_prefs camera;
    net_prefs net;
} all_prefs;

typedef struct pref {
    size_t offset;
    limber_pref_info info; // A choice's maximum is left to `describe`.
} pref;

#define ROW(field, type, name, unit, choices, description, value, low, high) \
    {offsetof(all_prefs, PART.field),                                        \
     {sizeof(limber_pref_info), type, name, unit, choices, description, value, low, high}},
#define NUMBER_ROW(field, name, unit, value, low, high, description) \
    ROW(field, LIMBER_PREF_NUMBER, name, unit, "", description, value, low, high)
#define SWITCH_ROW(field, name, value, description) \
    ROW(field, LIMBER_PREF_SWITCH, name, "", "off|on", description, value, 0, 1)
#define CHOICE_ROW(field, name, value, choices, description) \
    ROW(field, LIMBER_PREF_CHOICE, name, "", choices, description, value, 0, 0)

// clang-format off
static const pref table[] = {
#define PART body
    BODY_PREFS(NUMBER_ROW, SWITCH_ROW, CHOICE_ROW)
#undef PART
#define PART animate
    ANIMATE_PREFS(NUMBER_ROW, SWITCH_ROW, CHOICE_ROW)
#undef PART
#define PART character
    CHARACTER_PREFS(NUMBER_ROW, SWITCH_ROW, CHOICE_ROW)
#undef PART
#define PART camera
    CAMERA_PREFS(NUMBER_ROW, SWITCH_ROW, CHOICE_ROW)
#undef PART
#define PART net
    NET_PREFS(NUMBER_ROW, SWITCH_ROW, CHOICE_ROW)
#undef PART
};
// clang-format on

struct limber_prefs {
    limber_allocator allocator;
    all_prefs values;
    bool is_set[COUNT_OF(table)];
    unknown_pref *unknown;
};

enum { LONGEST_NAME = 63 };

static limber_pref_info describe(const pref *row) {
    limber_pref_info info = row->info;
    for (const char *c = info.choices; info.type == LIMBER_PREF_CHOICE && *c; c++)
        info.maximum += *c == '|' ? 1.0f : 0.0f;
    return info;
}

static void store(all_prefs *values, const pref *row, float value) {
    void *field = (char *)values + row->offset;
    if (row->info.type == LIMBER_PREF_NUMBER)
        *(float *)field = value;
    else
        *(int32_t *)field = (int32_t)value;
}

// Levenshtein's distance, one row at a time.
static size_t edit_distance(const char *typed, const char *known) {
    size_t row[LONGEST_NAME + 1];
    size_t length = 0;
    for (row[0] = 0; length < LONGEST_NAME && known[length]; length++)
        row[length + 1] = length + 1;
    for (; *typed; typed++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + (lower_case(*typed) != known[i - 1]);
            size_t shifted = 1 + (row[i] < row[i - 1] ? row[i] : row[i - 1]);
            diagonal = row[i];
            row[i] = replaced < shifted ? replaced : shifted;
        }
    }
    return row[length];
}

static const pref *row_named(const char *name) {
    for (size_t i = 0; name && i < COUNT_OF(table); i++)
        if (strcmp(name, table[i].info.name) == 0)
            return &table[i];
    return NULL;
}

static const pref *find(const char *name, limber_error *error) {
    const pref *row = row_named(name);
    if (row || !error)
        return row;
    name = name ? name : "";
    const char *nearest = NULL;
    for (size_t i = 0, least = SIZE_MAX; i < COUNT_OF(table); i++) {
        size_t distance = edit_distance(name, table[i].info.name);
        nearest = distance < least ? table[i].info.name : nearest;
        least = distance < least ? distance : least;
    }
    lb_error_set(error, LIMBER_ERROR_ARGUMENT, "there is no preference \"%.100s\"; the nearest is \"%s\"", name,
                 nearest);
    return NULL;
}

// The index of `word` among words separated by '|', or -1.
static int find_word(const char *words, const char *word) {
    for (int index = 0; *words; index++) {
        size_t length = strcspn(words, "|");
        if (lb_text_is(words, length, word))
            return index;
        words += length + (words[length] == '|');
    }
    return -1;
}

static all_prefs values_of(const limber_prefs *prefs) {
    if (prefs)
        return prefs->values;
    all_prefs defaults = {0};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        store(&defaults, &table[i], table[i].info.default_value);
    return defaults;
}

preferences lb_prefs_values(const limber_prefs *prefs) {
    return values_of(prefs).body;
}

animate_prefs lb_animate_prefs(const limber_prefs *prefs) {
    return values_of(prefs).animate;
}

character_prefs lb_character_prefs(const limber_prefs *prefs) {
    return values_of(prefs).character;
}

camera_prefs lb_camera_prefs(const limber_prefs *prefs) {
    return values_of(prefs).camera;
}

net_prefs lb_net_prefs(const limber_prefs *prefs) {
    return values_of(prefs).net;
}

limber_status limber_prefs_create(const limber_allocator *allocator, limber_prefs **prefs, limber_error *error) {
    limber_allocator memory = lb_allocator_or_default(allocator);
    *prefs = lb_allocate(&memory, 1, sizeof **prefs);
    if (!*prefs)
        return FAIL_MEMORY(error);
    **prefs = (limber_prefs){.allocator = memory, .values = values_of(NULL)};
    return LIMBER_OK;
}

// The link that leads to the name, or else the one that ends the list.
static unknown_pref **link_to(limber_prefs *prefs, const char *name) {
    unknown_pref **link = &prefs->unknown;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    return link;
}

static void forget(limber_prefs *prefs, unknown_pref **link) {
    unknown_pref *forgotten = *link;
    *link = forgotten->next;
    lb_free(&prefs->allocator, forgotten);
}

static void keep(limber_prefs *prefs, unknown_pref *added) {
    unknown_pref **link = link_to(prefs, added->name);
    if (*link)
        forget(prefs, link);
    added->next = *link;
    *link = added;
}

void limber_prefs_destroy(limber_prefs *prefs) {
    if (!prefs)
        return;
    while (prefs->unknown)
        forget(prefs, &prefs->unknown);
    lb_free(&prefs->allocator, prefs);
}

const limber_allocator *lb_prefs_allocator(const limber_prefs *prefs) {
    return &prefs->allocator;
}

bool lb_prefs_has(const char *name) {
    return row_named(name) != NULL;
}

void lb_prefs_copy(limber_prefs *to, const limber_prefs *from) {
    to->values = from->values;
    memcpy(to->is_set, from->is_set, sizeof to->is_set);
}

const unknown_pref *lb_prefs_unknown(const limber_prefs *prefs) {
    return prefs->unknown;
}

// `room` is zeroed.
static const char *place_text(char **room, const char *text, size_t size) {
    const char *placed = memcpy(*room, text, size);
    *room += size + 1;
    return placed;
}

limber_status lb_prefs_add_unknown(limber_prefs *prefs, const char *name, const char *value, size_t value_size,
                                   const char *note, limber_error *error) {
    size_t text_size = strlen(name) + 1 + value_size + 1 + strlen(note) + 1;
    unknown_pref *added = lb_allocate(&prefs->allocator, 1, sizeof *added + text_size);
    if (!added)
        return FAIL_MEMORY(error);
    char *room = (char *)(added + 1);
    added->name = place_text(&room, name, strlen(name));
    added->value = place_text(&room, value, value_size);
    added->note = place_text(&room, note, strlen(note));
    keep(prefs, added);
    return LIMBER_OK;
}

void lb_prefs_take(limber_prefs *prefs, limber_prefs *draft) {
    lb_prefs_copy(prefs, draft);
    for (unknown_pref *old = prefs->unknown; old; old = old->next)
        old->note = NULL;
    while (draft->unknown) {
        unknown_pref *moved = draft->unknown;
        draft->unknown = moved->next;
        keep(prefs, moved);
    }
}

limber_status limber_prefs_set(limber_prefs *prefs, const char *name, float value, limber_error *error) {
    const pref *row = find(name, error);
    if (!row)
        return LIMBER_ERROR_ARGUMENT;
    limber_pref_info info = describe(row);
    bool in_range = value >= info.minimum && value <= info.maximum;
    if (info.type != LIMBER_PREF_NUMBER && !(in_range && value == nearest_whole(value)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "%s must be one of %s, not %g", name, info.choices, (double)value);
    if (!in_range)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "%s must be from %g to %g%s%s, not %g", name, (double)info.minimum,
                    (double)info.maximum, *info.unit ? " " : "", info.unit, (double)value);
    store(&prefs->values, row, value);
    prefs->is_set[row - table] = true;
    return LIMBER_OK;
}

limber_status limber_prefs_unset(limber_prefs *prefs, const char *name, limber_error *error) {
    const pref *row = find(name, error);
    if (!row)
        return LIMBER_ERROR_ARGUMENT;
    store(&prefs->values, row, row->info.default_value);
    prefs->is_set[row - table] = false;
    return LIMBER_OK;
}

uint32_t limber_prefs_is_set(const limber_prefs *prefs, const char *name) {
    const pref *row = row_named(name);
    return row && prefs->is_set[row - table];
}

limber_status limber_prefs_set_text(limber_prefs *prefs, const char *name, const char *text, limber_error *error) {
    const pref *row = find(name, error);
    if (!row)
        return LIMBER_ERROR_ARGUMENT;
    text = text ? text : "";
    int word = find_word(row->info.choices, text);
    if (word < 0 && row->info.type == LIMBER_PREF_SWITCH)
        word = find_word("false|true", text);
    double number = word;
    if (word >= 0 || lb_text_to_number(text, strlen(text), &number))
        return limber_prefs_set(prefs, name, (float)number, error);
    if (row->info.type == LIMBER_PREF_NUMBER)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "%s must be a number, not \"%.100s\"", name, text);
    return FAIL(error, LIMBER_ERROR_ARGUMENT, "%s must be one of %s, not \"%.100s\"", name, row->info.choices, text);
}

limber_status limber_prefs_get(const limber_prefs *prefs, const char *name, float *value, limber_error *error) {
    const pref *row = find(name, error);
    if (!row)
        return LIMBER_ERROR_ARGUMENT;
    const void *field = (const char *)&prefs->values + row->offset;
    *value = row->info.type == LIMBER_PREF_NUMBER ? *(const float *)field : (float)*(const int32_t *)field;
    return LIMBER_OK;
}

limber_status limber_prefs_describe(uint32_t index, limber_pref_info *info) {
    if (index >= COUNT_OF(table))
        return LIMBER_END;
    limber_pref_info found = describe(&table[index]);
    sized_copy(info, &found);
    return LIMBER_OK;
}
