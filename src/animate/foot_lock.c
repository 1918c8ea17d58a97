// Keeps feet planted on other legs. Copied angles make a standing foot slip, by however much the hips' width, the
// knee's place and the foot's length differ. The shift that undoes the slip is carried exactly while the foot is down,
// and is otherwise as near to nothing as it can be: a Kalman smoother, whose process noise is zero during contact.
#include "animate/foot_track.h"

#include "base/error.h"
#include "base/memory.h"

// Heights and speeds are in leg lengths.
#define DOWN_HEIGHT 0.05f
#define LIFTED_HEIGHT 0.1f
#define FREE_HEIGHT 0.25f // Above this a foot is left as the clip has it.
#define STILL_SPEED 0.4f
#define SWING_SPEED 1.0f
#define RELEASE_TIME 0.1f // Seconds in which a swinging foot forgets its shift.
#define MOST_SHIFT 0.4f

enum { SMOOTHED_LOOPS = 5 }; // A loop is smoothed five times round and the middle loop is kept, so that its ends agree.

typedef struct kalman_state {
    vec3 shift, slip;
    float variance, noise; // The variances of the shift, and of its change since the sample before.
} kalman_state;

static kalman_state step_to(const foot_sample *now, limber_side side, float leg, vec3 ground_velocity) {
    sole from = now[-1].source[side];
    sole to = now->source[side];
    vec3 wanted = sole_travel(from, to, front_share_of(from, to, leg));
    float height = maxf(fabsf(sole_height(from)), fabsf(sole_height(to)));
    float speed =
        vec3_distance(vec3_scale(wanted, 1 / now->seconds), ground_velocity) - vec3_length(ground_velocity) / 2;
    float contact = smoothstep(height, LIFTED_HEIGHT * leg, DOWN_HEIGHT * leg) *
                    smoothstep(speed, SWING_SPEED * leg, STILL_SPEED * leg);
    vec3 own = sole_travel(now[-1].own[side], now->own[side], front_share_of(from, to, leg));
    return (kalman_state){.slip = vec3_scale(vec3_sub(own, wanted), contact),
                          .noise = square((1 - contact) / RELEASE_TIME) * now->seconds};
}

// There is an estimate for the first sample, and one for each step of each loop.
static void smooth_shifts(const foot_track *foot_track, limber_side side, vec3 ground_velocity, kalman_state *all,
                          size_t count) {
    all[0] = (kalman_state){.variance = 1e3f};
    for (size_t i = 1; i < count; i++) {
        const foot_sample *now = &foot_track->samples[1 + (i - 1) % (foot_track->count - 1)];
        all[i] = step_to(now, side, foot_track->leg, ground_velocity);
        float variance = all[i - 1].variance + all[i].noise;
        float kept = 1 / (1 + variance * now->seconds);
        all[i].shift = vec3_scale(vec3_sub(all[i - 1].shift, all[i].slip), kept);
        all[i].variance = variance * kept;
    }
    for (size_t i = count - 1; i > 0; i--) {
        float gain = all[i - 1].variance / (all[i - 1].variance + all[i].noise);
        all[i - 1].shift = vec3_lerp(all[i - 1].shift, vec3_add(all[i].shift, all[i].slip), gain);
    }
}

static foot_move move_of(const foot_sample *now, limber_side side, vec3 shift, float leg) {
    float wanted = sole_height(now->source[side]);
    float own = sole_height(now->own[side]);
    float planted = smoothstep(fabsf(wanted), FREE_HEIGHT * leg, LIFTED_HEIGHT * leg);
    shift = vec3_scale(vec3_limit(shift, MOST_SHIFT * leg), planted);
    // A foot that the source holds high may yet go through the floor here, and is lifted just clear of it.
    float depth = wanted > 0 ? -own : -INFINITY;
    shift.y = maxf((wanted - own) * planted, depth);
    float share = maxf(planted, ramp(depth, 0, DOWN_HEIGHT * leg));
    return (foot_move){vec3_scale(shift, share > 1e-6f ? 1 / share : 0), QUAT_IDENTITY, share};
}

limber_status lb_foot_track_plant_feet(foot_track *foot_track, vec3 ground_velocity, const limber_allocator *allocator,
                                       limber_error *error) {
    size_t steps = foot_track->count - 1;
    size_t count = 1 + steps * (foot_track->is_loop ? SMOOTHED_LOOPS : 1);
    kalman_state *all = lb_allocate(allocator, count, sizeof *all);
    if (!all)
        return FAIL_MEMORY(error);
    const kalman_state *kept = all + (foot_track->is_loop ? steps * (SMOOTHED_LOOPS / 2) : 0);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        smooth_shifts(foot_track, side, ground_velocity, all, count);
        for (size_t i = 0; i < foot_track->count; i++)
            foot_track->samples[i].moves[side] = move_of(&foot_track->samples[i], side, kept[i].shift, foot_track->leg);
    }
    lb_free(allocator, all);
    return LIMBER_OK;
}
