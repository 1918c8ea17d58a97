// A snapshot is what one frame says of a player. It is neither the wire's layout nor the body's, and either may change
// without it.
//
// Places are in the body's steady space, at the avatar's scale, and in units of the avatar's eye height, so that they
// need no measurement to be understood and serve any avatar.
#ifndef LIMBER_NET_SNAPSHOT_H
#define LIMBER_NET_SNAPSHOT_H

#include "body/heading.h"
#include "limber/body.h"
#include "rig/pose.h"

// The first channels have the numbers of roles. Each is the joint that the role's device asks for.
enum {
    CHANNEL_ROLES_END = LIMBER_ROLE_RIGHT_SHOULDER + 1,
    CHANNEL_SPACE = CHANNEL_ROLES_END, // Its pose in the world, in metres. The fourth value is the metres in a unit.
    CHANNEL_TRAVEL,                    // The velocity at which the game carries the play space.
    CHANNEL_CROUCH,                    // Present on a desktop. The head's channel then has the soles and the gaze.
    CHANNEL_FINGERS,                   // The left hand's, then the right's.
    CHANNEL_COUNT = CHANNEL_FINGERS + SIDE_COUNT * LIMBER_FINGER_COUNT
};

// The fourth value of the play space is its scale, and that of a joint is 1 less its weight.
enum { CHANNEL_VALUES = 4, SPACE_SCALE = 3, JOINT_FADE = 3 };

#define LEAST_SCALE 1e-6f
#define MOST_SCALE 1e6f

// A finger's `cuts` says which it has: a curl and a splay, or its first segment's rotation in the wrist's axes and the
// radians by which the next two bend.
enum { FINGER_BY_CURL, FINGER_BY_JOINTS };

// A value that is interpolated from frame to frame, except across a cut such as a teleport.
typedef struct channel {
    quat rotation;
    union {
        float value[CHANNEL_VALUES];
        vec3 place;
    };
    bool present;
    uint8_t cuts; // Counts its jumps, and wraps.
} channel;

// The host's ground at one of the sender's footholds.
typedef struct ground_sample {
    limber_ground ground;
    vec3 place;     // Flat.
    bool has_place; // Otherwise the ground is level and at one height everywhere.
} ground_sample;

// Parts that seldom change. Every setup has them, but a frame only for RESEND_SECONDS after a change.
typedef enum block {
    BLOCK_POSITION, // The head's whole place. Without it, a frame gives all places only to within a PLACE_PERIOD.
    BLOCK_SPACE,
    BLOCK_TRAVEL,
    BLOCK_GROUND,
    BLOCK_FINGERS, // By side.
    BLOCK_COUNT = BLOCK_FINGERS + SIDE_COUNT
} block;

#define ALL_BLOCKS ((1U << BLOCK_COUNT) - 1)
#define RESEND_SECONDS 0.5f
#define PLACE_PERIOD ((vec3){8, 2, 8})

// The sender's clock counts whole milliseconds, and a frame gives only the last 16 bits of it.
#define TICK 0.001
#define TICK_PERIOD 65536

typedef struct snapshot {
    int64_t ticks;
    uint32_t blocks; // Bit (1 << block) for each that its packet had.
    channel channel[CHANNEL_COUNT];
    uint32_t flown;      // Bit (1 << role) for each tracker that is absent because it flew off.
    bool hips_only_turn; // Their channel's place means nothing.
    bool locomotion;     // As the controls have it.
    limber_posture posture;
    bool has_ground;
    ground_sample ground[SIDE_COUNT];
} snapshot;

enum { MOST_SETTINGS = 48 };

// A preference that is not at its default.
typedef struct setting {
    uint32_t key; // The hash of its name.
    float value;
} setting;

// The measurements and settings.
typedef struct setup {
    float eye_height, arm_span; // The user's, in metres.
    float lift;                 // Of the body's report, in units.
    uint32_t worn;              // Bit (1 << role) for each tracker or body joint,
    uint32_t worn_above;        // and for each that is on the bone above its joint.
    uint32_t owned_hands;       // Bit (1 << side) for each that the controls give to the host.
    uint32_t setting_count;
    setting setting[MOST_SETTINGS];
} setup;

static inline double snapshot_time(const snapshot *snapshot) {
    return (double)snapshot->ticks * TICK;
}

static inline bool has_block(const snapshot *snapshot, block block) {
    return (snapshot->blocks >> block & 1U) != 0;
}

static inline bool is_role_channel(int index) {
    return index >= LIMBER_ROLE_HEAD && index < CHANNEL_ROLES_END;
}

static inline int first_finger(limber_side side) {
    return CHANNEL_FINGERS + side * LIMBER_FINGER_COUNT;
}

// With nothing present.
static inline snapshot empty_snapshot(void) {
    snapshot empty = {0};
    for (int index = 0; index < CHANNEL_COUNT; index++)
        empty.channel[index].rotation = QUAT_IDENTITY;
    return empty;
}

static inline void snapshot_shift(snapshot *snapshot, vec3 shift) {
    for (limber_role role = LIMBER_ROLE_HEAD; role < CHANNEL_ROLES_END; role++)
        snapshot->channel[role].place = vec3_add(snapshot->channel[role].place, shift);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        snapshot->ground[side].place = vec3_add(snapshot->ground[side].place, vec3_flat(shift));
}

// A curve through scales that are in range may itself leave it.
static inline float space_scale(const channel *space) {
    return clamp(space->value[SPACE_SCALE], LEAST_SCALE, MOST_SCALE);
}

#endif
