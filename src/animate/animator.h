// What an animator holds.
#ifndef LIMBER_ANIMATE_ANIMATOR_H
#define LIMBER_ANIMATE_ANIMATOR_H

#include "animate/foot_ik.h"
#include "animate/gait_sync.h"
#include "animate/look.h"
#include "animate/swim.h"

enum { LAYER_COUNT = LIMBER_LAYER_UPPER + 1 };

// What the host has asked of a layer since the last update.
typedef struct request {
    bool plays, stops; // It stops first. It goes on asking to play until the bank has the clip.
    name_key name;
    track track; // All but its clip and its time.
} request;

// All that changes. It holds no pointers.
typedef struct animator_state {
    bool has_started;
    request requests[LAYER_COUNT];
    layer layers[LAYER_COUNT];
    gait_sync gait_sync;
    look look;
    swim swim;
    foot_ik foot_ik;
    vec3 root_motion;
    limber_pose pose;
} animator_state;

struct limber_animator {
    limber_allocator allocator;
    const limber_bank *bank;
    animate_prefs prefs;
    animator_state state;
};

#endif
