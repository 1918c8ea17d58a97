// A random player on the course.
#include "character/stage.h"

#include <stdlib.h>

enum { STEPS_BETWEEN_ESCAPES = 500 };

static void fail_at(int step, const char *what, v3 from) {
    v3 at = stage.now.position;
    cr_assert_fail("step %d: %s, from %.4f %.4f %.4f to %.4f %.4f %.4f, with flags %#x", step, what, (double)from.x,
                   (double)from.y, (double)from.z, (double)at.x, (double)at.y, (double)at.z, stage.now.flags);
}

static void check_step(int step, const limber_character_report *before, float allowed_depth) {
    const limber_physics *physics = stage.scene->physics;
    const limber_character_report *now = &stage.now;
    v3 from = before->position, to = now->position;
    if (!isfinite(to.x + to.y + to.z + now->velocity.x + now->velocity.y + now->velocity.z + now->yaw + now->slope +
                  now->stair_offset + now->height))
        fail_at(step, "a value is not finite", from);
    if (fmaxf(fabsf(to.x), fabsf(to.z)) > COURSE_REACH || to.y < -COURSE_DEPTH - 0.3f)
        fail_at(step, "it left the course", from);

    limber_hit hit = {.size = sizeof hit};
    limber_query query = {.size = sizeof query, .from = now->centre, .kinds = LIMBER_SOLID_KIND_STATIC};
    query.radius = now->radius - allowed_depth;
    query.cylinder = now->height - 2 * now->radius;
    if (physics->overlap(physics->context, &query, &hit, 1))
        fail_at(step, "it is in a wall", from);

    float length = (float)distance(before->centre, now->centre);
    v3 back = {before->centre.x - now->centre.x, before->centre.y - now->centre.y, before->centre.z - now->centre.z};
    query = (limber_query){.size = sizeof query, .from = now->centre, .distance = length, .kinds = query.kinds};
    query.direction = (v3){back.x / length, back.y / length, back.z / length};
    if (length > 0.01f && physics->cast_ray(physics->context, &query, &hit))
        fail_at(step, "it went through a wall", from);
}

// Sneaking, walking or jumping in one of eight directions must get it a metre away.
static void check_it_can_leave(course *course, int step) {
    v3 start = stage.now.position;
    for (int i = 0; i < 24 * 60 && distance(stage.now.position, start) < 1; i++) {
        static const uint32_t ways[] = {0, LIMBER_BUTTON_JUMP, LIMBER_BUTTON_CROUCH};
        limber_character_input input = {.size = sizeof input, .move_y = 1, .buttons = i % 30 ? ways[i / 480] : 0};
        input.view_yaw = 0.7853982f * (float)(i / 60 * 3 % 8);
        course_step(course, stage.frame);
        limber_character_update(stage.character, &input, stage.frame, NULL);
        limber_character_get_report(stage.character, &stage.now);
    }
    if (distance(stage.now.position, start) < 1)
        fail_at(step, "it is stuck", start);
}

typedef struct coverage {
    uint32_t movements, events, flags;
} coverage;

static void play_step(course *course, const limber_character_input *input, int step, float allowed_depth,
                      coverage *covered) {
    limber_character_report before = stage.now;
    course_step(course, stage.frame);
    if (limber_character_update(stage.character, input, stage.frame, NULL) != LIMBER_OK)
        fail_at(step, "the update failed", before.position);
    limber_character_get_report(stage.character, &stage.now);
    check_step(step, &before, allowed_depth);
    covered->movements |= 1U << (uint32_t)stage.now.movement;
    covered->events |= stage.now.events;
    covered->flags |= stage.now.flags;
    if (step % STEPS_BETWEEN_ESCAPES == 0)
        check_it_can_leave(course, step);
}

// LIMBER_SEED plays another game.
static uint64_t seed(void) {
    const char *text = getenv("LIMBER_SEED");
    return text ? strtoull(text, NULL, 10) : 1;
}

SCENE(a_random_player_never_tunnels_or_sticks) {
    course course = course_build(stage.scene);
    course_enable_everything(stage.prefs);
    spawn((v3){0});
    random_player player = {.seed = seed()};
    coverage covered = {0};
    for (int step = 1; step <= 100000; step++) {
        // Chance alone may never bring it to the ladder or the low roof.
        if (step % 2000 == 0)
            spawn(step % 4000 ? (v3){6.7f, 0, -5.6f} : (v3){1.6f, 0, 4.5f});
        play_step(&course, random_player_next(&player), step, 0.001f, &covered);
    }
    cr_assert_eq(covered.movements, (1U << LIMBER_MOVEMENT_COUNT) - 1, "%#x", covered.movements);
    cr_assert_eq(covered.events, LIMBER_CHARACTER_EVENT_LOCK_CHANGED - 1, "%#x", covered.events);
    cr_assert_eq(covered.flags & 0x1FFU, 0x1FFU, "%#x", covered.flags);
}

// Between two fixed steps the report is on the straight line from one to the other, which may cut a corner.
SCENE(nor_with_uneven_frames_hits_a_headset_and_odd_settings) {
    course course = course_build(stage.scene);
    course_enable_everything(stage.prefs);
    prefer("dash.speed", 8);
    spawn((v3){0});
    random_player player = {.seed = seed()};
    dice dice = {seed()};
    limber_transform head = {{0, 1.6f, 0}, {0, 0, 0, 1}};
    coverage covered = {0};
    for (int step = 1; step <= 20000; step++) {
        if (step % 1000 == 0) {
            prefer("ground.step", roll(&dice, 0, 0.6f));
            prefer("ground.slope", roll(&dice, 0.3f, 1.4f));
            prefer("move.air_control", roll(&dice, 0.1f, 1));
            prefer("float.height", roll(&dice, 0, 1) < 0.5f ? 0.01f : roll(&dice, 0.01f, 0.3f));
            prefer("time.rate", roll(&dice, 60, 120));
        }
        v3 way = roll_direction(&dice);
        if (step % 300 == 0)
            limber_character_hit(stage.character, way, roll(&dice, 0, 2), NULL);
        head.position = (v3){sinf((float)step / 50), 1.3f + 0.5f * sinf((float)step / 70), sinf((float)step / 33)};
        limber_character_input input = *random_player_next(&player);
        input.head = step / 2500 % 2 ? &head : NULL;
        stage.frame = roll(&dice, 0.004f, 0.03f);
        play_step(&course, &input, step, 0.1f, &covered);
        stage.frame = 1.0f / 60;
    }
}
