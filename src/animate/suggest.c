// Guesses a state map from the words in clips' names.
#include "animate/bank.h"

#include "base/error.h"
#include "base/text.h"

// Lists are words that each end with a space.
typedef struct state_words {
    const char *needs;   // A name must have one of these. The earlier, the better.
    const char *refuses; // And none of these.
} state_words;

#define CROUCHED "crouch crouching crouched duck sneak sneaking "
#define MOVING "walk walking forward fwd move "
#define OFF_THE_GROUND "jump jumping fall falling air swim swimming climb climbing fly flying levitate "
#define FAST "sprint sprinting fast "

static const state_words vocabulary[LIMBER_MOVEMENT_COUNT] = {
    [LIMBER_MOVEMENT_IDLE] = {"idle stand standing ", CROUCHED OFF_THE_GROUND MOVING "sit sitting lie lying up "},
    [LIMBER_MOVEMENT_WALK] = {"walk walking ", CROUCHED},
    [LIMBER_MOVEMENT_RUN] = {"run running jog jogging ", CROUCHED OFF_THE_GROUND FAST},
    [LIMBER_MOVEMENT_FAST_RUN] = {FAST, CROUCHED OFF_THE_GROUND "walk walking "},
    [LIMBER_MOVEMENT_AIRBORNE] = {"airborne falling fall jump jumping air ", "jacks death "},
    [LIMBER_MOVEMENT_SWIM] = {"swim swimming ", ""},
    [LIMBER_MOVEMENT_CLIMB] = {"climb climbing ladder ", ""},
    [LIMBER_MOVEMENT_CROUCH] = {"crouch crouching crouched duck ", MOVING "run "},
    [LIMBER_MOVEMENT_SNEAK] = {"sneak sneaking crouch crouching crouched ", "idle "},
    [LIMBER_MOVEMENT_DASH] = {"dash dodge ", ""},
};

// Changes of state, and other directions than ahead.
static const char NEVER[] = "start stop end enter exit land landing anticipation to turn pose attack hit "
                            "back backward backwards bwd left right strafe ";
static const char ARMED[] = "fight fighting combat melee sword pistol rifle gun ";
static const char HARMLESS[] = "loop cycle forward fwd armature mixamo com anim animation clip ";

typedef struct word {
    const char *start;
    size_t length;
} word;

static bool is_letter(char c) {
    return lower_case(c) >= 'a' && lower_case(c) <= 'z';
}

// Splits at anything but letters, and before a capital that follows a small letter. Empty after the last.
static word next_word(word last) {
    word next = {last.start + last.length, 0};
    while (*next.start && !is_letter(*next.start))
        next.start++;
    for (const char *at = next.start; is_letter(*at); at++, next.length++)
        if (at > next.start && lower_case(at[-1]) == at[-1] && lower_case(*at) != *at)
            break;
    return next;
}

// The word's place in the list, or LIMBER_NONE.
static int place_in(const char *list, word wanted) {
    for (int place = 0; *list; place++) {
        size_t length = strcspn(list, " ");
        size_t same = 0;
        while (length == wanted.length && same < length && lower_case(wanted.start[same]) == list[same])
            same++;
        if (same == length)
            return place;
        list += length + 1;
    }
    return LIMBER_NONE;
}

static bool has_word(const char *name, const char *list) {
    for (word at = next_word((word){name, 0}); at.length > 0; at = next_word(at))
        if (place_in(list, at) != LIMBER_NONE)
            return true;
    return false;
}

// The higher the better, and 0 for a name that does not suit. The plainest name wins.
static int score_name(const char *name, limber_movement movement) {
    const state_words *words = &vocabulary[movement];
    if (!has_word(name, words->needs) || has_word(name, words->refuses) || has_word(name, NEVER))
        return 0;
    if (movement == LIMBER_MOVEMENT_SNEAK && !has_word(name, "sneak sneaking " MOVING))
        return 0;
    int score = 1000;
    for (word at = next_word((word){name, 0}); at.length > 0 && score > 100; at = next_word(at)) {
        int place = place_in(words->needs, at);
        if (place != LIMBER_NONE)
            score -= place;
        else if (place_in(HARMLESS, at) == LIMBER_NONE)
            score -= at.length == 1 || place_in("idle ", at) == 0 ? 10 : 50; // As in "Walk_A" and "Jump_Idle".
        score -= place_in(ARMED, at) == LIMBER_NONE ? 0 : 10;
    }
    return score;
}

static const char *best_name(const limber_bank *bank, limber_movement movement) {
    const char *best = NULL;
    int best_score = 0;
    for (const bank_entry *entry = bank->entries; entry && entry < bank->entries + bank->count; entry++) {
        int score = score_name(entry->name, movement);
        best = score > best_score ? entry->name : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

limber_status limber_bank_suggest_map(limber_bank *bank, limber_error *error) {
    const char *names[LIMBER_MOVEMENT_COUNT];
    float speeds[LIMBER_MOVEMENT_COUNT];
    for (limber_movement movement = 0; movement < LIMBER_MOVEMENT_COUNT; movement++) {
        const state_mapping *state = &bank->states[movement];
        names[movement] = state->name ? state->name : best_name(bank, movement);
        speeds[movement] = state->name ? state->speed : MEASURED_SPEED;
    }
    // A slowed run is better than the idle that these would fall back to.
    for (limber_movement slower = LIMBER_MOVEMENT_RUN; slower >= LIMBER_MOVEMENT_WALK; slower--)
        if (!names[slower] && !names[LIMBER_MOVEMENT_WALK])
            names[slower] = names[slower + 1];
    return lb_bank_set_map(bank, names, speeds, error);
}
