// Ragdolls: Limber describes capsules and joints for a posed rig, the host's physics moves them, and Limber reads the
// pose back and blends it into animation again. The Bullet and Jolt adapters do the host's share.
#ifndef LIMBER_RAGDOLL_H
#define LIMBER_RAGDOLL_H

#include "limber/rig.h"

// ---- The description ----

// Holds a part to its parent. The two frames share their origin, and coincide in the middle of the joint's range.
typedef struct limber_ragdoll_joint {
    limber_transform in_parent, in_child; // Relative to each part's `place`.
    float twist;                          // Radians either way about X.
    float swing_y, swing_z;               // The half-angles of a cone round X. Both are 0 for a hinge about X.
} limber_ragdoll_joint;

// One dynamic body: a capsule along its own Y axis, as it is at the start. In the world's space.
typedef struct limber_ragdoll_part {
    uint32_t size;
    limber_bone bone;       // The bone that it turns.
    int32_t parent;         // An earlier part, or LIMBER_NONE for the first, which has no joint.
    uint32_t collides;      // Bit i is set if it collides with part i. Never so for its parent or children.
    limber_transform place; // Of the capsule's centre, which is the centre of mass.
    float radius, cylinder; // The whole capsule is cylinder + 2 * radius long. Both are above 0.
    float mass;             // Kilograms.
    limber_vec3 inertia;    // About its own axes, in kg m^2. More than a capsule's where that would be unsteady.
    limber_vec3 velocity;   // Of its centre.
    float damping;          // Its spin decays as exp(-damping * seconds).
    float friction;         // Against what it touches.
    limber_ragdoll_joint joint;
} limber_ragdoll_part;

// What a ragdoll asks of a physics engine. The host steps the engine.
typedef struct limber_ragdoll_physics {
    uint32_t size;
    void *context;
    // Adds a body and a joint for each part and returns 0, or adds nothing and returns -1. There are at most 32.
    int32_t (*build)(void *context, const limber_ragdoll_part *parts, uint32_t count);
    // Gives where a part is now.
    void (*locate)(void *context, uint32_t part, limber_transform *place);
    // Takes away all that `build` added.
    void (*remove)(void *context);
} limber_ragdoll_physics;

// ---- The ragdoll ----

// One avatar's ragdoll, which may fall any number of times.
typedef struct limber_ragdoll limber_ragdoll;

// Wherever these are taken, NULL means the defaults.
typedef struct limber_ragdoll_options {
    uint32_t size;
    const limber_prefs *prefs; // NULL for the defaults.
    const limber_allocator *allocator;
} limber_ragdoll_options;

// The avatar as the game would show it without the ragdoll.
typedef struct limber_ragdoll_input {
    uint32_t size;
    const limber_pose *pose; // From animation or a body. NULL for the rig's rest pose.
    limber_transform model;  // Puts the pose's space in the world. Default: identity.
    float scale;             // The world's metres for each of the pose's. Default: 1.
    limber_vec3 velocity;    // The character's, in the world. Read at the start of a fall.
    float seconds;           // Since the last update.
} limber_ragdoll_input;

typedef int32_t limber_ragdoll_state;
enum {
    LIMBER_RAGDOLL_ANIMATED = 0,   // There are no bodies, and the pose is the input's.
    LIMBER_RAGDOLL_LIMP = 1,       // The pose is the bodies'.
    LIMBER_RAGDOLL_RECOVERING = 2, // The bodies are gone, and the pose blends from where they lay to the input's.
};

typedef struct limber_ragdoll_report {
    uint32_t size;
    limber_ragdoll_state state;
    float weight; // How much of the pose is the bodies', from 0 to 1.

    // Of the current fall, or else the last. Places are in the world.
    float age;           // Seconds that it has been limp.
    float still;         // Seconds since any part last moved by 2 cm, for an adult.
    limber_vec3 hips;    // For a camera to follow.
    limber_vec3 feet;    // Where to stand the character up: under the hips, as low as the lowest part.
    float yaw;           // The way to face it then, in radians to the left of -Z: toward the feet if it lies face up.
    uint32_t is_face_up; // 1 or 0, to choose the clip for getting up.
} limber_ragdoll_report;

LIMBER_API void limber_ragdoll_options_init(limber_ragdoll_options *options, size_t size);
LIMBER_API void limber_ragdoll_input_init(limber_ragdoll_input *input, size_t size);

// Copies `physics`. Its context and the rig must outlive the ragdoll, whose only allocation this is.
LIMBER_API limber_status limber_ragdoll_create(const limber_rig *rig, const limber_ragdoll_physics *physics,
                                               const limber_ragdoll_options *options, limber_ragdoll **ragdoll,
                                               limber_error *error);

// Removes the bodies too.
LIMBER_API void limber_ragdoll_destroy(limber_ragdoll *ragdoll);

// The lifetime and the blend take effect at once, and the rest at the next fall.
LIMBER_API void limber_ragdoll_set_prefs(limber_ragdoll *ragdoll, const limber_prefs *prefs);

// Goes limp in the input's pose, which may be the ragdoll's own, in place of any fall under way. Bad input changes
// nothing. If the engine refuses the bodies, the ragdoll is left animated.
LIMBER_API limber_status limber_ragdoll_start(limber_ragdoll *ragdoll, const limber_ragdoll_input *input,
                                              limber_error *error);

// Once a frame, after the engine's step. Fails, changing nothing, on bad input. If the engine loses a body to a value
// that is not finite, the ragdoll recovers from its last good pose.
LIMBER_API limber_status limber_ragdoll_update(limber_ragdoll *ragdoll, const limber_ragdoll_input *input,
                                               limber_error *error);

// Removes the bodies and begins the blend back, as the end of "ragdoll.lifetime" does. Does nothing unless it is limp.
LIMBER_API void limber_ragdoll_recover(limber_ragdoll *ragdoll);

// Removes the bodies, and goes back to the last input's pose with no blend.
LIMBER_API void limber_ragdoll_reset(limber_ragdoll *ragdoll);

// In the space of the last input's pose, so draw it with the same `model`. Its address never changes.
LIMBER_API const limber_pose *limber_ragdoll_get_pose(const limber_ragdoll *ragdoll);
LIMBER_API void limber_ragdoll_get_report(const limber_ragdoll *ragdoll, limber_ragdoll_report *report);

#endif
