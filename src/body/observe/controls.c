// What the host imposes: a seat, its own walk, and its base pose's hips and torso.
#include "body/observe/steps.h"

#define FARTHEST_WALK 0.4f // From the body, in an adult's metres. A walk that plays elsewhere is drawn along.

// An adult's metres a second of the stick's travel, at which the feet leave their trackers and come back.
#define RELEASE_SPEED 0.1f
#define RETURN_SPEED 0.05f

// Lays `share` of a pose over a joint that may have some weight already.
static void lay_over(observed_joint *joint, transform pose, float share) {
    if (share <= 0)
        return;
    float both = lerp(joint->weight, 1, share);
    bool mixes = joint->weight > 0 && share < 1;
    *joint = (observed_joint){mixes ? transform_blend(joint->pose, pose, share / both) : pose, both, true};
}

// Pinned hips enter the solve as a tracker's would.
static void pin_hips(transform hips, float share, observation *seen) {
    lay_over(&seen->joint[LIMBER_ROLE_HIPS], hips, share);
    lay_over(&seen->hips_turn, hips, share);
    seen->pinned = lerp(seen->pinned, 1, share);
}

static void impose_seat(const observe_setup *setup, const tracking *tracking, user_memory *memory, observation *seen) {
    const limber_seat *seat = setup->controls->seat;
    memory->seated =
        move_toward(memory->seated, seat ? 1 : 0, (seen->seconds + TINY) / (setup->prefs->seat_seconds + TINY));
    if (seat) {
        memory->seat = *seat;
        memory->seat.hips = pose_from_world(&tracking->space, seat->hips);
        for (limber_side side = 0; side < SIDE_COUNT; side++)
            memory->seat.foot[side] = pose_from_world(&tracking->space, seat->foot[side]);
    }
    float share = smoothstep(memory->seated, 0, 1);
    if (share > 0)
        pin_hips(room_from_steady(tracking, memory->seat.hips), share, seen);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        imposed_foot *foot = &seen->seat[side];
        foot->weight = memory->seat.has_foot[side] ? share : 0;
        if (foot->weight > 0)
            *foot = (imposed_foot){room_from_steady(tracking, memory->seat.foot[side]), QUAT_IDENTITY, share};
    }
}

imposed_foot lb_base_foot(const observe_setup *setup, const tracking *tracking, limber_side side, float weight) {
    const limber_pose *base = setup->last_base;
    transform joint = base_hips(tracking, base);
    vec3 near = vec3_limit(vec3_flat(joint.position), FARTHEST_WALK * setup->figure->leg_scale);
    joint.position = (vec3){near.x, joint.position.y, near.z};
    limber_bone toes = limb_bone(LIMBER_BONE_LEFT_TOES, side);
    for (limber_bone bone = limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side); bone < toes; bone++)
        joint = transform_mul(joint, (transform){setup->rest->offset[bone], base->rotation[bone]});
    return (imposed_foot){joint, base->rotation[toes], weight};
}

// While the stick moves the player, the legs pass to the host's walk if it asks for that. Otherwise they leave their
// trackers for the gait. A user who is off their feet is carried as they are.
static void hand_over_legs(const observe_setup *setup, const tracking *tracking, const last_frame *last,
                           observe_memory *memory, observation *seen) {
    const limber_controls *controls = setup->controls;
    fitting_memory *shares = &memory->fitting;
    float least_speed = (shares->release_share > 0 ? RETURN_SPEED : RELEASE_SPEED) * setup->figure->size;
    bool travels = setup->prefs->hands_over && (vec3_length(seen->travel) > least_speed || seen->is_falling);
    bool stands = last->posture <= LIMBER_POSTURE_CROUCHING && memory->user.seated <= 0;
    bool walks = stands && controls->locomotion && controls->base;
    bool is_released = stands && !walks && (controls->locomotion || travels);
    float most = seen->seconds / setup->prefs->handover_seconds;
    shares->walk_share = move_toward(shares->walk_share, walks ? 1 : 0, most);
    shares->release_share = move_toward(shares->release_share, is_released ? 1 : 0, most);
    seen->is_handing_over = shares->walk_share + shares->release_share > 0;
    float kept = smoothstep(shares->release_share, 1, 0);
    seen->estimated_legs = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        float walked = smoothstep(shares->walk_share, 0, 1);
        seen->walk[side] = walked > 0 ? lb_base_foot(setup, tracking, side, walked) : (imposed_foot){0};
        seen->joint[LIMBER_ROLE_LEFT_FOOT + side].weight *= kept;
        seen->joint[LIMBER_ROLE_LEFT_KNEE + side].weight *= kept * (1 - walked) * (1 - seen->seat[side].weight);
        float untracked = 1 - seen->joint[LIMBER_ROLE_LEFT_FOOT + side].weight;
        seen->estimated_legs += controls->leg_weight[side] * (1 - walked) * untracked / SIDE_COUNT;
    }
}

static void impose_torso(const observe_setup *setup, const tracking *tracking, observation *seen) {
    const limber_controls *controls = setup->controls;
    seen->base.spine_weight = controls->spine_weight;
    seen->base.head_weight = controls->head_weight;
    if (!controls->base)
        return;
    const quat *local = controls->base->rotation;
    transform hips = base_hips(tracking, controls->base);
    seen->base.waist =
        transform_mul(hips, (transform){setup->rest->offset[LIMBER_BONE_SPINE], local[LIMBER_BONE_SPINE]});
    memcpy(seen->base.local, local, sizeof seen->base.local);
    pin_hips(hips, 1 - controls->hips_weight, seen);
}

static limber_posture forced_posture(const observe_setup *setup, const user_memory *memory) {
    if (setup->prefs->posture != POSTURE_DETECT)
        return setup->prefs->posture - 1;
    if (setup->remote)
        return setup->remote->posture;
    return lb_user_sits(setup, memory) ? LIMBER_POSTURE_SITTING : LIMBER_NONE;
}

void lb_impose_controls(const observe_setup *setup, const tracking *tracking, const last_frame *last,
                        observe_memory *memory, observation *seen) {
    seen->pinned = 0;
    impose_seat(setup, tracking, &memory->user, seen);
    impose_torso(setup, tracking, seen);
    hand_over_legs(setup, tracking, last, memory, seen);
    seen->forced_posture = forced_posture(setup, &memory->user);
}
