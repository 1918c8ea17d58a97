// What a host uses to fit a body into its game. docs/integration.md gives the order in which these act.
#ifndef LIMBER_CONTROLS_H
#define LIMBER_CONTROLS_H

#include "limber/body.h"

// ---- Controls ----

// In play space, at the user's scale, with canonical rotations: identity is upright and faces -Z.
typedef struct limber_seat {
    uint32_t size;
    limber_transform hips;    // The hips bone.
    limber_transform foot[2]; // The ankles, by side.
    uint32_t has_foot[2];     // 0 leaves that foot to its tracker, or to rest on the floor.
} limber_seat;

// They hold until they are set again.
typedef struct limber_controls {
    uint32_t size;

    // By side. 1 makes a hand the host's: it is never smoothed, predicted or clamped, and what the arm cannot reach is
    // reported as the wrist's offset. Default: 0.
    uint32_t owns_hand[2];

    // How much of each region is Limber's rather than the base pose's, from 0 to 1. The head has the neck, and an arm
    // its shoulder and fingers. Default: 1.
    float head_weight, spine_weight, hips_weight, arm_weight[2], leg_weight[2];

    // 1 while the stick moves the player, to hand the legs to the base pose's walk, or with no base pose from
    // their trackers to Limber's own gait. At 0 they pass to that gait whenever the input has travel. Default: 0.
    uint32_t locomotion;

    // The host's animation. Its hips are where the devices are: in play space, at the user's scale. NULL for none; a
    // weight below 1 needs one.
    const limber_pose *base;
    const limber_seat *seat; // NULL for none.
} limber_controls;

LIMBER_API void limber_controls_init(limber_controls *controls, size_t size);

// Copies the controls and what they point at, for the next update. NULL means the defaults. It is cheap enough for
// every frame. Fails, changing nothing, on a value that is out of range or not finite.
LIMBER_API limber_status limber_body_set_controls(limber_body *body, const limber_controls *controls,
                                                  limber_error *error);

// Swaps the avatar, and keeps the user's size, calibration, heading and posture. The pose is whole at once.
LIMBER_API void limber_body_set_rig(limber_body *body, const limber_rig *rig);

// ---- Late update, save and restore ----

// Solves the head and arms of the last update again, for fresher devices. It changes the pose and what
// is reported of it, and nothing that the next update sees.
LIMBER_API limber_status limber_body_update_late(limber_body *body, const limber_input *input, limber_error *error);

// A state is all that a body remembers, but not its rig, preferences, calibration or controls. It is for rollback
// within one run: another build of the library refuses it.
LIMBER_API size_t limber_body_get_state_size(void);
LIMBER_API limber_status limber_body_save_state(const limber_body *body, void *state, size_t size, limber_error *error);

// The pose follows at the next update.
LIMBER_API limber_status limber_body_restore_state(limber_body *body, const void *state, size_t size,
                                                   limber_error *error);

// ---- Targets for a game's own solver ----

// Advances the body in place of limber_body_update, as far as its targets. It solves nothing, and the pose stays.
LIMBER_API limber_status limber_body_update_targets(limber_body *body, const limber_input *input, limber_error *error);

// Moves the game's own `target` for the hips, the chest, or a knee, elbow or foot toward its calibrated tracker, by
// `weight` and by less as a lost tracker fades. It is in play space at the user's scale, with the bone's canonical
// rotation. Returns the share that was Limber's: at 0, as for a body that is not calibrated, nothing was written.
LIMBER_API float limber_body_blend_target(const limber_body *body, limber_role role, float weight,
                                          limber_transform *target);

// ---- Tuning a grip ----

// Gives the settings that would put the avatar's wrist at `wrist`, in play space, with the controller where it
// was in the last update. NULL for `wrist` takes the base pose's. The text is members of a JSON object, to paste into
// a settings file, and needs under 512 bytes.
LIMBER_API limber_status limber_body_measure_grip(const limber_body *body, limber_side side,
                                                  const limber_transform *wrist, char *text, size_t capacity,
                                                  limber_error *error);

// ---- Debug drawing ----

typedef int32_t limber_mark_kind;
enum {
    LIMBER_MARK_TARGET = 0,     // The head's or a wrist's target: a point, and a line to the solved joint.
    LIMBER_MARK_POLE = 1,       // A line from an elbow or knee, the way that it points.
    LIMBER_MARK_BEND_PLANE = 2, // The three lines of a limb's triangle.
    LIMBER_MARK_ELBOW = 3,      // A point.
    LIMBER_MARK_STEP = 4,       // A foothold: a point, and a line from where a swinging foot left the ground.
    LIMBER_MARK_TRACKER = 5,    // A tracker's point, and a line to the joint that it asks for.
};

// A line, or a point if its ends are equal, in the pose's space.
typedef struct limber_mark {
    uint32_t size;
    limber_mark_kind kind;
    limber_role role; // The role that it concerns.
    limber_vec3 from, to;
} limber_mark;

// Lists the marks of the last update: counts `index` up from 0 until LIMBER_END.
LIMBER_API limber_status limber_body_get_mark(const limber_body *body, uint32_t index, limber_mark *mark);

#endif
