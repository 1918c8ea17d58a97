// The body: tracked devices go in, and a whole pose comes out.
#ifndef LIMBER_BODY_H
#define LIMBER_BODY_H

#include "limber/calibration.h"
#include "limber/rig.h"
#include "limber/track.h"

// One avatar's body. Use each from one thread at a time.
typedef struct limber_body limber_body;

// Wherever these are taken, NULL means the defaults.
typedef struct limber_body_options {
    uint32_t size;
    const limber_prefs *prefs; // NULL for the defaults.
    const limber_allocator *allocator;
} limber_body_options;

// The preference "body.posture" forces one.
typedef int32_t limber_posture;
enum {
    LIMBER_POSTURE_STANDING = 0, // Also walking, bowing and jumping.
    LIMBER_POSTURE_CROUCHING = 1,
    LIMBER_POSTURE_KNEELING = 2, // Also on all fours.
    LIMBER_POSTURE_SITTING = 3,  // On a seat or on the floor.
    LIMBER_POSTURE_PRONE = 4,
    LIMBER_POSTURE_SUPINE = 5,
};

// Flags of a foot.
enum {
    LIMBER_FOOT_PLANTED = 1 << 0,
    LIMBER_FOOT_CAME_DOWN = 1 << 1, // In the last update: the moment for a footstep's sound.
    LIMBER_FOOT_WENT_UP = 1 << 2,   // In the last update.
};

// What the last update did. Places and lengths are at the avatar's scale unless they are the user's.
typedef struct limber_body_report {
    uint32_t size;
    // A tracked position p reaches the avatar as scale * p + (0, lift, 0). To keep the user's scale instead, lower
    // the posed avatar by `lift` and scale it about the origin by 1 / scale.
    float scale;
    float lift;            // 0 unless the scale heeds the arm span.
    float user_eye_height; // As calibrated, or else as estimated so far.
    float user_arm_span;   // Wrist to wrist, likewise.
    float height_misfit;   // How much higher the user's eyes are than the avatar's, once scaled.
    float span_misfit;     // How much wider the user's arm span is.

    float yaw; // The body's heading, in radians to the left of -Z.
    limber_posture posture;
    uint32_t foot_flags[2];  // LIMBER_FOOT_ flags, by side.
    limber_vec3 foothold[2]; // Where each foot stands or will land, in play space at the user's scale.

    limber_transform camera;     // Where the view belongs: the solved eye point, in the pose's space.
    limber_vec3 wrist_offset[2]; // By side: from the posed wrist to a hand that the host owns, likewise. Else 0.
} limber_body_report;

// What drives a role's joint.
typedef int32_t limber_drive;
enum {
    LIMBER_DRIVE_INFERRED = 0,  // The rest of the body.
    LIMBER_DRIVE_TRACKED = 1,   // Its device.
    LIMBER_DRIVE_HELD = 2,      // Its device's last pose, carried with the body.
    LIMBER_DRIVE_FADING = 3,    // From held to inferred.
    LIMBER_DRIVE_RETURNING = 4, // Back to its device.
};

// What the last update did with one role.
typedef struct limber_role_report {
    uint32_t size;
    limber_drive drive;
    limber_loss loss;

    // Where the device asks for its joint, at the avatar's scale, with the canonical rotation of its bone. The joints
    // are the eye point, wrists, hips, upper chest, ankles, knees, elbows and the upper arms' roots.
    // These two are zero unless `loss` is none.
    limber_transform target;
    float miss; // How far the joint is from there.
} limber_role_report;

LIMBER_API void limber_body_options_init(limber_body_options *options, size_t size);

// The rig must outlive the body. This is the body's only allocation.
LIMBER_API limber_status limber_body_create(const limber_rig *rig, const limber_body_options *options,
                                            limber_body **body, limber_error *error);
LIMBER_API void limber_body_destroy(limber_body *body);

// Takes effect at the next update.
LIMBER_API void limber_body_set_prefs(limber_body *body, const limber_prefs *prefs);

// Binds a copy of a user's record to this avatar, so that it follows their trackers. NULL or an empty record clears
// it. Takes effect at the next update, and outlasts a reset.
LIMBER_API void limber_body_set_calibration(limber_body *body, const limber_calibration *calibration);

// Forgets all history, as if the body were new.
LIMBER_API void limber_body_reset(limber_body *body);

// Advances the body to the input's time. Missing and bad devices are reported, and are not an error: the pose is
// always whole and finite. Fails, changing nothing, only if the input's sizes or pointers are wrong, or its play
// space, travel or desktop is not finite.
LIMBER_API limber_status limber_body_update(limber_body *body, const limber_input *input, limber_error *error);

// The pose of the last update. It belongs to the body, and its address never changes.
LIMBER_API const limber_pose *limber_body_get_pose(const limber_body *body);
LIMBER_API void limber_body_get_report(const limber_body *body, limber_body_report *report);
LIMBER_API void limber_body_get_role_report(const limber_body *body, limber_role role, limber_role_report *report);

#endif
