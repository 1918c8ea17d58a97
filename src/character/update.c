// One update, and the fixed steps within it.
#include "base/error.h"
#include "base/sized.h"
#include "character/actions.h"
#include "character/climb.h"
#include "character/facing.h"
#include "character/lock.h"
#include "character/locomotion.h"
#include "character/platform.h"
#include "character/rigid_body.h"
#include "character/room_scale.h"
#include "character/sweep.h"
#include "character/swim.h"

// A longer frame cuts too many corners for a body to follow by its velocity.
#define LONGEST_DRIVEN_FRAME 0.055f

// Times that are this near are the same: a float's sixtieth of a second is not quite a step.
#define SAME_TIME 1e-5

#define LEAST_RUNNING_EFFORT 0.5f // Of the stick.
#define LEAST_PASSAGE 0.1f        // Sliding along a wall with less of the stick than this counts as standing.

static limber_status check_input(const limber_character_input *input, float seconds, limber_error *error) {
    const limber_transform *head = input->head;
    const struct {
        const char *name;
        float length, most;
    } fields[] = {
        {"move_x", input->move_x, 1e6f},
        {"move_y", input->move_y, 1e6f},
        {"view_yaw", input->view_yaw, 1e6f},
        {"look_yaw", input->look_yaw, 1e6f},
        {"look_pitch", input->look_pitch, 1e6f},
        {"lane", vec3_length(input->lane), 1e9f},
        {"aim", vec3_length(input->aim), 1e9f},
        {"head position", head ? vec3_length(head->position) : 0, 1e4f},
        {"head rotation", head ? quat_dot(head->rotation, head->rotation) - 1 : 0, 0.5f},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!(fabsf(fields[i].length) <= fields[i].most))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the input's %s is not finite, or is far out of range",
                        fields[i].name);
    if (input->candidate_count &&
        (!input->candidates || input->candidates->size < SIZE_THROUGH(limber_candidate, solid)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the input's candidates are NULL, or their `size` is not set");
    if (!(seconds >= 0 && seconds < INFINITY))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "an update's seconds must be 0 or more, not %g", (double)seconds);
    return LIMBER_OK;
}

static void read_buttons_and_look(character_state *state, const limber_character_input *input) {
    state->pressed |= input->buttons & ~state->held;
    state->held = input->buttons;
    state->look_yaw = wrap_angle(state->look_yaw + input->look_yaw);
    state->view_yaw = wrap_angle(state->look_yaw + input->view_yaw);
    state->view_pitch = clamp(state->view_pitch + input->look_pitch, -PI / 2, PI / 2);
    state->lane = is_zero(vec3_flat(input->lane)) ? VEC3_ZERO : vec3_normalize(vec3_flat(input->lane));
}

static intent take_intent(character_state *state, const limber_character_input *input) {
    intent asked = {.held = state->held, .pressed = state->pressed, .aim = input->aim, .has_head = input->head != NULL};
    state->pressed = 0;
    if (state->timers.stagger > 0) {
        asked.held &= LIMBER_BUTTON_CROUCH;
        asked.pressed = 0;
        return asked;
    }
    vec3 stick = vec3_limit((vec3){input->move_x, 0, -input->move_y}, 1);
    asked.stick_y = -stick.z;
    asked.heading = state->view_yaw == 0 ? stick : rotated_by_yaw(stick, state->view_yaw);
    asked.wish = keep_to_lane(state->lane, asked.heading);
    asked.wish = vec3_length(asked.wish) < 1e-3f ? VEC3_ZERO : asked.wish;
    return asked;
}

// How much of the stick moves the character over the ground, from 0 to 1.
static float effort_of(const character_state *state, const intent *intent) {
    bool is_blocked = state->timers.blocked > 0 && state->mode == ON_GROUND;
    float passage = is_blocked ? state->passage : 1;
    return passage < LEAST_PASSAGE ? 0 : vec3_length(intent->wish) * passage;
}

static limber_movement movement_of(const limber_character *character, const intent *intent, float effort) {
    const character_state *state = &character->state;
    if (state->mode == IN_WATER)
        return LIMBER_MOVEMENT_SWIM;
    if (state->mode == ON_LADDER || state->mode == MANTLING)
        return LIMBER_MOVEMENT_CLIMB;
    if (state->timers.dash > 0)
        return LIMBER_MOVEMENT_DASH;
    if (!is_grounded(character))
        return LIMBER_MOVEMENT_AIRBORNE;
    if (state->is_crouched)
        return effort == 0 ? LIMBER_MOVEMENT_CROUCH : LIMBER_MOVEMENT_SNEAK;
    if (effort < LEAST_RUNNING_EFFORT)
        return effort == 0 ? LIMBER_MOVEMENT_IDLE : LIMBER_MOVEMENT_WALK;
    return intent->held & LIMBER_BUTTON_SPRINT ? LIMBER_MOVEMENT_FAST_RUN : LIMBER_MOVEMENT_RUN;
}

// Each timer lasts the nearest whole number of steps.
static void count_down(timers *left, float step) {
    float *all[] = {&left->dash,   &left->dash_cooldown, &left->stagger,     &left->no_steering, &left->no_ladder,
                    &left->wedged, &left->sliding,       &left->jump_buffer, &left->blocked};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        *all[i] = *all[i] > 1.5f * step ? *all[i] - step : 0;
}

static void take_step(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    state->before = state->now;
    lb_fit_height(character, intent);
    lb_find_water(character);
    if (!lb_mantle(character) && !lb_climb_ladder(character, intent) && !lb_swim(character, intent))
        lb_locomote(character, intent);
    lb_platform_attach(character);
    lb_face(character, intent);

    float effort = effort_of(state, intent);
    limber_movement movement = movement_of(character, intent, effort);
    state->events |= movement != state->reported_movement ? LIMBER_CHARACTER_EVENT_STATE_CHANGED : 0;
    state->movement = state->reported_movement = movement;
    state->is_travelling = effort > 0 || state->timers.dash > 0;
    if (state->now.stair_offset != 0) {
        state->now.stair_offset *= decay(character->prefs.stair_half_life, character->step);
        state->now.stair_offset = fabsf(state->now.stair_offset) < 1e-5f ? 0 : state->now.stair_offset;
    }
    count_down(&state->timers, character->step);
}

// Steps run ahead of the host's time, and the report looks back. So smoothness costs the input no delay.
static void take_steps(limber_character *character, const limber_character_input *input, float seconds) {
    character_state *state = &character->state;
    state->ahead -= (double)minf(seconds, character->prefs.catch_up);
    while (state->ahead < -SAME_TIME) {
        intent intent = take_intent(state, input);
        take_step(character, &intent);
        state->ahead += 1 / (double)character->prefs.rate;
    }
    state->ahead = state->ahead < SAME_TIME ? 0 : state->ahead;
}

limber_status limber_character_update(limber_character *character, const limber_character_input *input, float seconds,
                                      limber_error *error) {
    character_state *state = &character->state;
    if (state->is_disabled)
        return LIMBER_OK;
    limber_character_input given = {.size = sizeof given};
    if (input && input->size < SIZE_THROUGH(limber_character_input, head))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the input's `size` is not set");
    if (input)
        sized_copy(&given, input);
    limber_solid_info solid;
    TRY(check_input(&given, seconds, error));
    TRY(lb_rigid_body_check(character, &solid, error));

    state->events = 0;
    state->platform_turn = state->room.head_depth = 0;
    state->room.correction = VEC3_ZERO;
    if (state->ahead < (double)seconds) // Else this frame is still within the last step.
        state->body.is_path_curved = state->body.is_pushing = false;
    character->can_push = character->floats && seconds < LONGEST_DRIVEN_FRAME;
    read_buttons_and_look(state, &given);

    lb_rigid_body_read_back(character, &solid, seconds);
    lb_platform_carry(character);
    character->is_clear = false;
    if (state->was_penetrated) // Otherwise that can wait for a step that needs it.
        lb_depenetrate(character);
    if (given.head)
        state->view_yaw = lb_room_follow(character, given.head, state->view_yaw);
    lb_lock_on(character, &given);
    take_steps(character, &given, seconds);
    if (given.head)
        lb_room_measure_head(character);
    lb_rigid_body_drive(character, &solid, seconds);
    return LIMBER_OK;
}
