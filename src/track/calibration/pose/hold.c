#include "track/calibration/pose/hold.h"

#include "track/calibration/anatomy.h"
#include "track/calibration/pose/assign.h"
#include "track/user_size.h"

// A device is still while it stays within these of where it stopped.
#define MOST_SWAY 0.03f          // Metres.
#define MOST_TURN_COSINE 0.9976f // cos(8 degrees / 2), to compare with a dot product of quaternions.

#define LEVEL_HEAD 0.82f        // cos(35 degrees): the least Y of the head's up axis.
#define STANDING_SHARE 0.93f    // Of the known eye height. A lower head is not standing straight.
#define LOWEST_SEATED_EYES 0.5f // Metres.
#define RAISED_FOOT 0.22f       // Eye heights. A foot's tracker that is higher is off the floor.

// From the shoulder to the wrist, in average arms.
#define STRAIGHT_ARM 0.72f
#define OUT_OF_REACH 1.45f

// Components of the unit vector from the shoulder to the wrist.
#define LEVEL_ARM 0.45f // The most that it rises or drops in a T-pose.
#define SPREAD_ARM 0.4f // The least that it points outward in an A-pose.
#define MOST_AHEAD 0.5f // The most that it points ahead or behind in any pose.
#define MOST_INWARD 0.2f
#define LAP_DROP 0.5f // The least that it drops to a hand in a seated user's lap.

// The wrists give the heading if, in the head's heading, the line between them meets all of these.
#define WRIST_SKEW_RAMP 0.045f, 0.09f // Metres along Z: more than a body's own asymmetry.
#define WRIST_SPAN_RAMP 0.15f, 0.3f   // Metres along X.
#define LEVEL_WRIST_SLOPE 0.25f // Y over X. The wrists count in full up to this slope, and not at all from the next.
#define UNEVEN_WRIST_SLOPE 0.5f

static bool is_member(const hold *hold, int index) {
    return (hold->members >> (unsigned)index & 1U) != 0;
}

static bool has_left(transform first, transform now) {
    return vec3_distance(first.position, now.position) > MOST_SWAY ||
           fabsf(quat_dot(first.rotation, now.rotation)) < MOST_TURN_COSINE;
}

static void keep_still(struct stillness *own, transform now, float seconds) {
    own->seconds += seconds;
    // A mean in which frame n has the weight n, since the user is still settling at first.
    own->mean = transform_blend(own->mean, now, 2 / (++own->frames + 1));
}

// Returns whether the device has moved or has only just appeared. If it `may_glitch`, one stray frame is ignored.
static bool follow_device(struct stillness *own, transform now, bool may_glitch, float seconds) {
    bool strays = own->frames == 0 || has_left(own->first, now);
    bool has_moved = strays && (own->has_strayed || !may_glitch || own->frames == 0);
    own->has_strayed = strays && !has_moved;
    if (has_moved)
        *own = (struct stillness){now, now, 0, 1, false};
    else if (!strays)
        keep_still(own, now, seconds);
    return has_moved;
}

// One tracker that moves is left out, so that it does not hold back the others. Two show that the user is moving.
void lb_hold_follow(hold *hold, const device_list *devices, float seconds) {
    bool is_broken = hold->frames == 0;
    for (int i = 0; i < devices->count; i++) {
        bool is_near = lb_device_list_is_near(devices, i), is_tracker = i >= SLOT_TRACKERS;
        bool has_moved = is_near && follow_device(&hold->of[i], devices->slot[i].pose, is_tracker, seconds);
        is_broken = is_broken || (!is_tracker && (has_moved || is_near != is_member(hold, i)));
        hold->restless |= (uint64_t)(is_tracker && has_moved) << (unsigned)i;
    }
    is_broken = is_broken || (hold->restless & (hold->restless - 1)) != 0;
    hold->seconds = is_broken ? 0 : hold->seconds + seconds;
    hold->frames = is_broken ? 1 : hold->frames + 1;
    hold->restless = is_broken ? 0 : hold->restless;
    hold->members = 0;
    for (int i = 0; i < devices->count; i++) {
        transform now = devices->slot[i].pose;
        if (is_broken)
            hold->of[i] = (struct stillness){now, now, 0, lb_device_list_is_near(devices, i), false};
        bool is_still = !(hold->restless >> (unsigned)i & 1U) || hold->of[i].seconds >= SHORTEST_POSE;
        hold->members |= (uint64_t)(is_still && lb_device_list_is_near(devices, i)) << (unsigned)i;
    }
}

// The head's heading, unless the wrists disagree with it by more than a body's own asymmetry.
static quat find_heading(const hold *hold) {
    quat head = hold->of[SLOT_HEAD].mean.rotation;
    quat heading = quat_normalize((quat){0, head.y, 0, head.w});
    if (!is_member(hold, SLOT_WRISTS + LIMBER_LEFT) || !is_member(hold, SLOT_WRISTS + LIMBER_RIGHT))
        return heading;
    const struct stillness *wrist = &hold->of[SLOT_WRISTS];
    vec3 across = quat_unrotate(heading, vec3_sub(wrist[LIMBER_RIGHT].mean.position, wrist[LIMBER_LEFT].mean.position));
    float weight =
        smoothstep(fabsf(across.z), WRIST_SKEW_RAMP) * smoothstep(across.x, WRIST_SPAN_RAMP) *
        smoothstep(fabsf(across.y), UNEVEN_WRIST_SLOPE * fabsf(across.x) + TINY, LEVEL_WRIST_SLOPE * fabsf(across.x));
    return quat_mul(heading, quat_about(VEC3_UP, weight * arc_tangent(-across.z, across.x)));
}

// From play space to calibration space.
static transform to_calibration_space(const hold *hold) {
    return transform_inverse((transform){vec3_flat(hold->of[SLOT_HEAD].mean.position), find_heading(hold)});
}

static const char *read_eye_height(const user_facts *facts, limber_calibration *record) {
    float held = lb_level_eyes(record->head, record->head.position.y / (facts->seated ? SEATED_SHARE : 1)).y;
    if (facts->seated) {
        bool is_typed = facts->typed_eye_height > 0;
        record->eye_height = is_typed ? (limber_measure){facts->typed_eye_height, LIMBER_MEASURE_TYPED}
                                      : (limber_measure){held / SEATED_SHARE, LIMBER_MEASURE_ESTIMATED};
        return held < LOWEST_SEATED_EYES || held > HIGHEST_EYE_HEIGHT
                   ? "The headset is not at a seated person's height. Check the floor level."
                   : NULL;
    }
    record->eye_height = (limber_measure){held, LIMBER_MEASURE_MEASURED};
    if (held < LOWEST_EYE_HEIGHT || held > HIGHEST_EYE_HEIGHT)
        return "The headset is not at a standing person's height. Stand up, or check the floor level.";
    if (facts->is_raised && !(facts->typed_eye_height > 0))
        return "Stand on the floor, with the headset on.";
    float expected = facts->typed_eye_height > 0 ? facts->typed_eye_height : facts->seen_eye_height;
    return held < STANDING_SHARE * expected ? "Stand up straight, or calibrate as seated." : NULL;
}

// From the shoulder to the wrist, in average arms, with X outward.
static vec3 arm_of(const limber_calibration *record, limber_side side) {
    vec3 arm = vec3_sub(record->wrist[side].position, record->joint[joint_on(JOINT_LEFT_SHOULDER, side)].position);
    arm.x *= side_sign(side);
    return vec3_scale(arm, 1 / (AVERAGE_ARM * record->eye_height.metres));
}

static limber_calibration_pose pose_of_arm(vec3 arm, bool seated) {
    vec3 way = vec3_normalize(arm);
    if (seated && way.y < -LAP_DROP && way.x < SPREAD_ARM)
        return LIMBER_CALIBRATION_ARMS_DOWN; // The hands may lie in the lap.
    if (vec3_length(arm) < STRAIGHT_ARM || fabsf(way.z) > MOST_AHEAD || way.y > LEVEL_ARM || way.x < -MOST_INWARD)
        return LIMBER_CALIBRATION_NO_POSE;
    if (way.y > -LEVEL_ARM)
        return LIMBER_CALIBRATION_T_POSE;
    return way.x > SPREAD_ARM ? LIMBER_CALIBRATION_A_POSE : LIMBER_CALIBRATION_ARMS_DOWN;
}

// One arm is enough to make the pose. A controller that is out of reach has been put down.
static bool read_arms(limber_calibration *record) {
    bool is_posed = true;
    record->pose = LIMBER_CALIBRATION_ARMS_DOWN;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 arm = arm_of(record, side);
        record->has_hand[side] = record->has_hand[side] && vec3_length(arm) < OUT_OF_REACH;
        if (!record->has_hand[side]) {
            record->wrist[side] = TRANSFORM_IDENTITY;
            continue;
        }
        limber_calibration_pose pose = pose_of_arm(arm, record->seated);
        is_posed = is_posed && pose != LIMBER_CALIBRATION_NO_POSE;
        record->pose = pose > record->pose ? pose : record->pose;
    }
    return is_posed;
}

const char *lb_hold_read_body(const hold *hold, const user_facts *facts, bool is_forced, limber_calibration *record) {
    if (!is_member(hold, SLOT_HEAD))
        return "The headset is not tracked.";
    if (quat_up(hold->of[SLOT_HEAD].mean.rotation).y < LEVEL_HEAD)
        return "Look straight ahead.";
    transform to_calibration = to_calibration_space(hold);
    record->seated = facts->seated;
    record->head = transform_mul(to_calibration, hold->of[SLOT_HEAD].mean);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        record->has_hand[side] = is_member(hold, SLOT_WRISTS + side);
        record->wrist[side] = transform_mul(to_calibration, hold->of[SLOT_WRISTS + side].mean);
    }
    const char *fault = read_eye_height(facts, record);
    if (fault)
        return fault;
    lb_anatomy_fill_average(record);
    if (!read_arms(record) && !is_forced)
        return "Hold your arms straight out to the sides, or let them hang.";
    lb_anatomy_fill_average(record);
    record->arm_span = lb_anatomy_arm_span(record);
    return NULL;
}

static bool has_raised_foot(const limber_calibration *record) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        int foot = lb_record_find(record, LIMBER_ROLE_LEFT_FOOT + side);
        if (foot != LIMBER_NONE && record->tracker[foot].pose.position.y > RAISED_FOOT * record->eye_height.metres)
            return true;
    }
    return false;
}

const char *lb_hold_read_trackers(const hold *hold, const device_list *devices, limber_calibration *record) {
    transform to_calibration = to_calibration_space(hold);
    record->tracker_count = 0;
    for (int i = SLOT_TRACKERS; i < devices->count; i++) {
        const device_slot *slot = &devices->slot[i];
        if (is_member(hold, i))
            record->tracker[record->tracker_count++] =
                tracker_from(slot, LIMBER_TRACKER_WORN, transform_mul(to_calibration, hold->of[i].mean));
        else if (slot->is_tracked && !lb_device_list_is_near(devices, i))
            record->tracker[record->tracker_count++] =
                tracker_from(slot, LIMBER_TRACKER_SPARE, transform_mul(to_calibration, slot->pose));
    }
    lb_assign_roles(record);
    return has_raised_foot(record) ? "Put both feet on the floor." : NULL;
}
