// A frame: the joints that devices ask for, the posture, and where the ground was probed.
#include "net/packet.h"
#include "track/devices.h"

enum { ROTATION_BITS = 10, HAND_BITS = 12, TRACKER_BITS = 13, WIDE_BITS = 18, WEIGHT_BITS = 4, FOOTHOLD_BITS = 9 };

#define FOOTHOLD_STEP (8 * PLACE_STEP)

// What a frame holds, which it says first.
typedef struct contents {
    uint32_t roles;
    bool is_wide; // A joint is too far from the head for its usual bits.
    bool has_losses, has_weights, has_footholds;
} contents;

static unsigned usual_bits(limber_role role) {
    return role < LIMBER_ROLE_HIPS ? HAND_BITS : TRACKER_BITS;
}

static contents find_contents(const snapshot *snapshot) {
    contents found = {.has_losses = snapshot->flown != 0 || snapshot->hips_only_turn,
                      .has_footholds = snapshot->ground[LIMBER_LEFT].has_place};
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role < CHANNEL_ROLES_END; role++) {
        if (!snapshot->channel[role].present)
            continue;
        found.roles |= role_bit(role);
        found.has_weights = found.has_weights || snapshot->channel[role].value[JOINT_FADE] > 0;
        vec3 offset = vec3_sub(snapshot->channel[role].place, snapshot->channel[LIMBER_ROLE_HEAD].place);
        float farthest = maxf(maxf(fabsf(offset.x), fabsf(offset.y)), fabsf(offset.z));
        found.is_wide = found.is_wide || farthest > (float)((1 << (usual_bits(role) - 1)) - 2) * PLACE_STEP;
    }
    return found;
}

static contents code_contents(coder *coder, snapshot *snapshot) {
    contents has = find_contents(snapshot);
    uint32_t hands = lb_code_bits(coder, has.roles >> LIMBER_ROLE_LEFT_HAND, SIDE_COUNT) << LIMBER_ROLE_LEFT_HAND;
    has.roles =
        hands | (lb_code_flag(coder, has.roles >= role_bit(LIMBER_ROLE_HIPS)) ? code_trackers(coder, has.roles) : 0);
    channel *crouch = &snapshot->channel[CHANNEL_CROUCH];
    bool has_more = has.is_wide || has.has_losses || has.has_weights || has.has_footholds;
    if (lb_code_flag(coder, has_more || snapshot->blocks || crouch->present || snapshot->locomotion)) {
        snapshot->blocks = lb_code_bits(coder, snapshot->blocks, BLOCK_COUNT);
        has.is_wide = lb_code_flag(coder, has.is_wide);
        has.has_losses = lb_code_flag(coder, has.has_losses);
        crouch->present = lb_code_flag(coder, crouch->present);
        snapshot->locomotion = lb_code_flag(coder, snapshot->locomotion);
        has.has_weights = coder->version > 1 && lb_code_flag(coder, has.has_weights);
        has.has_footholds = coder->version > 1 && lb_code_flag(coder, has.has_footholds);
    }
    if (crouch->present)
        crouch->value[0] = lb_code_between(coder, crouch->value[0], 0, 1, 10);
    if (has.has_losses) {
        snapshot->hips_only_turn = lb_code_flag(coder, snapshot->hips_only_turn);
        snapshot->flown = code_trackers(coder, snapshot->flown);
        coder_require(coder, (snapshot->flown & has.roles) == 0, "a tracker is both there and gone");
    }
    return has;
}

static float rounded(float value, float step) {
    return (float)lb_round(value / step) * step;
}

static vec3 code_head(coder *coder, vec3 head) {
    head.x = (float)lb_code_wrapped(coder, lb_round(head.x / PLACE_STEP), 14) * PLACE_STEP;
    head.y = (float)lb_code_wrapped(coder, lb_round(head.y / PLACE_STEP), 12) * PLACE_STEP;
    head.z = (float)lb_code_wrapped(coder, lb_round(head.z / PLACE_STEP), 14) * PLACE_STEP;
    return head;
}

// The head is rounded first. Errors then do not add up, and what stands still in the room is always read the same.
static float code_from_head(coder *coder, float value, float head, float step, unsigned count) {
    float below = rounded(head - (step - PLACE_STEP) / 2, step);
    return below + (float)lb_code_clamped(coder, lb_round((value - below) / step), count) * step;
}

static void code_joint(coder *coder, channel *joint, vec3 head, unsigned count) {
    joint->place.x = code_from_head(coder, joint->place.x, head.x, PLACE_STEP, count);
    joint->place.y = code_from_head(coder, joint->place.y, head.y, PLACE_STEP, count);
    joint->place.z = code_from_head(coder, joint->place.z, head.z, PLACE_STEP, count);
    joint->rotation = lb_code_rotation(coder, joint->rotation, ROTATION_BITS);
}

static void code_foothold(coder *coder, ground_sample *sample, vec3 head) {
    sample->has_place = true;
    sample->place.x = code_from_head(coder, sample->place.x, head.x, FOOTHOLD_STEP, FOOTHOLD_BITS);
    sample->place.z = code_from_head(coder, sample->place.z, head.z, FOOTHOLD_STEP, FOOTHOLD_BITS);
}

static void code_posture(coder *coder, snapshot *snapshot) {
    snapshot->posture = (limber_posture)lb_code_bits(coder, (uint32_t)snapshot->posture, 3);
    coder_require(coder, snapshot->posture <= LIMBER_POSTURE_SUPINE, "its posture is unknown");
}

// Version 1 also has the body's heading and each untracked foot's step, of which only the foothold is of use.
static void read_version_1_ending(coder *coder, snapshot *snapshot) {
    enum { YAW_BITS = 6, PACE_BITS = 3, NO_STEP = 7, PROGRESS_BITS = 7 };
    lb_code_bits(coder, 0, YAW_BITS);
    code_posture(coder, snapshot);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        bool is_tracked = snapshot->channel[LIMBER_ROLE_LEFT_FOOT + side].present && !snapshot->locomotion;
        if (is_tracked || lb_code_bits(coder, 0, PACE_BITS) == NO_STEP)
            continue;
        lb_code_bits(coder, 0, PROGRESS_BITS);
        code_foothold(coder, &snapshot->ground[side], snapshot->channel[LIMBER_ROLE_HEAD].place);
        lb_code_bits(coder, 0, YAW_BITS);
    }
}

void lb_code_frame(coder *coder, snapshot *snapshot) {
    contents has = code_contents(coder, snapshot);
    for (block each = 0; each < BLOCK_COUNT; each++)
        if (has_block(snapshot, each))
            lb_code_block(coder, snapshot, each);

    channel *head = &snapshot->channel[LIMBER_ROLE_HEAD];
    uint8_t cuts = (uint8_t)lb_code_bits(coder, head->cuts, 2);
    if (!has_block(snapshot, BLOCK_POSITION)) {
        vec3 whole = head->place, wrapped = code_head(coder, whole);
        whole = (vec3){rounded(whole.x, PLACE_STEP), rounded(whole.y, PLACE_STEP), rounded(whole.z, PLACE_STEP)};
        head->place = coder->reading ? wrapped : whole;
    }
    head->rotation = lb_code_rotation(coder, head->rotation, ROTATION_BITS);
    for (limber_role role = LIMBER_ROLE_HEAD; role < CHANNEL_ROLES_END; role++) {
        channel *joint = &snapshot->channel[role];
        joint->cuts = cuts;
        joint->present = role == LIMBER_ROLE_HEAD || (has.roles & role_bit(role)) != 0;
        if (role != LIMBER_ROLE_HEAD && joint->present)
            code_joint(coder, joint, head->place, has.is_wide ? WIDE_BITS : usual_bits(role));
        if (role >= LIMBER_ROLE_HIPS && joint->present && has.has_weights)
            joint->value[JOINT_FADE] = lb_code_between(coder, joint->value[JOINT_FADE], 0, 1, WEIGHT_BITS);
    }
    if (coder->version == 1) {
        read_version_1_ending(coder, snapshot);
        return;
    }
    code_posture(coder, snapshot);
    for (limber_side side = 0; side < SIDE_COUNT && has.has_footholds; side++)
        code_foothold(coder, &snapshot->ground[side], head->place);
}
