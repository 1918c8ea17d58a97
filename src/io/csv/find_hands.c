// Finds the hands of a CSV recording that calls them something else, such as "LH" or "controller_1": by the options,
// by their names, or by the side of the head that each keeps to.
#include "io/csv/preview.h"

#include "base/error.h"

#include <stdio.h>

enum { MOST_CANDIDATES = 8, NO_SIDE = -1 };

#define LEAST_ASIDE 0.15f       // Of an axes_fit, that tells left from right. Crossed arms or a turned head give less.
#define LOWEST_HANDS_SHARE 0.4f // Of the eyes' height. Hands that hang are at half of it, and knees at a third.

static const char *const side_names[2] = {"left", "right"};

// ---- Names ----

static bool holds_word(const char *name, const char *word) {
    for (size_t length = strlen(word), left = strlen(name); left >= length; name++, left--)
        if (lb_text_is(name, length, word))
            return true;
    return false;
}

static bool is_letter(char c) {
    return lower_case(c) >= 'a' && lower_case(c) <= 'z';
}

// Whether the name has these letters with no others beside them, as "Touch (L)" has "l".
static bool holds_letters(const char *name, const char *letters) {
    size_t length = strlen(letters);
    for (size_t at = 0, size = strlen(name); at + length <= size; at++)
        if (lb_text_is(name + at, length, letters) && (at == 0 || !is_letter(name[at - 1])) &&
            !is_letter(name[at + length]))
            return true;
    return false;
}

static bool has_initials(const char *name, limber_side side) {
    return holds_letters(name, side == LIMBER_LEFT ? "lh" : "rh") ||
           holds_letters(name, side == LIMBER_LEFT ? "lc" : "rc");
}

static bool is_hand_like(const char *name) {
    static const char *const words[] = {"hand", "controller", "ctrl", "touch", "wrist", "grip", "wand", "knuckles"};
    if (strchr(name, '/') && name[0] != '/') // A joint, and not one of OpenXR's paths.
        return false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (holds_word(name, words[i]))
            return !holds_word(name, "tracker") && !holds_word(name, "handheld");
    span whole = span_of_text(name);
    bool is_short = whole.size <= strlen("LH_01"); // A serial may have any letters in it.
    return (is_short && (has_initials(name, LIMBER_LEFT) || has_initials(name, LIMBER_RIGHT))) || span_is(whole, "l") ||
           span_is(whole, "r");
}

static int side_in(const char *name) {
    bool says[2];
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        says[side] = holds_word(name, side_names[side]) || has_initials(name, side) ||
                     holds_letters(name, side == LIMBER_LEFT ? "l" : "r");
    return says[LIMBER_LEFT] == says[LIMBER_RIGHT] ? NO_SIDE : says[LIMBER_RIGHT];
}

// ---- Aliases ----

static void swap_columns(device_table *table, size_t a, size_t b) {
    device_columns kept = table->devices[a];
    table->devices[a] = table->devices[b];
    table->devices[b] = kept;
}

// LOGGED_DEVICES if the log has none by this name, which may have a space or an underscore before its number.
static size_t find_logged(const device_table *table, const char *name) {
    char column[LONGEST_DEVICE_NAME + sizeof "posx"];
    column_meaning meaning;
    (void)snprintf(column, sizeof column, "%sposx", name);
    bool is_found = lb_read_column_name(span_of_text(column), &meaning) && table->devices[meaning.device].is_used;
    return is_found && meaning.device != LIMBER_ROLE_HEAD ? meaning.device : LOGGED_DEVICES;
}

static void set_alias(device_table *table, limber_side side, const char *name) {
    (void)snprintf(table->hands[side].name, sizeof table->hands[side].name, "%s", name);
    table->hands[side].is_vacant = false;
    if (table->is_log)
        swap_columns(table, (size_t)LIMBER_ROLE_LEFT_HAND + (size_t)side, find_logged(table, name));
}

static void swap_hands(device_table *table) {
    hand_alias kept = table->hands[LIMBER_LEFT];
    table->hands[LIMBER_LEFT] = table->hands[LIMBER_RIGHT];
    table->hands[LIMBER_RIGHT] = kept;
    if (table->is_log)
        swap_columns(table, LIMBER_ROLE_LEFT_HAND, LIMBER_ROLE_RIGHT_HAND);
}

static excerpt shown(const char *name) {
    return lb_excerpt(span_of_text(name));
}

static void note_alias(device_table *table, limber_side side) {
    lb_error_set(table_note(table), LIMBER_OK, "\"%s\" was taken for the %s hand.", shown(table->hands[side].name).text,
                 side_names[side]);
}

static limber_status refuse_absent(limber_side side, const char *name, limber_error *error) {
    return FAIL(error, LIMBER_ERROR_FORMAT, "no device that could be the %s hand is named \"%s\"", side_names[side],
                shown(name).text);
}

static limber_status ask_which(const char *name, limber_error *error) {
    return FAIL(error, LIMBER_ERROR_FORMAT,
                "it is not clear which hand \"%s\" is: name the hands' devices with the option left_hand and the "
                "option right_hand",
                shown(name).text);
}

limber_status lb_take_hand_options(device_table *table, limber_error *error) {
    const char *names[2] = {table->options.left_hand, table->options.right_hand};
    table->options.left_hand = table->options.right_hand = NULL; // They are the caller's.
    if (names[LIMBER_LEFT] && names[LIMBER_RIGHT] && span_is(span_of_text(names[LIMBER_LEFT]), names[LIMBER_RIGHT]))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the option left_hand and the option right_hand name one device");
    device_columns chosen[2] = {table->devices[LIMBER_ROLE_LEFT_HAND], table->devices[LIMBER_ROLE_RIGHT_HAND]};
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        const char *name = names[side];
        if (!name)
            continue;
        if (!*name || strlen(name) > LONGEST_DEVICE_NAME ||
            (table->is_log && find_logged(table, name) == LOGGED_DEVICES))
            return refuse_absent(side, name, error);
        memcpy(table->hands[side].name, name, strlen(name) + 1);
        table->hands[side].is_awaited = !table->is_log;
        if (table->is_log) {
            size_t from = find_logged(table, name);
            chosen[side] = table->devices[from];
            table->devices[from].is_used = false;
            if (!names[!side] && from == (size_t)LIMBER_ROLE_LEFT_HAND + !side)
                chosen[!side].is_used = false;
        }
    }
    memcpy(&table->devices[LIMBER_ROLE_LEFT_HAND], chosen, sizeof chosen);
    return LIMBER_OK;
}

limber_status lb_adopt_late_hand(device_table *table, named_device *row, limber_error *error) {
    hand_alias *hands = table->hands;
    limber_role role = row->device.role;
    if (role == LIMBER_ROLE_LEFT_HAND || role == LIMBER_ROLE_RIGHT_HAND)
        hands[role - LIMBER_ROLE_LEFT_HAND].is_awaited = hands[role - LIMBER_ROLE_LEFT_HAND].is_vacant = false;
    if (role || !(hands[LIMBER_LEFT].is_vacant || hands[LIMBER_RIGHT].is_vacant) || !is_hand_like(row->name))
        return LIMBER_OK;
    int side = side_in(row->name);
    if (side == NO_SIDE && hands[LIMBER_LEFT].is_vacant == hands[LIMBER_RIGHT].is_vacant)
        return ask_which(row->name, error);
    side = side == NO_SIDE ? hands[LIMBER_RIGHT].is_vacant : side;
    if (!hands[side].is_vacant)
        return LIMBER_OK;
    set_alias(table, side, row->name);
    note_alias(table, side);
    return lb_table_read_identity(table, row, error);
}

limber_status lb_check_hands_came(const device_table *table, limber_error *error) {
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        if (table->hands[side].is_awaited)
            return refuse_absent(side, table->hands[side].name, error);
    return LIMBER_OK;
}

// ---- The devices that have no role ----

typedef struct name_list {
    char names[MOST_CANDIDATES][LONGEST_DEVICE_NAME + 1];
    size_t count;
} name_list;

typedef struct census {
    name_list sided[2], unsided; // Those with a hand's name.
    name_list others;
    bool has_hand[2];
} census;

static void add_name(name_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->names[i], name) == 0)
            return;
    if (list->count < MOST_CANDIDATES)
        memcpy(list->names[list->count++], name, strlen(name) + 1);
}

static void count_device(census *found, limber_role role, const char *name) {
    if (role == LIMBER_ROLE_LEFT_HAND || role == LIMBER_ROLE_RIGHT_HAND)
        found->has_hand[role - LIMBER_ROLE_LEFT_HAND] = true;
    else if (!role && !is_hand_like(name))
        add_name(&found->others, name);
    else if (!role)
        add_name(side_in(name) == NO_SIDE ? &found->unsided : &found->sided[side_in(name)], name);
}

// Once both hands have come there is nothing to look for.
static limber_status count_row(device_table *table, void *context, limber_error *error) {
    census *found = context;
    named_device row;
    limber_side side = 0;
    int joint = 0;
    if (lb_find_joint(table_cell(table, table->devices, FIELD_DEVICE), &side, &joint))
        return LIMBER_OK;
    TRY(lb_table_read_identity(table, &row, error));
    count_device(found, row.device.role, row.name);
    return found->has_hand[LIMBER_LEFT] && found->has_hand[LIMBER_RIGHT] ? LIMBER_END : LIMBER_OK;
}

static limber_status take_census(device_table *table, census *found, limber_error *error) {
    for (size_t i = LIMBER_ROLE_HEAD; i < LOGGED_DEVICES && table->is_log; i++)
        if (table->devices[i].is_used)
            count_device(found, i < FIRST_TRACKER ? (limber_role)i : LIMBER_ROLE_UNKNOWN, lb_logged_device_name(i));
    if (!table->is_log)
        TRY(lb_visit_held_rows(table, count_row, found, error));
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        table->hands[side].is_vacant = !found->has_hand[side] && !*table->hands[side].name;
    return LIMBER_OK;
}

// ---- Sides ----

// A mirror leaves each hand on its own side, so only which way is up matters.
static float aside_in(const device_table *table, const preview *seen) {
    limber_handedness given = table->options.handedness;
    axes_fit y_up = lb_fit_axes(table, seen, given ? given : LIMBER_HANDEDNESS_RIGHT, false);
    axes_fit z_up = lb_fit_axes(table, seen, given ? given : LIMBER_HANDEDNESS_UNREAL, false);
    return (z_up.upright + z_up.below > y_up.upright + y_up.below ? z_up : y_up).aside;
}

static bool are_at_hand_height(const device_table *table, const preview *seen) {
    limber_handedness handedness = table->options.handedness ? table->options.handedness : LIMBER_HANDEDNESS_RIGHT;
    float eyes = lb_mean_eye_height(seen, handedness);
    float drop = -seen->as[handedness].hands.y / maxf((float)(seen->hands[LIMBER_LEFT] + seen->hands[LIMBER_RIGHT]), 1);
    return eyes > LOWEST_EYES && eyes - drop > LOWEST_HANDS_SHARE * eyes;
}

// For two vacant hands. Says whether the sides were clear, and gathers the preview if they were.
static limber_status place_by_side(device_table *table, const name_list *devices, preview *seen, bool *is_clear,
                                   limber_error *error) {
    for (size_t i = 0; i < devices->count; i++)
        set_alias(table, (limber_side)i, devices->names[i]);
    TRY(lb_gather_preview(table, seen, error));
    float aside = aside_in(table, seen);
    *is_clear = fabsf(aside) > LEAST_ASIDE;
    if (aside > 0 || !*is_clear)
        return LIMBER_OK;
    swap_hands(table);
    return lb_gather_preview(table, seen, error);
}

// With no hands at all, a file's only two other devices are its hands if they are carried as hands are.
static limber_status try_serials(device_table *table, const name_list *serials, preview *seen, limber_error *error) {
    bool is_clear = false;
    if (serials->count == 2 && !table->is_log)
        TRY(place_by_side(table, serials, seen, &is_clear, error));
    if (is_clear && are_at_hand_height(table, seen))
        return LIMBER_OK;
    table->hands[LIMBER_LEFT] = table->hands[LIMBER_RIGHT] = (hand_alias){.is_vacant = true};
    if (serials->count >= 2)
        lb_error_set(table_note(table), LIMBER_OK,
                     "No device is named as a hand, so \"%s\" is read as a tracker. For a hand, name it with the "
                     "option left_hand or "
                     "the option right_hand instead.",
                     shown(serials->names[0]).text);
    return lb_gather_preview(table, seen, error);
}

static limber_status fill_vacancies(device_table *table, const census *found, preview *seen, limber_error *error) {
    const hand_alias *hands = table->hands;
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        if (hands[side].is_vacant && found->sided[side].count > 1)
            return ask_which(found->sided[side].names[1], error);
        if (hands[side].is_vacant && found->sided[side].count == 1)
            set_alias(table, side, found->sided[side].names[0]);
    }
    size_t vacancies = (size_t)hands[LIMBER_LEFT].is_vacant + hands[LIMBER_RIGHT].is_vacant;
    if (vacancies > 0 && found->unsided.count > vacancies)
        return ask_which(found->unsided.names[0], error);
    if (vacancies == 1 && found->unsided.count == 1)
        set_alias(table, hands[LIMBER_RIGHT].is_vacant, found->unsided.names[0]);
    if (vacancies < 2)
        return lb_gather_preview(table, seen, error);
    if (found->unsided.count == 0)
        return try_serials(table, &found->others, seen, error);
    bool is_clear = false;
    TRY(place_by_side(table, &found->unsided, seen, &is_clear, error));
    return is_clear ? LIMBER_OK : ask_which(found->unsided.names[0], error);
}

limber_status lb_find_hands(device_table *table, preview *seen, limber_error *error) {
    census found = {0};
    TRY(take_census(table, &found, error));
    const bool was_vacant[2] = {table->hands[LIMBER_LEFT].is_vacant, table->hands[LIMBER_RIGHT].is_vacant};
    TRY(fill_vacancies(table, &found, seen, error));
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        if (was_vacant[side] && !table->hands[side].is_vacant)
            note_alias(table, side);
    for (size_t i = FIRST_CONTROLLER; i < LOGGED_DEVICES; i++) // A spare controller is no tracker.
        table->devices[i].is_used = false;
    return LIMBER_OK;
}
