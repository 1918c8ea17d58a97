// Measures a clip from its feet: the floor, the ground's speed, and the strides.
#include "animate/foot_track.h"

#define STANDING_SHARE 0.2f  // Even a sprint has a foot down for this much of the time.
#define SLOWEST_WALK 0.3f    // Leg lengths a second.
#define SHORTEST_STEP 0.15f  // Leg lengths.
#define SHORTEST_STRIDE 0.2f // Seconds.

enum { BISECTIONS = 24, MOST_STRIDES = 64 };

float lb_foot_track_quantile(const foot_track *foot_track, float share) {
    const foot_sample *end = foot_track->samples + foot_track->count;
    float low = INFINITY;
    float high = -INFINITY;
    double total = 0;
    for (const foot_sample *now = foot_track->samples; now < end; now++) {
        low = now->weight > 0 ? minf(low, now->value) : low;
        high = now->weight > 0 ? maxf(high, now->value) : high;
        total += now->weight;
    }
    if (!(total > 0))
        return 0;
    for (int i = 0; i < BISECTIONS; i++) {
        float middle = (low + high) / 2;
        double below = 0;
        for (const foot_sample *now = foot_track->samples; now < end; now++)
            below += now->value <= middle ? now->weight : 0;
        *(below < share * total ? &low : &high) = middle;
    }
    return high;
}

float lb_foot_track_find_floor(foot_track *foot_track) {
    for (foot_sample *now = foot_track->samples; now < foot_track->samples + foot_track->count; now++) {
        now->value = minf(sole_height(now->own[LIMBER_LEFT]), sole_height(now->own[LIMBER_RIGHT]));
        now->weight = 1;
    }
    return lb_foot_track_quantile(foot_track, STANDING_SHARE);
}

// The median, along one axis, of the velocity of the front of a foot that is down. Heels are left out, because
// animators often rock a landing foot about its ankle.
static float ground_speed_along(foot_track *foot_track, float floor, vec3 axis) {
    foot_track->samples[0].weight = 0;
    for (foot_sample *now = foot_track->samples + 1; now < foot_track->samples + foot_track->count; now++) {
        limber_side side = now->own[LIMBER_LEFT].front.y < now->own[LIMBER_RIGHT].front.y ? LIMBER_LEFT : LIMBER_RIGHT;
        vec3 from = now[-1].own[side].front;
        vec3 to = now->own[side].front;
        now->value = vec3_dot(vec3_sub(to, from), axis) / now->seconds;
        now->weight =
            now->seconds * smoothstep(maxf(from.y, to.y) - floor, 0.06f * foot_track->leg, 0.01f * foot_track->leg);
    }
    return lb_foot_track_quantile(foot_track, 0.5f);
}

vec3 lb_foot_track_find_ground_velocity(foot_track *foot_track) {
    for (foot_sample *now = foot_track->samples; now < foot_track->samples + foot_track->count; now++) {
        now->value = minf(now->own[LIMBER_LEFT].front.y, now->own[LIMBER_RIGHT].front.y);
        now->weight = 1;
    }
    float floor = lb_foot_track_quantile(foot_track, STANDING_SHARE);
    return (vec3){ground_speed_along(foot_track, floor, VEC3_RIGHT), 0,
                  ground_speed_along(foot_track, floor, VEC3_BACK)};
}

static float left_lead(const foot_sample *now, vec3 ahead) {
    return vec3_dot(vec3_sub(now->own[LIMBER_LEFT].heel, now->own[LIMBER_RIGHT].heel), ahead);
}

// The left foot's lead over the right as a wave of `count` cycles: the amplitudes of its sine and cosine.
typedef struct wave {
    float sine, cosine;
} wave;

static wave fit_wave(const foot_track *foot_track, vec3 ahead, uint32_t count) {
    double start = foot_track->samples[0].time;
    float duration = (float)(foot_track->samples[foot_track->count - 1].time - start);
    wave sum = {0, 0};
    for (const foot_sample *now = foot_track->samples + 1; now < foot_track->samples + foot_track->count; now++) {
        float lead = left_lead(now, ahead);
        float angle = 2 * PI * (float)count * (float)(now->time - start) / duration;
        sum.sine += lead * sine(angle) * 2 * now->seconds / duration;
        sum.cosine += lead * cosine(angle) * 2 * now->seconds / duration;
    }
    return sum;
}

// In a side-step the feet never pass each other, but ahead or astern each must lead in its turn.
static bool feet_alternate(const foot_track *foot_track, vec3 ahead) {
    float least = 0;
    float most = 0;
    for (const foot_sample *now = foot_track->samples; now < foot_track->samples + foot_track->count; now++) {
        least = minf(least, left_lead(now, ahead));
        most = maxf(most, left_lead(now, ahead));
    }
    return fabsf(ahead.x) > fabsf(ahead.z) || minf(-least, most) > 0.3f * maxf(-least, most);
}

clip_strides lb_foot_track_find_strides(foot_track *foot_track) {
    const foot_sample *first = foot_track->samples;
    const foot_sample *last = first + foot_track->count - 1;
    float duration = (float)(last->time - first->time);
    clip_strides found = {0};
    if (duration < SHORTEST_STRIDE)
        return found;
    vec3 travel = vec3_scale(vec3_flat(vec3_sub(last->hips, first->hips)), 1 / duration);
    vec3 velocity = vec3_sub(travel, lb_foot_track_find_ground_velocity(foot_track));
    if (vec3_length(velocity) < SLOWEST_WALK * foot_track->leg || !feet_alternate(foot_track, vec3_normalize(velocity)))
        return found;
    float strongest = square(SHORTEST_STEP * foot_track->leg);
    for (uint32_t count = 1; count <= MOST_STRIDES && (float)count * SHORTEST_STRIDE <= duration; count++) {
        wave fit = fit_wave(foot_track, vec3_normalize(velocity), count);
        float strength = square(fit.sine) + square(fit.cosine);
        if (strength > strongest) {
            float phase = arc_tangent(fit.cosine, fit.sine) / (2 * PI);
            found = (clip_strides){count, phase < 0 ? phase + 1 : phase, velocity};
            strongest = strength;
        }
    }
    // A walk's step is half its stride, and a sprint's a sixth. A lunge or a roll is far from either.
    float step_share = root(strongest) * (float)found.count / (vec3_length(velocity) * duration);
    return step_share > 0.1f && step_share < 0.9f ? found : (clip_strides){0};
}
