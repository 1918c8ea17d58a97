// The public functions of a calibration record, its trackers and its trims.
#include "track/calibration/record.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "track/input.h"
#include "util/hash.h"

// Quantisation steps in an eye height. It is a prime, so that round proportions do not fall on the edge of a step.
#define KEY_STEPS 499.0f
#define LONGEST_TRIM 1.0f // Metres.

typedef struct owned_record {
    limber_calibration record;
    limber_allocator allocator;
} owned_record;

limber_status limber_calibration_create(const limber_allocator *allocator, limber_calibration **calibration,
                                        limber_error *error) {
    limber_allocator memory = lb_allocator_or_default(allocator);
    owned_record *owned = lb_allocate(&memory, 1, sizeof *owned);
    *calibration = (limber_calibration *)owned;
    if (!owned)
        return FAIL_MEMORY(error);
    owned->allocator = memory;
    return LIMBER_OK;
}

void limber_calibration_destroy(limber_calibration *calibration) {
    if (calibration)
        lb_free(&((owned_record *)calibration)->allocator, calibration);
}

void limber_calibration_copy(limber_calibration *to, const limber_calibration *from) {
    *to = *from;
}

// ---- Trackers ----

int lb_record_find(const limber_calibration *record, limber_role role) {
    for (int i = 0; i < (int)record->tracker_count; i++)
        if (record->tracker[i].role == role)
            return i;
    return LIMBER_NONE;
}

uint32_t lb_record_roles(const limber_calibration *record) {
    uint32_t roles = 0;
    for (uint32_t i = 0; i < record->tracker_count; i++)
        roles |= role_bit(record->tracker[i].role);
    return roles & ~role_bit(LIMBER_ROLE_UNKNOWN);
}

int lb_record_find_same(const limber_calibration *record, const recorded_tracker *other) {
    for (int i = 0; i < (int)record->tracker_count; i++)
        if (is_same_device(record->tracker[i].name, record->tracker[i].runtime_role, other->name, other->runtime_role))
            return i;
    return LIMBER_NONE;
}

uint32_t lb_record_followed(const limber_calibration *record) {
    uint32_t roles = 0;
    for (uint32_t i = 0; i < record->tracker_count; i++)
        roles |= is_followed(&record->tracker[i]) ? role_bit(record->tracker[i].role) : 0;
    return roles;
}

// The joint and bone that each role names. A right role uses its left twin's entry.
static const struct {
    int joint;
    limber_bone bone;
} named[LIMBER_ROLE_COUNT] = {
    [LIMBER_ROLE_UNKNOWN] = {JOINT_NECK, LIMBER_NONE},
    [LIMBER_ROLE_HIPS] = {JOINT_WAIST, LIMBER_BONE_HIPS},
    [LIMBER_ROLE_CHEST] = {JOINT_NECK, LIMBER_BONE_UPPER_CHEST},
    [LIMBER_ROLE_LEFT_FOOT] = {JOINT_LEFT_ANKLE, LIMBER_BONE_LEFT_FOOT},
    [LIMBER_ROLE_LEFT_KNEE] = {JOINT_LEFT_KNEE, LIMBER_BONE_LEFT_LOWER_LEG},
    [LIMBER_ROLE_LEFT_ELBOW] = {JOINT_LEFT_ELBOW, LIMBER_BONE_LEFT_LOWER_ARM},
    [LIMBER_ROLE_LEFT_SHOULDER] = {JOINT_LEFT_SHOULDER, LIMBER_BONE_LEFT_UPPER_ARM},
};

int lb_role_joint(limber_role role) {
    return joint_on(named[left_role(role)].joint, role_side(role));
}

limber_bone lb_role_bone(limber_role role) {
    return limb_bone(named[left_role(role)].bone, role_side(role));
}

limber_bone lb_tracker_bone(const recorded_tracker *tracker) {
    limber_bone bone = lb_role_bone(tracker->role);
    bool is_on_parent = tracker->is_above || left_role(tracker->role) == LIMBER_ROLE_LEFT_SHOULDER;
    return is_on_parent ? limber_bone_parent(bone) : bone;
}

limber_status limber_calibration_get_tracker(const limber_calibration *calibration, uint32_t index,
                                             limber_tracker_info *info) {
    if (index >= calibration->tracker_count)
        return LIMBER_END;
    const recorded_tracker *tracker = &calibration->tracker[index];
    limber_tracker_info whole = {sizeof whole, tracker->role, lb_tracker_bone(tracker), tracker->state, tracker->name};
    sized_copy(info, &whole);
    return LIMBER_OK;
}

// ---- Trims ----

uint64_t lb_avatar_key(const rest_body *rest) {
    uint64_t hash = FNV64_START;
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
        vec3 steps = vec3_scale(rest->offset[bone], KEY_STEPS / rest->eye_height);
        const float axes[] = {steps.x, steps.y, steps.z};
        for (size_t i = 0; i < COUNT_OF(axes); i++)
            hash = fnv64_add(hash, (uint32_t)(int32_t)nearest_whole(clamp(axes[i], -1e6f, 1e6f)));
    }
    return hash;
}

// Returns the trim's index, or the count of trims if there is none.
static uint32_t find_trim(const limber_calibration *record, uint64_t avatar, limber_role role) {
    uint32_t i = 0;
    while (i < record->trim_count && (record->trim[i].avatar != avatar || record->trim[i].role != role))
        i++;
    return i;
}

transform lb_record_trim(const limber_calibration *record, uint64_t avatar, limber_role role) {
    uint32_t i = find_trim(record, avatar, role);
    return i < record->trim_count ? record->trim[i].offset : (transform){VEC3_ZERO, QUAT_IDENTITY};
}

limber_transform limber_calibration_get_trim(const limber_calibration *calibration, const limber_rig *rig,
                                             limber_role role) {
    return lb_record_trim(calibration, lb_avatar_key(lb_rig_rest_body(rig)), role);
}

limber_status limber_calibration_set_trim(limber_calibration *calibration, const limber_rig *rig, limber_role role,
                                          const limber_transform *trim, limber_error *error) {
    if (!rig || !is_tracker_role(role))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a trim needs a rig, and the role of a body tracker");
    uint64_t avatar = lb_avatar_key(lb_rig_rest_body(rig));
    uint32_t i = find_trim(calibration, avatar, role);
    if (!trim) {
        if (i < calibration->trim_count)
            calibration->trim[i] = calibration->trim[--calibration->trim_count];
        return LIMBER_OK;
    }
    if (!(vec3_length(trim->position) <= LONGEST_TRIM) || !is_rotation(trim->rotation))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a trim must move at most 1 m, and have a unit rotation");
    if (i == MOST_TRIMS)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a calibration holds at most %d trims; remove one", MOST_TRIMS);
    calibration->trim[i] = (avatar_trim){avatar, role, {trim->position, quat_normalize(trim->rotation)}};
    calibration->trim_count += i == calibration->trim_count;
    return LIMBER_OK;
}
