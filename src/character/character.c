// A character's life: creation, settings, and what a host does to it between updates.
#include "character/character.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "character/ground.h"
#include "character/platform.h"
#include "character/query.h"
#include "character/rigid_body.h"
#include "character/sweep.h"
#include "character/transition.h"

static const limber_character_options default_options = {.size = sizeof default_options};

void limber_character_options_init(limber_character_options *options, size_t size) {
    sized_init(options, size, &default_options);
}

static limber_status check_place(vec3 position, float yaw, limber_error *error) {
    if (!(vec3_length(position) < FARTHEST && fabsf(yaw) < 1e6f))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a character's position and yaw must be finite");
    return LIMBER_OK;
}

// Forgets all that it was doing, but not where the player looks.
static void reset_motion(character_state *state, vec3 soles, float yaw) {
    character_state old = *state;
    placement place = {soles, wrap_angle(yaw), 0};
    *state = (character_state){
        .now = place,
        .before = place,
        .mode = IN_AIR,
        .height = old.height,
        .ground = {.point = soles, .normal = VEC3_UP},
        .slope = VEC3_UP,
        .jump = {.count = 1, .launched = true},
        .room = {.is_started = old.room.is_started, .head = old.room.head, .yaw = old.room.yaw, .turn = old.room.turn},
        .held = old.held,
        .look_yaw = old.look_yaw,
        .view_yaw = old.view_yaw,
        .view_pitch = old.view_pitch,
        .reported_movement = old.reported_movement,
        .reported_lock = old.reported_lock,
        .is_disabled = old.is_disabled,
    };
}

// Takes a footing where it has been put, if there is one.
static void arrive(limber_character *character) {
    character_state *state = &character->state;
    character->is_clear = false;
    lb_depenetrate(character);
    state->ground.point = state->now.soles;
    if (lb_snap_to_ground(character, VEC3_ZERO, 0.05f, true)) {
        state->mode = ON_GROUND;
        state->jump = (jump_state){0};
        state->hover = state->hover_speed = 0;
    }
    state->before = state->now;
    state->movement = state->mode == ON_GROUND ? LIMBER_MOVEMENT_IDLE : LIMBER_MOVEMENT_AIRBORNE;
    lb_platform_attach(character);
    lb_rigid_body_place(character);
}

limber_status limber_character_create(const limber_physics *physics, const limber_character_options *options,
                                      limber_character **character, limber_error *error) {
    *character = NULL;
    TRY(CHECK_SIZE(physics, limber_physics, find_ladder, error));
    TRY(CHECK_SIZE(options, limber_character_options, allocator, error));
    limber_character_options chosen = default_options;
    if (options)
        sized_copy(&chosen, options);
    limber_character made = {
        .allocator = lb_allocator_or_default(chosen.allocator),
        .physics = {.size = sizeof made.physics},
        .solid = chosen.solid,
        .floats = chosen.drive == LIMBER_CHARACTER_DRIVE_FLOATING,
    };
    if (physics)
        sized_copy(&made.physics, physics);
    if (!made.physics.cast_ray || !made.physics.sweep || !made.physics.overlap)
        return FAIL(error, LIMBER_ERROR_ARGUMENT,
                    "a character needs physics with its `size`, `cast_ray`, `sweep` and `overlap` set");
    if (!made.floats && chosen.drive != LIMBER_CHARACTER_DRIVE_KINEMATIC)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no drive %d: 0 is kinematic and 1 is floating",
                    (int)chosen.drive);
    limber_solid_info solid;
    TRY(check_place(chosen.position, chosen.yaw, error));
    TRY(lb_rigid_body_check(&made, &solid, error));

    *character = lb_allocate(&made.allocator, 1, sizeof made);
    if (!*character)
        return FAIL_MEMORY(error);
    **character = made;
    limber_character_set_prefs(*character, chosen.prefs);
    (*character)->state.height = standing_height(*character);
    limber_status status = limber_character_place(*character, chosen.position, chosen.yaw, error);
    (*character)->state.reported_movement = (*character)->state.movement;
    return status;
}

void limber_character_destroy(limber_character *character) {
    if (character)
        lb_free(&character->allocator, character);
}

void limber_character_set_prefs(limber_character *character, const limber_prefs *prefs) {
    character->prefs = lb_character_prefs(prefs);
    character->step = 1 / character->prefs.rate;

    character->walkable = cosine(character->prefs.slope_limit) - 1e-4f;
    character_state *state = &character->state;
    state->height = maxf(state->height, 2 * character->prefs.radius);

    // A new float height leaves the capsule where it is, for the spring to move.
    float gap = character->floats ? character->prefs.float_height : GROUND_GAP;
    float rise = character->gap - gap;
    character->gap = gap;
    state->now.soles.y += rise;
    state->before.soles.y += rise;
    state->hover += state->mode == ON_GROUND ? rise : 0;
}

limber_status limber_character_place(limber_character *character, limber_vec3 position, float yaw,
                                     limber_error *error) {
    TRY(check_place(position, yaw, error));
    character_state *state = &character->state;
    lock_state lock = state->lock; // The next update says whether it is still in range.
    reset_motion(state, position, yaw);
    state->lock = lock;
    state->is_placed = true;
    if (!state->is_disabled)
        arrive(character);
    return LIMBER_OK;
}

limber_status limber_character_set_yaw(limber_character *character, float yaw, limber_error *error) {
    TRY(check_place(VEC3_ZERO, yaw, error));
    character->state.now.yaw = character->state.before.yaw = wrap_angle(yaw);
    return LIMBER_OK;
}

limber_status limber_character_hit(limber_character *character, limber_vec3 direction, float strength,
                                   limber_error *error) {
    if (!isfinite(vec3_length(direction)) || !(strength >= 0 && strength <= 100))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a hit needs a finite direction, and a strength from 0 to 100");
    character_state *state = &character->state;
    const character_prefs *prefs = &character->prefs;
    if (state->is_disabled || strength == 0)
        return LIMBER_OK;
    vec3 back = vec3_scale(vec3_normalize(vec3_flat(direction)), strength * prefs->hit_back);
    if (state->mode == IN_WATER || (prefs->hit_up == 0 && (state->mode == ON_GROUND || state->mode == IN_AIR)))
        state->velocity = raised(back, state->velocity.y);
    else
        lb_launch(character, raised(back, strength * prefs->hit_up));
    state->dash = VEC3_ZERO;
    state->timers.dash = state->timers.jump_buffer = 0;
    state->timers.stagger = maxf(state->timers.stagger, strength * prefs->hit_stagger);
    return LIMBER_OK;
}

void limber_character_set_enabled(limber_character *character, uint32_t enabled) {
    character_state *state = &character->state;
    if (state->is_disabled == !enabled)
        return;
    state->is_disabled = !enabled;
    placement shown = interpolated_placement(character);
    limber_solid_info solid;
    if (enabled && !state->is_placed && lb_query_solid(character, character->solid, &solid))
        shown.soles = raised(solid.pose.position, -character->gap - state->height / 2);
    reset_motion(state, shown.soles, shown.yaw);
    if (!enabled) {
        lb_rigid_body_place(character);
        return;
    }
    state->held = UINT32_MAX;       // The button that ended a cutscene is not a jump.
    state->room.is_started = false; // Nor is where the user has wandered meanwhile a walk.
    arrive(character);
}
