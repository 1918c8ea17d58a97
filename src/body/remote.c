// A body that shows a remote player: their size and preferences, in place of a calibration.
#include "body/body.h"

#define UNLESS_SET(field, ...) chosen.field = own->field == defaults.field ? theirs->field : own->field;

preferences lb_remote_prefs(const preferences *own, const preferences *theirs) {
    preferences chosen, defaults = lb_prefs_values(NULL);
    BODY_PREFS(UNLESS_SET, UNLESS_SET, UNLESS_SET)

    // These describe a person, and a host may well give its own player's preferences to every body.
    chosen.scale_mode = theirs->scale_mode;
    chosen.scale_blend = theirs->scale_blend;
    chosen.head_x = theirs->head_x;
    chosen.head_y = theirs->head_y;
    chosen.head_z = theirs->head_z;
    chosen.posture = theirs->posture;
    chosen.hand_pose = theirs->hand_pose;
    chosen.hand_smoothing = theirs->hand_smoothing;
    return chosen;
}

binding lb_remote_binding(const remote_player *player) {
    binding made = {
        .calibrated = true, .has_trackers = true, .eye_height = player->eye_height, .arm_span = player->arm_span};
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        bool is_above = role >= LIMBER_ROLE_LEFT_FOOT && player->worn_above & role_bit(role);
        limber_bone bone = lb_role_bone(role);
        made.mount[role] =
            (mount){.bound = true, .bone = is_above ? limber_bone_parent(bone) : bone, .joint = TRANSFORM_IDENTITY};
    }
    return made;
}

// Under another lift than the sender's, the avatar would stand at another height in the world.
tracking_fit lb_remote_fit(const remote_player *player, const rest_body *rest) {
    if (player->lift == 0)
        return lb_tracking_fit(player->eye_height, player->arm_span, rest, &player->prefs);
    return (tracking_fit){rest->eye_height * (1 - player->lift) / player->eye_height, rest->eye_height * player->lift};
}

void lb_body_set_remote_player(limber_body *body, const remote_player *player) {
    tracking_fit was = body->remote_fit;
    bool is_resize = body->is_remote;
    body->is_remote = true;
    body->player = *player;
    lb_body_apply_prefs(body);
    if (is_resize) { // Their joints come at the avatar's scale, so a change of size must not seem to move the head.
        vec3 *headset = &body->state.observe.user.headset.position;
        *headset = vec3_add_scaled((vec3){0, was.lift - body->remote_fit.lift, 0}, *headset, was.scale);
        *headset = vec3_scale(*headset, 1 / body->remote_fit.scale);
    }
    notify_observer(body, BODY_SET_REMOTE_PLAYER, NULL);
}

void lb_body_set_remote_state(limber_body *body, remote_state state) {
    body->remote_state = state;
    body->controls.locomotion = state.locomotion;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        body->controls.owns_hand[side] = state.owned_hands >> side & 1U;
    notify_observer(body, BODY_SET_REMOTE_STATE, NULL);
}

bool lb_body_is_remote(const limber_body *body) {
    return body->is_remote;
}

remote_view lb_body_remote_view(const limber_body *body) {
    const vec3 *foothold = body->state.observe.user.foothold;
    return (remote_view){body->rest->eye_height, body->remote_fit, {foothold[LIMBER_LEFT], foothold[LIMBER_RIGHT]}};
}
