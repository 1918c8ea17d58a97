// A foot between frames. A frame tells when the swing began or ended, so it is timed more finely than frames come.
#include "net/timeline.h"

#define LONGEST_GUESS 0.1f // Seconds past a frame, with none to follow. The planner then carries on by itself.
#define LONGEST_GAP 0.4f   // Between two that can be told to be of one step.
#define LEAST_SLIDE 0.006f // Eye heights: more than rounding alone would move a foot.

// A frame's foot, with its place as it is at the time that is asked for.
typedef struct sighting {
    footstep step;
    limber_ground ground;
    float time; // From that time.
} sighting;

static sighting sight(const moment *moment, double time, vec3 travel, limber_side side) {
    sighting seen = {moment->step[side], moment->ground[side], (float)(moment_time(moment) - time)};
    seen.step.place = vec3_add_scaled(seen.step.place, travel, seen.time);
    if (!moment->has_ground)
        seen.ground = (limber_ground){0, VEC3_UP};
    return seen;
}

static sighting between(sighting a, sighting b, float share) {
    a.step.place = vec3_lerp(a.step.place, b.step.place, share);
    a.step.yaw += wrap_angle(b.step.yaw - a.step.yaw) * share;
    a.step.duration = lerp(a.step.duration, b.step.duration, share);
    a.ground = (limber_ground){lerp(a.ground.height, b.ground.height, share),
                               vec3_lerp(a.ground.normal, b.ground.normal, share)};
    return a;
}

// How much of the way from one time to another is gone, the first being past.
static float share_gone(float from, float to) {
    return clamp(-from / greater(to - from, 1e-3f), 0, 1);
}

static sighting carry_on(sighting a) {
    a.step.phase = lesser(a.step.phase - lesser(a.time, 0) / a.step.duration, 1);
    return a;
}

static sighting follow(sighting a, sighting b) {
    float reached = b.time - b.step.down_for; // When the foot had b's phase.
    bool was_swinging = a.step.phase < 1;
    bool is_new_step = was_swinging ? b.step.phase < a.step.phase || b.time - a.time > LONGEST_GAP
                                    : b.step.down_for < LONGEST_DOWN - 0.01f && reached > a.time + 0.02f;
    if (!is_new_step) {
        float share = share_gone(a.time, was_swinging ? reached : b.time);
        sighting now = between(a, b, share);
        now.step.phase = lerp(a.step.phase, b.step.phase, share);
        now.step.sliding = !was_swinging && vec3_distance(a.step.place, b.step.place) > LEAST_SLIDE;
        return now;
    }
    float lifted = greater(reached - b.step.phase * b.step.duration, a.time);
    if (lifted >= 0)
        return carry_on(a);
    b.step.phase *= share_gone(lifted, reached);
    return b;
}

void lb_timeline_step(const timeline *timeline, double time, limber_side side, moment *shown) {
    vec3 travel = shown->strand[STRAND_TRAVEL].place;
    int index = lb_timeline_find(timeline, time);
    const moment *from = &timeline->moment[index], *to = index + 1 < timeline->count ? from + 1 : NULL;
    sighting now = sight(from, time, travel, side);
    bool joins =
        to && lb_strands_join(&from->strand[LIMBER_ROLE_HEAD], &to->strand[LIMBER_ROLE_HEAD], LIMBER_ROLE_HEAD);
    sighting next = joins ? sight(to, time, travel, side) : now;
    if (!now.step.present) {
        now = between(now, next, share_gone(now.time, next.time)); // For the ground under a tracked foot.
    } else if (joins && next.step.present) {
        now = follow(now, next);
    } else {
        now.step.present = -now.time < LONGEST_GUESS;
        now = carry_on(now);
    }
    shown->step[side] = now.step;
    shown->ground[side] = now.ground;
}
