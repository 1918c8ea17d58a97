// The calibration record: the user's measures and joints, and how each tracker is strapped on.
//
// The calibration pose is how the user stood to calibrate, or an average body's T-pose if they never did. Calibration
// space has that pose facing -Z, with the origin on the floor under the headset, in the user's metres. All positions
// and poses here are in it, so a tracker's pose in the record is its mount.
#ifndef LIMBER_TRACK_CALIBRATION_RECORD_H
#define LIMBER_TRACK_CALIBRATION_RECORD_H

#include "limber/calibration.h"
#include "rig/rest_body.h"
#include "track/binding.h"

enum { MOST_TRACKERS = 32, MOST_TRIMS = 128, UNKNOWN_KEYS_ROOM = 8192 };

// A limb has three joints in a row, from its root to its end, and then the direction of its middle joint's hinge.
enum {
    JOINT_LEFT_HIP,
    JOINT_LEFT_KNEE,
    JOINT_LEFT_ANKLE,
    JOINT_LEFT_KNEE_AXIS,
    JOINT_LEFT_SHOULDER,
    JOINT_LEFT_ELBOW,
    JOINT_LEFT_WRIST,
    JOINT_LEFT_ELBOW_AXIS,
    JOINTS_ON_A_SIDE,
    JOINT_WAIST = SIDE_COUNT * JOINTS_ON_A_SIDE,
    JOINT_NECK,
    JOINT_COUNT
};

typedef struct joint_centre {
    vec3 position;
    // The standard deviation along each axis. It is wide for an average body's joint, and narrows with movement.
    vec3 sigma;
} joint_centre;

typedef struct recorded_tracker {
    char name[DEVICE_NAME_SIZE];
    limber_role runtime_role, role;
    limber_tracker_state state;
    bool is_above; // It is above its joint: on the thigh, the upper arm or, for a foot, the shin.
    transform pose;
} recorded_tracker;

typedef struct avatar_trim {
    uint64_t avatar;
    limber_role role;
    transform offset;
} avatar_trim;

// The keys of a record's file that this version does not know. Only io/calibration/unknown_keys.c looks inside.
typedef struct unknown_keys {
    uint32_t size;
    bool has_overflowed;
    char bytes[UNKNOWN_KEYS_ROOM];
} unknown_keys;

// Plain data, so it may be copied and embedded. One from limber_calibration_create carries its allocator behind it.
struct limber_calibration {
    limber_measure eye_height, arm_span; // 0 in an empty record.
    limber_calibration_pose pose;
    bool seated;
    bool suits_whole_take; // It is from limber_calibrator_get_best, and nothing slipped in the take. Never saved.
    bool has_hand[SIDE_COUNT];
    transform head, wrist[SIDE_COUNT]; // The headset, and the canonical hand bones.
    joint_centre joint[JOINT_COUNT];
    uint32_t tracker_count;
    recorded_tracker tracker[MOST_TRACKERS];

    uint32_t trim_count; // This field and those after it are kept when a new pose is taken.
    avatar_trim trim[MOST_TRIMS];
    unknown_keys unknown;
};

static inline int joint_on(int left, limber_side side) {
    return left + side * JOINTS_ON_A_SIDE;
}

// Roles come in pairs from the feet on. The others count as left.
static inline limber_side role_side(limber_role role) {
    return role < LIMBER_ROLE_LEFT_FOOT ? LIMBER_LEFT : (role - LIMBER_ROLE_LEFT_FOOT) % SIDE_COUNT;
}

// A right role's left twin. Any other role is its own.
static inline limber_role left_role(limber_role role) {
    return role - role_side(role);
}

static inline bool is_on_arm(limber_role role) {
    return role >= LIMBER_ROLE_LEFT_ELBOW;
}

// A device with no name is known by the role that its runtime gives it.
static inline bool is_same_device(const char *name, limber_role role, const char *other_name, limber_role other_role) {
    return is_same_name(name, other_name) && (*name || role == other_role);
}

static inline bool is_on_forearm(const recorded_tracker *tracker) {
    return left_role(tracker->role) == LIMBER_ROLE_LEFT_ELBOW && !tracker->is_above;
}

static inline bool is_followed(const recorded_tracker *tracker) {
    return tracker->state == LIMBER_TRACKER_WORN || tracker->state == LIMBER_TRACKER_SLIPPED;
}

// The index of the tracker with this role, or LIMBER_NONE.
int lb_record_find(const limber_calibration *record, limber_role role);

// The index of the tracker that is the same device as one of another record, or LIMBER_NONE.
int lb_record_find_same(const limber_calibration *record, const recorded_tracker *other);

// Sets of roles, as role_bit gives them: those that a tracker has, and those whose tracker is followed.
uint32_t lb_record_roles(const limber_calibration *record);
uint32_t lb_record_followed(const limber_calibration *record);

// The joint that a tracker's role names, the bone that begins there, and the bone that carries the tracker.
int lb_role_joint(limber_role role);
limber_bone lb_role_bone(limber_role role);
limber_bone lb_tracker_bone(const recorded_tracker *tracker);

// A hash of an avatar's proportions.
uint64_t lb_avatar_key(const rest_body *rest);
transform lb_record_trim(const limber_calibration *record, uint64_t avatar, limber_role role);

#endif
