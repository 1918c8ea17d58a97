// Varied motion made by code, for timing.
#include "bench/workout.h"

#include "common/system.h"

enum { RATE = 90, EXERCISE_FRAMES = 5 * RATE };

#define HEAD_HEIGHT 1.6f
#define STRIDE_RATE 5.6f // Radians a second: 107 steps a minute.

// How much of each movement there is at the height of an exercise.
typedef struct exercise {
    float speed, side_speed; // m/s
    float turn_rate;         // rad/s
    float crouch;            // m
    float reach;             // 0 for hanging arms, to 1 for wide circles at full stretch.
} exercise;

static const exercise exercises[] = {
    {.speed = 1.4f},
    {.turn_rate = 2},
    {.crouch = 0.7f, .reach = 0.3f},
    {.reach = 1},
    {.speed = 2.6f, .turn_rate = -0.8f},
    {.side_speed = 0.7f, .reach = 0.6f},
    {.speed = -0.7f, .crouch = 0.25f},
    {.turn_rate = -1, .crouch = 0.3f, .reach = 0.9f},
};

static transform place_hand(transform neck, limber_side side, float time, float swing, float reach) {
    float out = side == LIMBER_LEFT ? -1.0f : 1.0f;
    float raise = out * swing + reach * (1.5f + 1.2f * sinf(3.1f * time + out));
    float spread = 0.1f + reach * (0.3f + 0.9f * sinf(1.9f * time - out));
    quat arm = quat_mul(neck.rotation,
                        quat_mul(quat_about(VEC3_RIGHT, raise), quat_about(VEC3_BACK, out * (spread - PI / 2))));
    transform shoulder = {transform_point(neck, (vec3){0.18f * out, -0.15f, 0}), arm};
    float stretch = 0.52f + 0.12f * reach * sinf(4.3f * time);
    return (transform){transform_point(shoulder, (vec3){out * stretch, 0, 0}),
                       quat_mul(arm, quat_about(VEC3_RIGHT, reach * sinf(2.3f * time)))};
}

motion make_workout(void) {
    motion workout = {.body.eye_offset = {0, 0.07f, -0.09f}};
    transform ground = {.rotation = {0, 0, 0, 1}};
    float heading = 0;
    for (size_t i = 0; i < COUNT_OF(exercises) * EXERCISE_FRAMES; i++) {
        const exercise *now = &exercises[i / EXERCISE_FRAMES];
        float time = (float)i / RATE, effort = sinf(PI * (float)(i % EXERCISE_FRAMES) / EXERCISE_FRAMES);
        float pace = effort * fminf(hypotf(now->speed, now->side_speed), 1), stride = STRIDE_RATE * time;
        heading += effort * now->turn_rate / RATE;
        ground.rotation = quat_about(VEC3_UP, heading);
        ground.position = transform_point(ground, vec3_scale((vec3){now->side_speed, 0, -now->speed}, effort / RATE));

        float drop = effort * now->crouch + 0.02f * pace * (1 + cosf(2 * stride));
        vec3 head = {0.025f * pace * sinf(stride), HEAD_HEIGHT - drop, -0.3f * drop};
        transform neck = {transform_point(ground, head), ground.rotation};
        quat glance = quat_mul(quat_about(VEC3_UP, 0.5f * sinf(1.3f * time)),
                               quat_about(VEC3_RIGHT, 0.2f * sinf(time) - 0.6f * drop));

        transform *bones = motion_add(&workout, (double)i / RATE)->bones;
        bones[LIMBER_BONE_HEAD] = (transform){neck.position, quat_mul(neck.rotation, glance)};
        for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
            bones[bone_on(side, LIMBER_BONE_LEFT_HAND)] =
                place_hand(neck, side, time, 0.4f * pace * cosf(stride), effort * now->reach);
    }
    return workout;
}
