#include "body/estimate/gait_cycle.h"

// The farthest that a body travels over a planted foot.
#define SIDE_STANCE 0.38f     // To the side,
#define STAIR_STANCE 0.4f     // on stairs,
#define SQUATTING_STANCE 0.5f // and in a squat,
#define SQUAT_DEPTH 0.55f     // which is this deep.

#define GENTLE_SLOPE 0.1f // Rise over run, between which a stride shortens to that of stairs.
#define STAIR_SLOPE 0.5f

#define WALKING_SWING 0.75f  // Of the stance, at most, so that one foot is always down,
#define BACKWARD_SWING 0.83f // or backward, where the toes come down early,
#define RUN_FROM 1.4f        // until this many metres a second.
#define RUN_BY 2.0f

#define SIDEWAYS_COSINE 0.5f // A course that is nearer to the side than this mixes both ways of walking.

// What is left of each in a stride of no length.
#define LEAST_SWING 0.7f
#define LEAST_CLEARANCE 0.4f

// Fills two of the cycle's gaits, from `first`, with those on either side of the speed.
static void mix_by_speed(const fitted_gaits *gaits, float speed, float weight, int first, gait_cycle *cycle) {
    const fitted_gait *slower = gaits->from_slowest;
    while (slower + 2 < gaits->from_slowest + gaits->count && slower[1].speed < speed)
        slower++;
    float share = ramp(speed, slower[0].speed, slower[1].speed);
    for (int i = 0; i < 2; i++) {
        cycle->gait[first + i] = slower + i;
        cycle->weight[first + i] = weight * (i == 0 ? 1 - share : share);
    }
}

gait_cycle lb_gait_cycle(vec3 velocity, float crouch, float slope) {
    float speed = vec3_length(velocity);
    vec3 course = vec3_normalize(velocity);
    float backward = smoothstep(course.z, -SIDEWAYS_COSINE, SIDEWAYS_COSINE);
    gait_cycle cycle = {.backward = backward};
    mix_by_speed(&lb_forward_gaits, speed, 1 - backward, 0, &cycle);
    mix_by_speed(&lb_backward_gaits, speed, backward, 2, &cycle);

    float own_speed = 0, length = 0;
    for (int i = 0; i < MIXED_GAITS; i++) {
        const fitted_gait *gait = cycle.gait[i];
        own_speed += cycle.weight[i] * gait->speed;
        length += cycle.weight[i] * gait->speed * gait->stance;
        cycle.swing += cycle.weight[i] * gait->swing;
        cycle.landing += cycle.weight[i] * gait->key[0][0];
        cycle.dip += cycle.weight[i] * gait->dip;
    }
    // The stance lasts for as long as the body takes to pass over the foot, so that the foot is at rest.
    float ahead = lerp(length, minf(length, SQUATTING_STANCE), ramp(crouch, SQUAT_DEPTH / 3, SQUAT_DEPTH));
    ahead = minf(ahead, lerp(length, STAIR_STANCE, ramp(fabsf(slope), GENTLE_SLOPE, STAIR_SLOPE)));
    float creep = minf(speed / own_speed, 1);
    float room = 1 / maxf(creep * length * vec3_length((vec3){course.x / SIDE_STANCE, 0, course.z / ahead}), 1);
    cycle.amplitude = creep * room;
    cycle.landing *= cycle.amplitude;
    cycle.stance = room * length / maxf(speed, own_speed);
    cycle.swing *= lerp(LEAST_SWING, 1, cycle.amplitude);
    cycle.swing = lerp(minf(cycle.swing, lerp(WALKING_SWING, BACKWARD_SWING, backward) * cycle.stance), cycle.swing,
                       ramp(speed, RUN_FROM, RUN_BY));
    return cycle;
}

static void bernstein(float t, float weight[GAIT_DEGREE + 1]) {
    static const float binomial[GAIT_DEGREE + 1] = {1, 7, 21, 35, 35, 21, 7, 1};
    float rising = 1, falling = 1;
    memcpy(weight, binomial, sizeof binomial);
    for (int i = 0; i <= GAIT_DEGREE; i++) {
        weight[i] *= rising;
        weight[GAIT_DEGREE - i] *= falling;
        rising *= t;
        falling *= 1 - t;
    }
}

static vec3 turn_for_side(vec3 turn, float share, limber_side side) {
    return vec3_scale((vec3){turn.x, side_sign(side) * turn.y, side_sign(side) * turn.z}, share);
}

// What to add to `along` for the swing to leave and join the stance with no jolt, whatever their durations.
static float join_to_stance(const gait_cycle *cycle, const float (*key)[GAIT_VALUES], const float *basis) {
    const float *lifts = key[GAIT_DEGREE], *lands = key[0];
    float longer = cycle->swing / cycle->stance;
    return basis[1] * (*lifts + longer * (*lifts - *key[GAIT_DEGREE - 1]) - *key[GAIT_DEGREE + 1]) +
           basis[GAIT_DEGREE - 1] * (*lands + longer * (*lands - *key[1]) - *key[GAIT_KEYS - 1]);
}

gait_key lb_gait_key(const gait_cycle *cycle, float seconds, limber_side side) {
    bool swings = seconds > cycle->stance;
    float basis[GAIT_DEGREE + 1];
    bernstein(swings ? (seconds - cycle->stance) / cycle->swing : seconds / cycle->stance, basis);
    union {
        float value[GAIT_VALUES];
        gait_key named;
    } sum = {{0}};
    for (int gait = 0; gait < MIXED_GAITS; gait++) {
        if (cycle->weight[gait] <= 0)
            continue;
        if (swings)
            sum.value[0] += cycle->weight[gait] * join_to_stance(cycle, cycle->gait[gait]->key, basis);
        for (int i = 0; i <= GAIT_DEGREE; i++) {
            const float *key = cycle->gait[gait]->key[(i + (swings ? GAIT_DEGREE : 0)) % GAIT_KEYS];
            for (int value = 0; value < GAIT_VALUES; value++)
                sum.value[value] += cycle->weight[gait] * basis[i] * key[value];
        }
    }

    gait_key key = sum.named;
    return (gait_key){.along = key.along * cycle->amplitude,
                      .clearance = maxf(key.clearance, 0) * lerp(LEAST_CLEARANCE, 1, cycle->amplitude),
                      .pitch = key.pitch * cycle->amplitude,
                      .hips = turn_for_side(key.hips, cycle->amplitude, side),
                      .chest = turn_for_side(key.chest, cycle->amplitude, side),
                      .wrist = {side_sign(side) * key.wrist.x, key.wrist.y, key.wrist.z}};
}
