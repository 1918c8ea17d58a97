#include "track/size/level.h"

#include "base/smooth.h"

#define LONGEST_LEAN 0.5f // Of the height, along the floor. A head that goes farther at one level has left any seat.

// Seconds.
#define WALK_PROOF 2.0f // For each LONGEST_LEAN that is walked.
#define MOST_SEEN 30.0f // A level then moves as slowly as it ever will.
#define GUESS_HALF_LIFE 0.25f
#define FALLING_HALF_LIFE 5.0f
#define BOBBING_HALF_LIFE 0.5f
#define LEGS_HALF_LIFE 0.15f
#define STRAY_REACH_HALF_LIFE 1.0f

// Standing tall is rarer than slouching, so a level rises more readily than it falls, and ever more slowly. Straight
// arms are a sign of a straight back, and hasten it.
static void refine(level *level, const size_signs *signs, float seconds) {
    float share = signs->height / level->height;
    float fit = arms_fit(signs->reach, signs->height);
    float rising = GUESS_HALF_LIFE + level->seen * lerp(2, 0.3f, signs->spread * fit);
    float stands_lower = signs->hanging * fit * ramp(share, 0.98f, 0.97f) * (1 - signs->bobs);
    float falling = FALLING_HALF_LIFE + 16 * level->seen * (1 - stands_lower);
    bool is_glimpse = level->seen < GLIMPSE;
    float half_life = is_glimpse ? GUESS_HALF_LIFE : (share > 1 ? rising : falling);
    // Every change of scale shifts the avatar, so one that would gain next to nothing is not made.
    float evidence = signs->steady * (is_glimpse ? 1 : signs->worn * ramp(fabsf(share - 1), 0.003f, 0.005f)) * seconds;
    level->height = minf(lerp(signs->height, level->height, decay(half_life, evidence)), HIGHEST_EYE_HEIGHT);

    // A dancer is never steady, but has been there all the same.
    float there = maxf(signs->steady, is_glimpse ? signs->upright / 2 : 0) * ramp(fabsf(share - 1), 0.02f, 0.01f);
    level->seen = minf(level->seen + signs->worn * there * seconds, MOST_SEEN);
}

static void note_limbs(level *level, const size_signs *signs, float seconds) {
    if (signs->steady > 0) {
        level->foot = signs->lowest_tracker;
        level->hands = signs->hanging > 0 ? signs->lower_wrist : INFINITY;
        level->legs_away = lerp(signs->legs_away, level->legs_away, decay(LEGS_HALF_LIFE, signs->steady * seconds));
    }
    // Arms that are surely straight overrule a stray reading.
    float straight = maxf(signs->spread, level->has_travelled ? signs->hanging : 0);
    straight *= arms_fit(signs->reach, level->height);
    level->reach = lerp(signs->reach, level->reach, decay(STRAY_REACH_HALF_LIFE, straight * seconds));
    if (signs->height < (1 + SWAY) * level->height)
        level->reach = maxf(level->reach, signs->reach);
}

// Returns the evidence for a walk.
static float follow_travel(level *level, const size_signs *signs, float seconds) {
    level->bobbing =
        flush_to_zero(lerp(signs->bobs * signs->upright, level->bobbing, decay(BOBBING_HALF_LIFE, seconds)));
    if (distance_along_floor(signs->place, level->place) < LONGEST_LEAN * level->height)
        return 0;
    level->place = signs->place;
    level->has_travelled = true;
    return WALK_PROOF * ramp(level->bobbing, 0.4f, 0.7f); // A wheelchair rolls level.
}

standing lb_level_visit(level *level, const size_signs *signs, float seconds) {
    refine(level, signs, seconds);
    note_limbs(level, signs, seconds);
    float fit = arms_fit(signs->reach, level->height);
    float by_arms = 1 - arms_too_long(level->reach, level->height);
    float possible = by_arms * (1 - signs->legs_away);
    float steady = signs->worn * signs->steady * seconds, held = possible * steady;
    standing shown = {
        .held = held,
        .hung = held * signs->hanging * fit,
        .swung = possible * signs->worn * signs->upright * seconds * signs->swinging * fit,
        .spread = by_arms * steady * signs->spread * fit, // Surer than a guess at which trackers are on legs.
        .walked = possible * follow_travel(level, signs, seconds),
    };
    float too_short = level->proof > 0 ? 0 : held * signs->hanging * ramp(signs->reach / level->height, 0.87f, 0.85f);
    float unseated = shown.spread + shown.walked;
    level->proof = clamp(level->proof + shown.hung + shown.swung + unseated - too_short, -PROVEN, MOST_PROOF);
    level->unseated = minf(level->unseated + unseated + (level->has_travelled ? shown.hung : 0), MOST_PROOF);
    return shown;
}

void lb_level_check_reach(level *level, float reach) {
    if (reach > LONG_ARMS * level->height && reach > 1.05f * level->reach) {
        level->proof = level->unseated = 0;
        level->reach = reach;
    }
}

// A low level is more often an adult's seat than a child's height, so there the arms alone do not settle it.
float lb_level_sureness(const level *level) {
    float usual = ramp(level->height, 1.3f, 1.45f) * (1 - arms_too_long(level->reach, level->height));
    return maxf(ramp(level->unseated, 0, PROVEN), usual * ramp(level->proof, 0, PROVEN));
}

float lb_level_seatedness(const level *level) {
    float could_sit = ramp(level->height, HIGHEST_SEATED_EYES, HIGHEST_SEATED_EYES - 0.05f);
    float signs = maxf(arms_too_long(level->reach, level->height), ramp(level->legs_away, 0.3f, 0.7f));
    return could_sit * ramp(level->unseated, PROVEN, 0) * signs;
}
