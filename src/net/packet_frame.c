// A frame: the joints that devices ask for, and what the body has decided that a receiver might decide otherwise.
#include "net/packet.h"
#include "track/devices.h"

enum { ROTATION_BITS = 10, HAND_BITS = 12, TRACKER_BITS = 13, WIDE_BITS = 18, YAW_BITS = 6 };

#define FOOT_STEP (8 * PLACE_STEP)
#define PHASE_CODES 48 // A swing's. The other 16 count the time since a landing.
#define DOWN_STEP (LONGEST_DOWN / 15)

static const float swing_durations[] = {0.15f, 0.19f, 0.24f, 0.3f, 0.38f, 0.5f, 0.75f};
#define NO_STEP COUNT_OF(swing_durations)

// What a frame holds, which it says first.
typedef struct contents {
    uint32_t roles;
    bool is_wide; // A joint is too far from the head for its usual bits.
    bool has_losses;
} contents;

static unsigned usual_bits(limber_role role) {
    return role < LIMBER_ROLE_HIPS ? HAND_BITS : TRACKER_BITS;
}

static contents find_contents(const moment *moment) {
    contents found = {.has_losses = moment->flown != 0 || moment->hips_only_turn};
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role < STRAND_ROLES_END; role++) {
        if (!moment->strand[role].present)
            continue;
        found.roles |= role_bit(role);
        vec3 offset = vec3_sub(moment->strand[role].place, moment->strand[LIMBER_ROLE_HEAD].place);
        float farthest = maxf(maxf(fabsf(offset.x), fabsf(offset.y)), fabsf(offset.z));
        found.is_wide = found.is_wide || farthest > (float)((1 << (usual_bits(role) - 1)) - 2) * PLACE_STEP;
    }
    return found;
}

static contents code_contents(coder *coder, moment *moment) {
    contents has = find_contents(moment);
    uint32_t hands = lb_code_bits(coder, has.roles >> LIMBER_ROLE_LEFT_HAND, SIDE_COUNT) << LIMBER_ROLE_LEFT_HAND;
    has.roles =
        hands | (lb_code_flag(coder, has.roles >= role_bit(LIMBER_ROLE_HIPS)) ? code_trackers(coder, has.roles) : 0);
    strand *crouch = &moment->strand[STRAND_CROUCH];
    if (lb_code_flag(coder, moment->blocks || has.is_wide || has.has_losses || crouch->present || moment->locomotion)) {
        moment->blocks = lb_code_bits(coder, moment->blocks, BLOCK_COUNT);
        has.is_wide = lb_code_flag(coder, has.is_wide);
        has.has_losses = lb_code_flag(coder, has.has_losses);
        crouch->present = lb_code_flag(coder, crouch->present);
        moment->locomotion = lb_code_flag(coder, moment->locomotion);
    }
    if (crouch->present)
        crouch->value[0] = lb_code_between(coder, crouch->value[0], 0, 1, 10);
    if (has.has_losses) {
        moment->hips_only_turn = lb_code_flag(coder, moment->hips_only_turn);
        moment->flown = code_trackers(coder, moment->flown);
        coder_require(coder, (moment->flown & has.roles) == 0, "a tracker is both there and gone");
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

static void code_joint(coder *coder, strand *joint, vec3 head, unsigned count) {
    joint->place.x = code_from_head(coder, joint->place.x, head.x, PLACE_STEP, count);
    joint->place.y = code_from_head(coder, joint->place.y, head.y, PLACE_STEP, count);
    joint->place.z = code_from_head(coder, joint->place.z, head.z, PLACE_STEP, count);
    joint->rotation = lb_code_rotation(coder, joint->rotation, ROTATION_BITS);
}

static void code_step(coder *coder, footstep *step, vec3 head) {
    uint32_t pace = 0;
    while (pace + 1 < NO_STEP && 2 * step->duration > swing_durations[pace] + swing_durations[pace + 1])
        pace++;
    pace = lb_code_bits(coder, step->present ? pace : NO_STEP, 3);
    step->present = pace != NO_STEP;
    if (!step->present)
        return;
    step->duration = swing_durations[pace];

    int32_t progress = step->phase < 1 ? lb_round(clamp(step->phase * PHASE_CODES - 0.5f, 0, PHASE_CODES - 1))
                                       : PHASE_CODES + lb_round(clamp(step->down_for, 0, LONGEST_DOWN) / DOWN_STEP);
    progress = (int32_t)lb_code_bits(coder, (uint32_t)progress, 6);
    step->phase = minf(((float)progress + 0.5f) / PHASE_CODES, 1);
    step->down_for = maxf((float)(progress - PHASE_CODES), 0) * DOWN_STEP;

    step->running = lb_code_flag(coder, step->running);
    step->place.x = code_from_head(coder, step->place.x, head.x, FOOT_STEP, 9);
    step->place.z = code_from_head(coder, step->place.z, head.z, FOOT_STEP, 9);
    step->yaw = lb_code_angle(coder, step->yaw, YAW_BITS);
}

void lb_code_frame(coder *coder, moment *moment) {
    contents has = code_contents(coder, moment);
    for (block each = 0; each < BLOCK_COUNT; each++)
        if (tells(moment, each))
            lb_code_block(coder, moment, each);

    strand *head = &moment->strand[LIMBER_ROLE_HEAD];
    uint8_t cuts = (uint8_t)lb_code_bits(coder, head->cuts, 2);
    if (!tells(moment, BLOCK_WHEREABOUTS)) {
        vec3 whole = head->place, wrapped = code_head(coder, whole);
        whole = (vec3){rounded(whole.x, PLACE_STEP), rounded(whole.y, PLACE_STEP), rounded(whole.z, PLACE_STEP)};
        head->place = coder->reading ? wrapped : whole;
    }
    head->rotation = lb_code_rotation(coder, head->rotation, ROTATION_BITS);
    for (int index = 0; index < STRAND_ROLES_END; index++) {
        strand *each = &moment->strand[index];
        each->cuts = cuts;
        each->present = index <= LIMBER_ROLE_HEAD || (has.roles & role_bit(index)) != 0;
        if (index > LIMBER_ROLE_HEAD && each->present)
            code_joint(coder, each, head->place, has.is_wide ? WIDE_BITS : usual_bits(index));
    }

    quat *heading = &moment->strand[STRAND_HEADING].rotation;
    *heading = quat_about(VEC3_UP, lb_code_angle(coder, yaw_of(*heading), YAW_BITS));
    moment->posture = (limber_posture)lb_code_bits(coder, (uint32_t)moment->posture, 3);
    coder_require(coder, moment->posture <= LIMBER_POSTURE_SUPINE, "its posture is unknown");
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        if (!moment->strand[LIMBER_ROLE_LEFT_FOOT + side].present || moment->locomotion)
            code_step(coder, &moment->step[side], head->place);
}
