// The character's own body in the host's engine. The floating drive gives it the velocity that takes it to where the
// rules have gone, and takes back whatever the engine then made it do instead.
#include "character/character.h"

#include "base/error.h"

static const struct {
    uint32_t flag;
    const char *advice;
} faults[] = {
    {LIMBER_SOLID_TURNS, "can tip over: lock its rotation about all three axes"},
    {LIMBER_SOLID_FALLS, "is under the engine's gravity, and the character adds its own: turn the body's gravity off"},
    {LIMBER_SOLID_RUBS, "has friction, which would stick it to walls: set its friction to 0"},
    {LIMBER_SOLID_DAMPED, "is damped, which would slow it: set its linear damping to 0"},
};

static limber_status refuse(limber_error *error, const char *advice) {
    return FAIL(error, LIMBER_ERROR_ARGUMENT, "the character's body %s", advice);
}

limber_status lb_solid_check(const limber_character *character, limber_solid_info *solid, limber_error *error) {
    *solid = (limber_solid_info){0};
    if (!character->solid && !character->floats)
        return LIMBER_OK;
    if (!character->solid)
        return refuse(error, "is missing: set the options' `solid` to a dynamic capsule, or use the kinematic drive");
    if (!character->physics.get_solid || !character->physics.drive_capsule)
        return refuse(error, "cannot be driven: give the physics its `get_solid` and `drive_capsule` callbacks");
    if (!lb_query_solid(character, character->solid, solid))
        return refuse(error,
                      "is not in the physics world, or its pose is not finite: add it, or disable the character");
    if (solid->flags & LIMBER_SOLID_NOT_CAPSULE)
        return refuse(error, "has the wrong shape: give it one upright capsule, centred on it");
    if (!character->floats)
        return solid->kind == LIMBER_SOLID_KIND_KINEMATIC
                   ? LIMBER_OK
                   : refuse(error, "is not kinematic: make it so, or make it dynamic and use the floating drive");
    if (solid->kind != LIMBER_SOLID_KIND_DYNAMIC)
        return refuse(error, "is not dynamic: give it a mass, or use the kinematic drive");
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (solid->flags & faults[i].flag)
            return refuse(error, faults[i].advice);
    return LIMBER_OK;
}

// What the engine did to the body beyond what was asked.
typedef struct shove {
    vec3 move, velocity;
} shove;

static vec3 without_push(vec3 v, vec3 normal, float most) {
    return vec3_add_scaled(v, normal, -clamp(vec3_dot(v, normal), 0, most));
}

// The rules have already dealt with all that is not dynamic, so the engine's word on those is left out.
static shove discount_scenery(const limber_character *character, vec3 centre, shove shove, float seconds) {
    const character_state *state = &character->state;
    limber_query capsule = lb_query_capsule(character, state->now.soles, 0.1f, NOT_DYNAMIC);
    capsule.from = centre;
    limber_hit hits[MOST_OVERLAPS + 1];
    uint32_t count = lb_query_overlaps(character, &capsule, hits);
    if (state->ride.solid)
        hits[count++] = (limber_hit){.normal = state->ground.normal, .kind = LIMBER_SOLID_KIND_KINEMATIC};
    for (uint32_t i = 0; i < count; i++) {
        // A static surface can do no more than stop an approach.
        float approach = maxf(-vec3_dot(state->solid.velocity, hits[i].normal), 0);
        float most = hits[i].kind == LIMBER_SOLID_KIND_STATIC ? approach : INFINITY;
        shove.velocity = without_push(shove.velocity, hits[i].normal, most);
        shove.move = without_push(shove.move, hits[i].normal, most * seconds + MOVING_SKIN);
    }
    return shove;
}

void lb_solid_heed(limber_character *character, const limber_solid_info *solid, float seconds) {
    character_state *state = &character->state;
    if (!character->can_push || seconds == 0)
        return;
    vec3 expected = vec3_add_scaled(state->solid.start, state->solid.velocity, seconds);
    shove shove = {vec3_sub(solid->pose.position, expected), vec3_sub(solid->velocity, state->solid.velocity)};
    float rounding = 1e-4f + 1e-6f * vec3_length(expected);
    if (vec3_length(shove.move) < rounding && vec3_length(shove.velocity) < 0.01f)
        return;
    shove = discount_scenery(character, solid->pose.position, shove, seconds);
    if (vec3_length(shove.move) > rounding)
        lb_shift(character, keep_to_lane(state->lane, shove.move), NOT_DYNAMIC);

    // One contact may be felt in several frames of one step, but can give no more than the speed that the body has.
    vec3 way = vec3_normalize(shove.velocity);
    vec3 own = vec3_add(state->velocity, vec3_add(state->drift, state->ride.velocity));
    float gain = clamp(vec3_dot(vec3_sub(solid->velocity, own), way), 0, vec3_length(shove.velocity));
    vec3 velocity = vec3_add_scaled(state->velocity, way, gain);
    if (state->mode == ON_GROUND && velocity.y > 1)
        lb_launch(character, velocity);
    else
        state->velocity = state->mode == ON_GROUND ? vec3_flat(velocity) : velocity;
}

static vec3 centre_shown(const limber_character *character) {
    return centre_over(character, lb_placing_shown(character).soles);
}

static void drive(limber_character *character, vec3 start, vec3 velocity, bool is_placed) {
    solid_state *asked = &character->state.solid;
    asked->start = start;
    asked->velocity = character->floats ? velocity : VEC3_ZERO;
    float radius = character->prefs.radius;
    float cylinder = maxf(character->state.height - 2 * radius, 0);
    limber_capsule capsule = {sizeof capsule, is_placed, start, asked->velocity, radius, cylinder};
    if (character->solid)
        character->physics.drive_capsule(character->physics.context, character->solid, &capsule);
}

void lb_solid_place(limber_character *character) {
    drive(character, centre_shown(character), character->state.ride.velocity, true);
}

// Asks again what was last asked.
void lb_solid_restore(limber_character *character) {
    drive(character, character->state.solid.start, character->state.solid.velocity, true);
}

// The next frame is taken to be as long as the last. If it is not, the body misses, and is aimed again.
void lb_solid_drive(limber_character *character, const limber_solid_info *solid, float seconds) {
    const character_state *state = &character->state;
    vec3 move = vec3_sub(centre_shown(character), solid->pose.position);
    bool is_bent = state->solid.is_bent && !state->solid.is_pushing;
    if (!character->can_push || is_bent || vec3_length(move) > 100 * seconds)
        lb_solid_place(character);
    else
        drive(character, solid->pose.position, vec3_add_scaled(state->ride.velocity, move, 1 / (seconds + TINY)),
              false);
}
