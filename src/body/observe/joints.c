// Weighs each role's joint. A lost one is carried with the body for a while, and then fades out. One that comes back
// glides from there to its device.
#include "body/heading.h"
#include "body/observe/steps.h"
#include "track/calibration/record.h"

// Seconds.
#define EARLIER_PERIOD 0.15f // About how long a tracker's flyaway goes unnoticed.
#define ENTRY_SECONDS 0.6f   // For a tracker that has just been calibrated to take its joint over.
#define RETREAT_HALF_LIFE 0.04f

// An adult's metres.
#define LOWERING_SPEED 0.55f                          // A second. A lost hand that went faster would seem to fly away.
#define HANGING_WRIST ((vec3){0.25f, -0.42f, -0.05f}) // The right one, from the upper chest.
#define FLAT_BELOW 0.02f // The height of a sole whose foot is flat on the ground, under a tracker on its shin,
#define FREE_ABOVE 0.12f // and of one that turns with the shin.

#define SMOOTHSTEP_PEAK 1.5f // Its greatest slope.

// A hand rides on the chest, a leg's tracker on the floor under the body, and any other under the head.
static transform carrier_of(limber_role role, const last_frame *last, const observation *seen) {
    vec3 head = seen->joint[LIMBER_ROLE_HEAD].pose.position;
    if (role < LIMBER_ROLE_HIPS)
        return (transform){vec3_add(head, last->chest.position), last->chest.rotation};
    bool is_on_leg = role >= LIMBER_ROLE_LEFT_FOOT && role <= LIMBER_ROLE_RIGHT_KNEE;
    return (transform){{0, is_on_leg ? seen->floor : head.y, 0}, last->facing};
}

static float fade_seconds(const observe_setup *setup, limber_role role, vec3 held) {
    if (role >= LIMBER_ROLE_HIPS)
        return setup->prefs->fade_seconds;
    held.x *= side_sign(role - LIMBER_ROLE_LEFT_HAND);
    float distance = vec3_distance(vec3_scale(held, 1 / setup->figure->size), HANGING_WRIST);
    return maxf(setup->prefs->fade_seconds, SMOOTHSTEP_PEAK * distance / LOWERING_SPEED);
}

static void hold(const observe_setup *setup, limber_role role, bool flew_off, float seconds, joint_memory *memory) {
    dropout *dropout = &memory->dropout;
    if (dropout->returned > 0) {
        memory->weight_then = memory->weight;
        memory->fade_seconds = fade_seconds(setup, role, dropout->held.position);
    }
    advance_dropout(dropout, false, seconds);
    float fading = setup->prefs->freeze ? 0 : dropout->lost_for - setup->prefs->hold_seconds;
    memory->weight = memory->weight_then * smoothstep(fading, memory->fade_seconds, 0);
    if (flew_off) // The last of a flyaway's poses are already wrong.
        dropout->held = transform_blend(memory->earlier[0], dropout->held, decay(RETREAT_HALF_LIFE, seconds));
}

// `pose` is in the carrier's space.
static void follow(transform pose, float weight, float seconds, bool keeps_earlier, joint_memory *memory) {
    dropout *dropout = &memory->dropout;
    if (dropout->returned <= 0) {
        memory->weight_then = memory->weight;
        dropout->lost_for = memory->weight > 0 ? dropout->lost_for : LONG_AGO;
    }
    float before = smoothstep(dropout->returned, 0, 1);
    float back = advance_dropout(dropout, true, seconds * lerp(1, RETURN_SECONDS / ENTRY_SECONDS, memory->slowness));
    memory->slowness = back < 1 ? memory->slowness : 0;
    // `held` is kept as what is shown, so each frame covers its own share of what is left of the way.
    bool glides = back < 1 && memory->weight_then > 0;
    dropout->held = glides ? transform_blend(dropout->held, pose, (back - before) / (1 - before)) : pose;
    memory->weight = back < 1 ? lerp(memory->weight_then, weight, back) : weight;
    if (before < 1 || keeps_earlier) {
        memory->earlier[0] = before < 1 ? dropout->held : memory->earlier[1];
        memory->earlier[1] = dropout->held;
    }
}

typedef struct weighing {
    const observe_setup *setup;
    const tracking *tracking;
    const last_frame *last;
    bool keeps_earlier;
} weighing;

// The bone whose rotation a role's pose has.
static limber_bone carrying_bone(const observe_setup *setup, const tracking *tracking, limber_role role) {
    return is_joint(tracking, role) ? lb_role_bone(role) : setup->binding->mount[role].bone;
}

static observed_joint weigh_present(const weighing *job, const observation *seen, limber_role role, bool is_live,
                                    joint_memory *memory) {
    const devices *devices = &job->tracking->devices;
    transform carrier = carrier_of(role, job->last, seen), pose = job->tracking->joint[role];
    if (devices->switched & role_bit(role)) // From a tracker to a joint or back, it glides as after a long loss.
        memory->dropout = (dropout){memory->dropout.held, LONG_AGO, 0};
    if (is_live) {
        bool is_owned = (owned_roles(job->setup->controls) & role_bit(role)) != 0;
        follow(transform_mul(transform_inverse(carrier), pose), devices->weight[role],
               is_owned ? LONG_AGO : seen->seconds, job->keeps_earlier, memory);
    } else {
        hold(job->setup, role, devices->loss[role] == LIMBER_LOSS_FLEW_OFF, seen->seconds, memory);
    }
    bool is_exact = is_live && memory->dropout.returned >= 1;
    return (observed_joint){is_exact ? pose : transform_mul(carrier, memory->dropout.held), memory->weight, is_live};
}

// Most roles have no device, and cost little.
static inline void weigh(const weighing *job, const observation *seen, limber_role role, bool is_live,
                         joint_memory *memory, observed_joint *joint) {
    if (!is_live && role >= LIMBER_ROLE_HIPS && !job->setup->binding->mount[role].bound &&
        !is_joint(job->tracking, role))
        memory->slowness = 1;
    if (is_live || memory->weight > 0) {
        *joint = weigh_present(job, seen, role, is_live, memory);
        return;
    }
    memory->dropout.returned = 0;
    memory->dropout.lost_for = LONG_AGO;
    *joint = (observed_joint){TRANSFORM_IDENTITY, 0, false};
}

static void finish_hand(const observe_setup *setup, limber_side side, bool was_live, fitting_memory *memory,
                        observation *seen) {
    const preferences *prefs = setup->prefs;
    observed_joint *hand = &seen->joint[hand_role(side)];
    seen->owns_hand[side] = hand->is_live && setup->controls->owns_hand[side];
    if (prefs->hand_smoothing > 0 && hand->is_live && was_live && !seen->owns_hand[side])
        hand->pose.rotation =
            quat_blend(hand->pose.rotation, memory->smoothed_hand[side], decay(prefs->hand_smoothing, seen->seconds));
    memory->smoothed_hand[side] = hand->pose.rotation;

    // An arm that nothing drives passes to the base pose, and comes back as quickly as its hand does.
    bool is_undriven = !hand->is_live && hand->weight < 1 && seen->joint[LIMBER_ROLE_LEFT_ELBOW + side].weight <= 0;
    float seconds = is_undriven ? prefs->fade_seconds : (seen->owns_hand[side] ? TINY : RETURN_SECONDS);
    memory->unclaimed_arm[side] =
        move_toward(memory->unclaimed_arm[side], is_undriven ? 1 : 0, (seen->seconds + TINY) / seconds);
}

// A tracker above the ankle knows only the shin. Near the ground the foot stays flat under it, unless the leg lies.
static quat foot_under_shin(transform shin, vec3 normal, float clearance) {
    const float lying = 0.3f, standing = 0.7f; // Cosines of the shin's tilt.
    vec3 up = quat_up(shin.rotation);
    float flat = smoothstep(clearance, FREE_ABOVE, FLAT_BELOW) * smoothstep(vec3_dot(up, normal), lying, standing);
    return quat_mul(quat_between(up, vec3_normalize(vec3_lerp(up, normal, flat))), shin.rotation);
}

static void finish_foot(const observe_setup *setup, const tracking *tracking, limber_side side, observation *seen) {
    const foot *foot = &setup->figure->side[side].foot;
    limber_ground ground = seen->ground[side];
    transform *ankle = &seen->joint[LIMBER_ROLE_LEFT_FOOT + side].pose;
    float height = ankle->position.y - ground.height;
    if (carrying_bone(setup, tracking, LIMBER_ROLE_LEFT_FOOT + side) != limb_bone(LIMBER_BONE_LEFT_FOOT, side))
        ankle->rotation =
            foot_under_shin(*ankle, ground.normal, (height - foot->ankle_height) / setup->figure->leg_scale);
    float sunk = lb_foot_depth(foot, quat_unrotate(ankle->rotation, ground.normal)) - height;
    ankle->position.y += maxf(sunk, 0) * setup->prefs->floor_strength;
}

void lb_weigh_joints(const observe_setup *setup, const tracking *tracking, const last_frame *last,
                     fitting_memory *memory, observation *seen) {
    const devices *devices = &tracking->devices;
    weighing job = {setup, tracking, last, memory->since_earlier >= EARLIER_PERIOD};
    memory->since_earlier = job.keeps_earlier ? 0 : memory->since_earlier + seen->seconds;
    bool was_live[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        was_live[side] = memory->joint[hand_role(side)].dropout.returned > 0;

    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role < LIMBER_ROLE_COUNT; role++)
        weigh(&job, seen, role, is_tracked(devices, role), &memory->joint[role], &seen->joint[role]);
    weigh(&job, seen, LIMBER_ROLE_HIPS, has_rotation(devices, LIMBER_ROLE_HIPS), &memory->hips_turn, &seen->hips_turn);

    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        finish_hand(setup, side, was_live[side], memory, seen);
        if (seen->joint[LIMBER_ROLE_LEFT_FOOT + side].weight > 0)
            finish_foot(setup, tracking, side, seen);
        seen->is_on_upper_arm[side] = carrying_bone(setup, tracking, LIMBER_ROLE_LEFT_ELBOW + side) ==
                                      limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side);
    }
}
