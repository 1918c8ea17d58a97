// The foot lock, which serves every foot: estimated, tracked, or handed over to the host's walk.
//
// A foot is held as it nears the ground. Its goal moves on, and the difference builds up as an offset, which decays
// while the foot is next in the air. If the offset grows too large first, the foot takes a step of its own.
#ifndef LIMBER_BODY_SOLVE_FOOT_LOCK_H
#define LIMBER_BODY_SOLVE_FOOT_LOCK_H

#include "solve/foot.h"

// Room space, in the avatar's metres.
typedef struct lock_goal {
    transform ankle;
    vec3 normal;         // Of its ground.
    float clearance;     // Of its lowest point, above that.
    float touch;         // The clearance below which it is wholly held.
    float slide_limit;   // The farthest that it may be held from here. Beyond that it slides.
    bool is_exact;       // The goal is a tracker's or a walk's, so any larger offset from before shrinks slowly.
    float step_distance; // The offset at which it steps. An exact goal's is counted beyond its slide limit.
    vec3 lead;           // From here to where such a step should land.
    bool is_led;         // It is in the gait or under a chair, so the lock takes no step of its own.
    float avoidance;     // 0 to 1: how far it keeps to its own side of the other foot.
} lock_goal;

// Zeroed at first.
typedef struct foot_lock {
    transform ankle;    // As held.
    vec3 offset;        // From the goal, along the floor.
    float twist;        // From the goal, about the ground's normal.
    float offset_limit; // The goal's slide limit, or for an exact goal, the larger offset that is still shrinking.
    float release;      // 0 while it is held, and 1 once it has been let go.
    float gap;          // How far its leg fell short of it. The leg sets this.
    float step;         // The phase of a step of its own, or 0.
} foot_lock;

typedef struct lock_frame {
    float seconds;
    bool is_first;
    vec3 ground_motion; // How far the origin has moved over the ground.
    float turn;         // And how far the room has turned to the left over it.
    vec3 across;        // The hips' right, flattened.
    float scale;        // The figure's leg_scale.
} lock_frame;

void lb_lock_feet(const lock_frame *frame, const foot *const shape[SIDE_COUNT], const lock_goal goal[SIDE_COUNT],
                  foot_lock *const lock[SIDE_COUNT]);

// All that is remembered of a foot.
typedef struct foot_memory {
    foot_lock lock;
    bool is_down;   // The estimate's contact, with hysteresis.
    float down_for; // Seconds of it.
    float grip;     // 0 to 1, after that.
    vec3 normal, lifted_from;
    float ground;      // Its height,
    float ground_rise; // and how far that has moved toward new ground in this frame.
    bool is_planted;
} foot_memory;

#endif
