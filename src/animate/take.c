// Measures a clip from its feet: the floor, the ground's speed, and the strides.
#include "animate/take.h"

#define STANDING_SHARE 0.2f  // Even a sprint has a foot down for this much of the time.
#define SLOWEST_WALK 0.3f    // Legs a second.
#define SHORTEST_STEP 0.15f  // Legs.
#define SHORTEST_STRIDE 0.2f // Seconds.

enum { BISECTIONS = 24, MOST_STRIDES = 64 };

float lb_take_quantile(const take *take, float share) {
    const moment *end = take->moments + take->count;
    float low = INFINITY;
    float high = -INFINITY;
    double total = 0;
    for (const moment *now = take->moments; now < end; now++) {
        low = now->weight > 0 ? minf(low, now->value) : low;
        high = now->weight > 0 ? maxf(high, now->value) : high;
        total += now->weight;
    }
    if (!(total > 0))
        return 0;
    for (int i = 0; i < BISECTIONS; i++) {
        float middle = (low + high) / 2;
        double below = 0;
        for (const moment *now = take->moments; now < end; now++)
            below += now->value <= middle ? now->weight : 0;
        *(below < share * total ? &low : &high) = middle;
    }
    return high;
}

float lb_take_find_floor(take *take) {
    for (moment *now = take->moments; now < take->moments + take->count; now++) {
        now->value = minf(sole_height(now->own[LIMBER_LEFT]), sole_height(now->own[LIMBER_RIGHT]));
        now->weight = 1;
    }
    return lb_take_quantile(take, STANDING_SHARE);
}

// The median, along one axis, of the velocity of the front of a foot that is down. Heels are left out, because
// animators often rock a landing foot about its ankle.
static float find_belt_along(take *take, float floor, vec3 axis) {
    take->moments[0].weight = 0;
    for (moment *now = take->moments + 1; now < take->moments + take->count; now++) {
        limber_side side = now->own[LIMBER_LEFT].front.y < now->own[LIMBER_RIGHT].front.y ? LIMBER_LEFT : LIMBER_RIGHT;
        vec3 from = now[-1].own[side].front;
        vec3 to = now->own[side].front;
        now->value = vec3_dot(vec3_sub(to, from), axis) / now->seconds;
        now->weight = now->seconds * smoothstep(maxf(from.y, to.y) - floor, 0.06f * take->leg, 0.01f * take->leg);
    }
    return lb_take_quantile(take, 0.5f);
}

vec3 lb_take_find_belt(take *take) {
    for (moment *now = take->moments; now < take->moments + take->count; now++) {
        now->value = minf(now->own[LIMBER_LEFT].front.y, now->own[LIMBER_RIGHT].front.y);
        now->weight = 1;
    }
    float floor = lb_take_quantile(take, STANDING_SHARE);
    return (vec3){find_belt_along(take, floor, VEC3_RIGHT), 0, find_belt_along(take, floor, VEC3_BACK)};
}

static float left_lead(const moment *now, vec3 ahead) {
    return vec3_dot(vec3_sub(now->own[LIMBER_LEFT].heel, now->own[LIMBER_RIGHT].heel), ahead);
}

// The left foot's lead over the right as a wave of `count` cycles: the amplitudes of its sine and cosine.
typedef struct wave {
    float sine, cosine;
} wave;

static wave fit_wave(const take *take, vec3 ahead, uint32_t count) {
    double start = take->moments[0].time;
    float duration = (float)(take->moments[take->count - 1].time - start);
    wave sum = {0, 0};
    for (const moment *now = take->moments + 1; now < take->moments + take->count; now++) {
        float lead = left_lead(now, ahead);
        float angle = 2 * PI * (float)count * (float)(now->time - start) / duration;
        sum.sine += lead * sine(angle) * 2 * now->seconds / duration;
        sum.cosine += lead * cosine(angle) * 2 * now->seconds / duration;
    }
    return sum;
}

// In a side-step the feet never pass each other, but ahead or astern each must lead in its turn.
static bool feet_take_turns(const take *take, vec3 ahead) {
    float least = 0;
    float most = 0;
    for (const moment *now = take->moments; now < take->moments + take->count; now++) {
        least = minf(least, left_lead(now, ahead));
        most = maxf(most, left_lead(now, ahead));
    }
    return fabsf(ahead.x) > fabsf(ahead.z) || minf(-least, most) > 0.3f * maxf(-least, most);
}

clip_strides lb_take_find_strides(take *take) {
    const moment *first = take->moments;
    const moment *last = first + take->count - 1;
    float duration = (float)(last->time - first->time);
    clip_strides found = {0};
    if (duration < SHORTEST_STRIDE)
        return found;
    vec3 travel = vec3_scale(vec3_flat(vec3_sub(last->hips, first->hips)), 1 / duration);
    vec3 velocity = vec3_sub(travel, lb_take_find_belt(take));
    if (vec3_length(velocity) < SLOWEST_WALK * take->leg || !feet_take_turns(take, vec3_normalize(velocity)))
        return found;
    float strongest = square(SHORTEST_STEP * take->leg);
    for (uint32_t count = 1; count <= MOST_STRIDES && (float)count * SHORTEST_STRIDE <= duration; count++) {
        wave fit = fit_wave(take, vec3_normalize(velocity), count);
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
