// What a packet says of a player. It is neither the wire's layout nor the body's, and either may change without it.
//
// Places are in the body's steady space, at the avatar's scale, and in units of the avatar's eye height, so that they
// need no measurement to be understood and serve any avatar.
#ifndef LIMBER_NET_MOMENT_H
#define LIMBER_NET_MOMENT_H

#include "body/heading.h"
#include "limber/body.h"
#include "rig/pose.h"

// A role's strand has its number: the joint that its device asks for.
enum {
    STRAND_HEADING = LIMBER_ROLE_UNKNOWN, // The body's yaw, as a rotation.
    STRAND_ROLES_END = LIMBER_ROLE_RIGHT_SHOULDER + 1,
    STRAND_SPACE = STRAND_ROLES_END, // Its pose in the world, in metres. The fourth value is the metres in a unit.
    STRAND_TRAVEL,                   // The stick's velocity. Flat.
    STRAND_CROUCH,                   // Present on a desktop. The head's strand then has the soles and the gaze.
    STRAND_FINGERS,                  // The left hand's, then the right's.
    STRAND_COUNT = STRAND_FINGERS + SIDE_COUNT * LIMBER_FINGER_COUNT
};

enum { STRAND_VALUES = 4, SPACE_SCALE = 3 };

#define LEAST_SCALE 1e-6f
#define MOST_SCALE 1e6f

// A finger's `cuts` says which it has: a curl and a splay, or its first segment's rotation in the wrist's axes and the
// radians by which the next two bend.
enum { FINGER_BY_CURL, FINGER_BY_JOINTS };

// Something that moves smoothly from frame to frame, but for a cut.
typedef struct strand {
    quat rotation;
    union {
        float value[STRAND_VALUES];
        vec3 place;
    };
    bool present;
    uint8_t cuts; // Counts its jumps, and wraps.
} strand;

// A foot that has no tracker. A receiver takes its own steps, and uses only the place, which the ground is given at.
typedef struct footstep {
    bool present;
    bool running; // The swing is a high one.
    vec3 place;   // Where it stands, or will land. Flat.
    float yaw;
    float phase;    // Of the swing; 1 when planted.
    float duration; // Of the swing, or of the last one. Seconds.
    float down_for; // Seconds since it landed, up to LONGEST_DOWN.
} footstep;

#define LONGEST_DOWN 0.3f

// What changes seldom is told by every setup, but by a frame only for a while after it has changed.
typedef enum block {
    BLOCK_WHEREABOUTS, // The head's whole place. Without it, a frame gives all places only to within a PLACE_PERIOD.
    BLOCK_SPACE,
    BLOCK_TRAVEL,
    BLOCK_GROUND,
    BLOCK_FINGERS, // By side.
    BLOCK_COUNT = BLOCK_FINGERS + SIDE_COUNT
} block;

#define ALL_BLOCKS ((1U << BLOCK_COUNT) - 1)
#define TELLING_SECONDS 0.5f
#define PLACE_PERIOD ((vec3){8, 2, 8})

// The sender's clock counts whole milliseconds, and a frame gives only the last 16 bits of it.
#define TICK 0.001
#define TICK_PERIOD 65536

typedef struct moment {
    int64_t ticks;
    uint32_t blocks; // Bit (1 << block) for each that was told.
    strand strand[STRAND_COUNT];
    uint32_t flown;      // Bit (1 << role) for each tracker that is absent because it flew off.
    bool hips_only_turn; // Their strand's place means nothing.
    bool locomotion;     // As the controls have it.
    limber_posture posture;
    footstep step[SIDE_COUNT];
    bool has_ground;
    limber_ground ground[SIDE_COUNT];
} moment;

enum { MOST_SETTINGS = 48 };

// A preference that is not at its default.
typedef struct setting {
    uint32_t key; // The hash of its name.
    float value;
} setting;

// Values from 0 to 1 that the format has room for. A sender leaves them at 0, and a receiver has no use for them.
enum { HABIT_COUNT = 2 };

// The measurements and settings.
typedef struct setup {
    float eye_height, arm_span; // The user's, in metres.
    uint32_t worn;              // Bit (1 << role) for each calibrated tracker,
    uint32_t worn_above;        // and for each that is on the bone above its joint.
    uint32_t owned_hands;       // Bit (1 << side) for each that the controls give to the host.
    float habit[HABIT_COUNT];
    uint32_t setting_count;
    setting setting[MOST_SETTINGS];
} setup;

static inline double moment_time(const moment *moment) {
    return (double)moment->ticks * TICK;
}

static inline bool tells(const moment *moment, block block) {
    return (moment->blocks >> block & 1U) != 0;
}

static inline bool is_role_strand(int index) {
    return index >= LIMBER_ROLE_HEAD && index < STRAND_ROLES_END;
}

static inline int first_finger(limber_side side) {
    return STRAND_FINGERS + side * LIMBER_FINGER_COUNT;
}

// With nothing present.
static inline moment empty_moment(void) {
    moment empty = {0};
    for (int index = 0; index < STRAND_COUNT; index++)
        empty.strand[index].rotation = QUAT_IDENTITY;
    return empty;
}

// A curve through scales that are in range may itself leave it.
static inline float space_scale(const strand *space) {
    return clamp(space->value[SPACE_SCALE], LEAST_SCALE, MOST_SCALE);
}

#endif
