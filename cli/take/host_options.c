// The options that stand in for a game.
#include "take/host_options.h"

#include "common/system.h"
#include "common/terminal.h"
#include "util/geometry.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const option own_hands_option = {
    .name = "--own-hands", .value = "left|right|both", .help = "Make hands the host's: exact, and never clamped."};
const option base_option = {
    .name = "--base", .value = "FILE", .help = "A motion file to loop as the host's own animation."};
const option weight_option = {.name = "--weight",
                              .value = "REGION=WEIGHT",
                              .help = "How much of a region is solved rather than the base's. Repeatable."};
const option locomotion_option = {
    .name = "--locomotion", .value = "FROM,TO", .help = "Hand the legs to the base for these seconds. Repeatable."};
const option travel_option = {
    .name = "--travel", .value = "X,Z", .help = "Metres a second that the stick carries the player: then, or always."};
const option seat_option = {
    .name = "--seat", .value = "X,Y,Z[,YAW]", .help = "Pin the hips there, turned YAW degrees to the left."};
const option footrest_option = {
    .name = "--footrest", .value = "SIDE=X,Y,Z", .help = "Where the seat holds an ankle. Repeatable."};
const option desktop_option = {.name = "--desktop",
                               .help = "Use only the head, as a keyboard and mouse would give it."};
const option curl_option = {
    .name = "--curl", .value = "[SIDE=]CURLS", .help = "0 to 1: one for all fingers, or five from the thumb."};
const option splay_option = {.name = "--splay", .value = "[SIDE=]SPLAYS", .help = "-1 to 1, likewise."};

#define FARTHEST_PLACE 1e4f
#define FASTEST_TRAVEL 100.0f

// Reads numbers with commas between them, and returns how many.
static size_t read_numbers(const option *option, const char *text, float *numbers, size_t least_count,
                           size_t most_count, float low, float high) {
    size_t count = 0;
    for (char *end = NULL; !end || *end; count++) {
        const char *start = end ? end + 1 : text;
        float number = strtof(start, &end);
        if (end == start || (*end && *end != ',') || count == most_count)
            die("%s takes %s, not \"%s\"", option->name, option->value, text);
        if (!(number >= low && number <= high))
            die("%s takes numbers from %g to %g, not \"%s\"", option->name, low, high, text);
        numbers[count] = number;
    }
    if (count < least_count)
        die("%s takes %s, not \"%s\"", option->name, option->value, text);
    return count;
}

// Steps `text` over "left=" or "right=", and returns whether what follows is for this side.
static bool is_for_side(const option *option, const char **text, limber_side side) {
    if (!strchr(*text, '='))
        return true;
    char *name = split_pair(option, *text, text);
    bool is_left = strcasecmp(name, "left") == 0;
    if (!is_left && strcasecmp(name, "right") != 0)
        die("%s: the side must be left or right, not \"%s\"", option->name, name);
    free(name);
    return is_left == (side == LIMBER_LEFT);
}

static void read_weight(limber_controls *controls, const char *pair) {
    const struct {
        const char *name, *group;
        float *weight;
    } regions[] = {
        {"head", "upper", &controls->head_weight},
        {"spine", "upper", &controls->spine_weight},
        {"left_arm", "upper", &controls->arm_weight[LIMBER_LEFT]},
        {"right_arm", "upper", &controls->arm_weight[LIMBER_RIGHT]},
        {"hips", "lower", &controls->hips_weight},
        {"left_leg", "lower", &controls->leg_weight[LIMBER_LEFT]},
        {"right_leg", "lower", &controls->leg_weight[LIMBER_RIGHT]},
    };
    const char *value = NULL;
    char *name = split_pair(&weight_option, pair, &value);
    size_t found = 0;
    for (size_t i = 0; i < COUNT_OF(regions); i++)
        if (strcasecmp(name, regions[i].name) == 0 || strcasecmp(name, regions[i].group) == 0)
            found += read_numbers(&weight_option, value, regions[i].weight, 1, 1, 0, 1);
    if (!found)
        die("--weight: there is no region \"%s\"; there are head, spine, left_arm, right_arm, hips, left_leg and "
            "right_leg, and upper and lower for the first four and the rest",
            name);
    free(name);
}

static void read_footrest(limber_seat *seat, const char *pair, limber_side side) {
    if (!strchr(pair, '='))
        die("--footrest takes %s, not \"%s\"", footrest_option.value, pair);
    float place[3];
    if (!is_for_side(&footrest_option, &pair, side))
        return;
    read_numbers(&footrest_option, pair, place, 3, 3, -FARTHEST_PLACE, FARTHEST_PLACE);
    seat->foot[side].position = (vec3){place[0], place[1], place[2]};
    seat->has_foot[side] = 1;
}

static limber_seat read_seat(const arguments *arguments) {
    float given[4] = {0};
    read_numbers(&seat_option, option_text(arguments, &seat_option), given, 3, 4, -FARTHEST_PLACE, FARTHEST_PLACE);
    limber_seat seat = {.size = sizeof seat,
                        .hips = {{given[0], given[1], given[2]}, quat_about(VEC3_UP, given[3] * DEGREES)}};
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        seat.foot[side].rotation = seat.hips.rotation;
        size_t cursor = 0;
        for (const char *pair; (pair = option_next(arguments, &footrest_option, &cursor));)
            read_footrest(&seat, pair, side);
    }
    return seat;
}

// Returns whether the option was given for this hand.
static bool read_fingers(const arguments *arguments, const option *option, limber_side side, float low, float *values) {
    bool is_given = false;
    size_t cursor = 0;
    for (const char *text; (text = option_next(arguments, option, &cursor));) {
        if (!is_for_side(option, &text, side))
            continue;
        size_t count = read_numbers(option, text, values, 1, LIMBER_FINGER_COUNT, low, 1);
        if (count != 1 && count != LIMBER_FINGER_COUNT)
            die("%s takes one number or five, not \"%s\"", option->name, text);
        for (size_t finger = count; finger < LIMBER_FINGER_COUNT; finger++)
            values[finger] = values[0];
        is_given = true;
    }
    return is_given;
}

static void require_together(const arguments *arguments, const option *given, const option *needed) {
    if (option_given(arguments, given) && !option_given(arguments, needed))
        die("%s needs %s %s", given->name, needed->name, needed->value);
}

host_plan read_host_plan(const arguments *arguments) {
    require_together(arguments, &weight_option, &base_option);
    require_together(arguments, &footrest_option, &seat_option);
    host_plan plan = {.base_path = option_text(arguments, &base_option),
                      .has_seat = option_given(arguments, &seat_option),
                      .has_locomotion = option_given(arguments, &locomotion_option),
                      .has_travel = option_given(arguments, &travel_option),
                      .is_desktop = option_given(arguments, &desktop_option)};
    limber_controls_init(&plan.controls, sizeof plan.controls);
    size_t cursor = 0;
    for (const char *pair; (pair = option_next(arguments, &weight_option, &cursor));)
        read_weight(&plan.controls, pair);
    if (plan.has_seat)
        plan.seat = read_seat(arguments);
    float travel[2] = {0};
    if (plan.has_travel)
        read_numbers(&travel_option, option_text(arguments, &travel_option), travel, 2, 2, -FASTEST_TRAVEL,
                     FASTEST_TRAVEL);
    plan.travel = (vec3){travel[0], 0, travel[1]};

    enum { BOTH = 2 };
    int owned = option_choice(arguments, &own_hands_option, LIMBER_NONE);
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        limber_fingers *fingers = &plan.fingers[side];
        fingers->size = sizeof *fingers;
        bool has_curl = read_fingers(arguments, &curl_option, side, 0, fingers->curl);
        plan.has_fingers[side] = read_fingers(arguments, &splay_option, side, -1, fingers->splay) || has_curl;
        plan.controls.owns_hand[side] = owned == side || owned == BOTH;
    }
    return plan;
}

bool is_stick_held(const arguments *arguments, double time) {
    bool is_held = false;
    size_t cursor = 0;
    for (const char *text; (text = option_next(arguments, &locomotion_option, &cursor));) {
        float span[2];
        read_numbers(&locomotion_option, text, span, 2, 2, 0, 1e9f);
        if (span[1] <= span[0])
            die("--locomotion must end after it begins, not \"%s\"", text);
        is_held = is_held || (time >= span[0] && time < span[1]);
    }
    return is_held;
}
