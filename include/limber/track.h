// Tracked devices: what a host, a runtime or a recording gives a body in each frame.
#ifndef LIMBER_TRACK_H
#define LIMBER_TRACK_H

#include "limber/base.h"

// Where a device is worn.
typedef int32_t limber_role;
enum {
    LIMBER_ROLE_UNKNOWN = 0,
    LIMBER_ROLE_HEAD,      // OpenXR's view pose: between the eyes, -Z ahead.
    LIMBER_ROLE_LEFT_HAND, // A grip, palm, wrist or aim pose, as the preference "hands.pose" says.
    LIMBER_ROLE_RIGHT_HAND,
    LIMBER_ROLE_HIPS,
    LIMBER_ROLE_CHEST,
    LIMBER_ROLE_LEFT_FOOT,
    LIMBER_ROLE_RIGHT_FOOT,
    LIMBER_ROLE_LEFT_KNEE,
    LIMBER_ROLE_RIGHT_KNEE,
    LIMBER_ROLE_LEFT_ELBOW,
    LIMBER_ROLE_RIGHT_ELBOW,
    LIMBER_ROLE_LEFT_SHOULDER,
    LIMBER_ROLE_RIGHT_SHOULDER,
    LIMBER_ROLE_COUNT // As of this header. A later library may know more.
};

// The name that recordings use, such as "left_hand". NULL past the last role.
LIMBER_API const char *limber_role_name(limber_role role);

// The role with this name, in any letter case, or LIMBER_ROLE_UNKNOWN.
LIMBER_API limber_role limber_role_find(const char *name);

// Flags of a device.
enum {
    LIMBER_DEVICE_POSITION_LOST = 1 << 0,
    LIMBER_DEVICE_ROTATION_LOST = 1 << 1,
    LIMBER_DEVICE_LOST = LIMBER_DEVICE_POSITION_LOST | LIMBER_DEVICE_ROTATION_LOST,
    LIMBER_DEVICE_TIMED = 1 << 2, // Its `time` is set. Otherwise its pose is of the input's time.
    LIMBER_DEVICE_WRIST = 1 << 3, // A hand whose pose is a tracked wrist joint, whatever "hands.pose" says.

    // The pose is the role's joint itself, as from a headset's body tracking, and needs no calibration. The joints are
    // the eye point, wrists, hips, upper chest, ankles, knees, elbows and the upper arms' roots. The rotation is that
    // of the head, hand, pelvis, upper chest, foot, shin, forearm or collarbone, and is the identity in a T-pose that
    // faces -Z with the palms down. Set `weight` too. A calibrated tracker in the same role comes first.
    LIMBER_DEVICE_JOINT = 1 << 4,
};

typedef struct limber_device {
    uint32_t size;
    limber_role role;
    limber_transform pose; // In play space, at the user's scale, with the floor at y = 0.
    uint32_t flags;        // 0 for a pose that is tracked now.
    const char *name;      // A serial or other lasting name. May be NULL.
    double time;           // When the pose was measured, on the input's clock.

    // Only for LIMBER_DEVICE_JOINT: how far to follow the joint rather than Limber's estimate, up to 1. At 0 it is
    // lost. The head and hands are always followed in full.
    float weight;
} limber_device;

// Why a device is not being followed.
typedef int32_t limber_loss;
enum {
    LIMBER_LOSS_NONE = 0,
    LIMBER_LOSS_ABSENT = 1,        // It was never given, or its next pose is overdue.
    LIMBER_LOSS_FLAGGED = 2,       // The host flagged it as lost.
    LIMBER_LOSS_ROTATION_ONLY = 3, // Only its position is flagged. A headset or a hips tracker still turns its bone.
    LIMBER_LOSS_INVALID = 4,       // Its pose is not finite, or has no rotation.
    LIMBER_LOSS_FLEW_OFF = 5,      // It went where, or as, no body part can.
    LIMBER_LOSS_UNCALIBRATED = 6,  // A body tracker that the calibration does not have.
};

// The ground for one foot, in play space at the user's scale.
typedef struct limber_ground {
    float height;       // Its y.
    limber_vec3 normal; // Of length 1.
} limber_ground;

// Where the user's play space is in the host's world: its point p is at pose.position + scale * (pose.rotation * p).
// Moving it is motion that is not the body's: a teleport, a turn, a recentring, a change of size, a lift or a car.
typedef struct limber_play_space {
    limber_transform pose;
    float scale; // Above 0.
} limber_play_space;

enum { LIMBER_FINGER_COUNT = 5, LIMBER_HAND_JOINT_COUNT = 26 };

// One hand's fingers, from the thumb to the little finger.
typedef struct limber_fingers {
    uint32_t size;
    float curl[LIMBER_FINGER_COUNT];  // 0 for straight to 1 for a fist.
    float splay[LIMBER_FINGER_COUNT]; // -1 for together to 1 for spread.
    // NULL, or OpenXR's hand joints, in its order and all in any one space. They replace `curl` and `splay`.
    const limber_transform *joints;
} limber_fingers;

// Sets the fingers of a hand round a controller, whose trigger and grip button are each pulled by 0 to 1.
LIMBER_API void limber_fingers_hold_controller(limber_fingers *fingers, float trigger, float squeeze);

// A player with no headset. They are the avatar's own size.
typedef struct limber_desktop {
    uint32_t size;
    limber_vec3 position; // Of the soles. Above the ground, it is a jump.
    float yaw, pitch;     // Of the gaze: radians to the left of -Z, and up.
    float crouch;         // 0 to 1.
} limber_desktop;

// One frame of tracking. Devices may run at different rates: one that is left out is lost once it is overdue.
typedef struct limber_input {
    uint32_t size;
    uint32_t device_count;
    const limber_device *devices; // Read those of an input that Limber owns with LIMBER_ELEMENT.
    double time;                  // Seconds on any steady clock.

    // NULL for a flat floor at y = 0. Else two, by side: the ground at each `foothold` of the body's last report.
    const limber_ground *ground;

    // NULL for a host that works in play space. Else all that this library says is in play space, going in or coming
    // out, is in the host's world instead, and the default floor is the play space's.
    const limber_play_space *play_space;

    // Metres a second at which the stick is carrying the play space over the ground. The feet walk with it.
    // Without `ground`, a Y that rises or falls as a jump does takes them off it.
    limber_vec3 travel;

    const limber_fingers *fingers[2]; // By side. NULL leaves them to the base pose, or to "body.fingers".
    const limber_desktop *desktop;    // NULL, or what drives the head in place of a headset.
} limber_input;

#endif
