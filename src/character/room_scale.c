#include "character/room_scale.h"

#include "character/query.h"
#include "character/sweep.h"
#include "character/transition.h"
#include "character/walk.h"

static void follow(limber_character *character, vec3 move) {
    character_state *state = &character->state;

    if (state->mode != ON_GROUND) {
        lb_displace(character, move, LIMBER_SOLID_KIND_ANY);
        return;
    }
    // The user's own steps are no part of the stick's, and show at once.
    placement start = state->now;
    vec3 velocity = state->velocity;
    bool can_push = character->can_push;
    character->can_push = false;
    bool stands = lb_walk(character, move, 0);
    character->can_push = can_push;
    state->velocity = velocity;
    state->before.soles = vec3_add(state->before.soles, vec3_sub(state->now.soles, start.soles));
    state->before.stair_offset += state->now.stair_offset - start.stair_offset;
    if (!stands)
        lb_leave_ground(character);
}

float lb_room_follow(limber_character *character, const limber_transform *head, float yaw) {
    character_state *state = &character->state;
    room_state *room = &state->room;
    room->turn = wrap_angle(room->turn + state->platform_turn);
    room->yaw = wrap_angle(yaw + room->turn);
    if (state->platform_turn != 0)
        room->lean = rotated_by_yaw(room->lean, state->platform_turn);
    if (room->is_started)
        room->lean = vec3_add(room->lean, rotated_by_yaw(vec3_flat(vec3_sub(head->position, room->head)), room->yaw));
    room->head = head->position;
    room->is_started = true;

    lb_depenetrate(character); // Being pushed is no step of the user's.
    vec3 start = state->now.soles;
    if (vec3_length(room->lean) > 0.001f && state->mode != ON_LADDER && state->mode != MANTLING)
        follow(character, keep_to_lane(state->lane, vec3_limit(room->lean, 10)));
    vec3 lean = vec3_sub(room->lean, vec3_flat(vec3_sub(state->now.soles, start)));
    room->lean = vec3_limit(lean, maxf(character->prefs.room_lean, 0.001f));
    room->correction = vec3_sub(room->lean, lean);

    // Looking straight up or down, the crown shows the way.
    quat rotation = quat_normalize(head->rotation);
    vec3 gaze = vec3_scale(quat_back(rotation), -1);
    return wrap_angle(room->yaw + yaw_of(vec3_add_scaled(gaze, quat_up(rotation), -gaze.y)));
}

void lb_room_measure_head(limber_character *character) {
    character_state *state = &character->state;
    room_state *room = &state->room;
    float radius = character->prefs.head_radius;
    placement shown = interpolated_placement(character);
    vec3 head = raised(vec3_add(shown.soles, room->lean), shown.stair_offset + room->head.y);
    float inset = minf(maxf(radius, character->prefs.radius), state->height / 2);

    limber_query ball = lb_query_capsule(character, shown.soles, 0, NOT_DYNAMIC);
    ball.from.y = clamp(head.y, shown.soles.y + character->gap + inset, shown.soles.y + state->height - inset);
    ball.radius = radius;
    ball.cylinder = 0;
    vec3 move = vec3_sub(head, ball.from);
    limber_hit hit;
    if (lb_query_shape(character, ball, move, &hit))
        room->head_depth = maxf(vec3_dot(move, hit.normal) * (hit.distance / vec3_length(move) - 1), 0);
}
