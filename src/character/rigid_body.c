#include "character/rigid_body.h"

#include "base/error.h"
#include "character/query.h"
#include "character/sweep.h"
#include "character/transition.h"

#define PARKING_DEPTH 1000.0f // Metres.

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

limber_status lb_rigid_body_check(const limber_character *character, limber_solid_info *solid, limber_error *error) {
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
typedef struct contact_response {
    vec3 move, velocity;
} contact_response;

static vec3 without_push(vec3 v, vec3 normal, float most) {
    return vec3_add_scaled(v, normal, -clamp(vec3_dot(v, normal), 0, most));
}

// The rules have already dealt with all that is not dynamic, so the engine's word on those is left out.
static contact_response remove_scenery_response(const limber_character *character, vec3 centre,
                                                contact_response response, float seconds) {
    const character_state *state = &character->state;
    limber_query capsule = lb_query_capsule(character, state->now.soles, 0.1f, NOT_DYNAMIC);
    capsule.from = centre;
    limber_hit hits[MOST_OVERLAPS + 1];
    uint32_t count = lb_query_overlaps(character, &capsule, hits);
    if (state->platform.solid)
        hits[count++] = (limber_hit){.normal = state->ground.normal, .kind = LIMBER_SOLID_KIND_KINEMATIC};
    for (uint32_t i = 0; i < count; i++) {
        // A static surface can do no more than stop an approach.
        float approach = maxf(-vec3_dot(state->body.velocity, hits[i].normal), 0);
        float most = hits[i].kind == LIMBER_SOLID_KIND_STATIC ? approach : INFINITY;
        response.velocity = without_push(response.velocity, hits[i].normal, most);
        response.move = without_push(response.move, hits[i].normal, most * seconds + MOVING_SKIN);
    }
    return response;
}

void lb_rigid_body_read_back(limber_character *character, const limber_solid_info *solid, float seconds) {
    character_state *state = &character->state;
    if (!character->can_push || seconds == 0)
        return;
    vec3 expected = vec3_add_scaled(state->body.start, state->body.velocity, seconds);
    contact_response response = {vec3_sub(solid->pose.position, expected),
                                 vec3_sub(solid->velocity, state->body.velocity)};
    float rounding = 1e-4f + 1e-6f * vec3_length(expected);
    if (vec3_length(response.move) < rounding && vec3_length(response.velocity) < 0.01f)
        return;
    response = remove_scenery_response(character, solid->pose.position, response, seconds);
    if (vec3_length(response.move) > rounding)
        lb_displace(character, keep_to_lane(state->lane, response.move), NOT_DYNAMIC);

    // One contact may be felt in several frames of one step, but can give no more than the speed that the body has.
    vec3 way = vec3_normalize(response.velocity);
    vec3 own = vec3_add(state->velocity, vec3_add(state->inherited_velocity, state->platform.velocity));
    float gain = clamp(vec3_dot(vec3_sub(solid->velocity, own), way), 0, vec3_length(response.velocity));
    vec3 velocity = vec3_add_scaled(state->velocity, way, gain);
    if (state->mode == ON_GROUND && velocity.y > 1)
        lb_launch(character, velocity);
    else
        state->velocity = state->mode == ON_GROUND ? vec3_flat(velocity) : velocity;
}

static vec3 interpolated_centre(const limber_character *character) {
    return centre_over(character, interpolated_placement(character).soles);
}

static void drive(limber_character *character, vec3 start, vec3 velocity, bool is_placed) {
    rigid_body_state *asked = &character->state.body;
    asked->start = start;
    asked->velocity = character->floats ? velocity : VEC3_ZERO;
    float radius = character->prefs.radius;
    float cylinder = maxf(character->state.height - 2 * radius, 0);
    limber_capsule capsule = {sizeof capsule, is_placed, start, asked->velocity, radius, cylinder};
    if (character->solid)
        character->physics.drive_capsule(character->physics.context, character->solid, &capsule);
}

void lb_rigid_body_place(limber_character *character) {
    drive(character, interpolated_centre(character), character->state.platform.velocity, true);
}

void lb_rigid_body_park(limber_character *character) {
    drive(character, raised(interpolated_centre(character), -PARKING_DEPTH), VEC3_ZERO, true);
}

void lb_rigid_body_restore(limber_character *character) {
    drive(character, character->state.body.start, character->state.body.velocity, true);
}

void lb_rigid_body_drive(limber_character *character, const limber_solid_info *solid, float seconds) {
    const character_state *state = &character->state;
    vec3 move = vec3_sub(interpolated_centre(character), solid->pose.position);
    bool is_path_curved = state->body.is_path_curved && !state->body.is_pushing;
    if (!character->can_push || is_path_curved || vec3_length(move) > 100 * seconds)
        lb_rigid_body_place(character);
    else
        drive(character, solid->pose.position, vec3_add_scaled(state->platform.velocity, move, 1 / (seconds + TINY)),
              false);
}
