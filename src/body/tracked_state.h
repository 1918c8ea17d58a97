// The parts of a body's state that concern its devices and its host. state.h explains the spaces.
#ifndef LIMBER_BODY_TRACKED_STATE_H
#define LIMBER_BODY_TRACKED_STATE_H

#include "track/flight.h"
#include "track/follow.h"
#include "track/user_size.h"

// A device that comes and goes.
typedef struct presence {
    transform held; // Where it was last shown, or has since drifted.
    float lost_for; // Seconds. Stays until the return is complete.
    float returned; // 0 while lost, rising to 1.
} presence;

// A body tracker. Poses are in body axes, from the floor for the legs and from the head for the rest.
typedef struct tracker_state {
    presence presence;
    struct earlier {
        brief position, rotation;
    } earlier[2];      // From before any flight can have begun: the first is at least one period old.
    float weight;      // Of the tracker against the inferred joint.
    float weight_then; // When it was lost or came back.
} tracker_state;

typedef struct hand_state {
    presence presence; // Held in the chest's space.
    quat smoothed;     // Room space.
    float abandoned;   // 0 to 1: how far an arm with no device has been left to the base pose.
} hand_state;

// A tracked foot's place on the ground, and how far it is held from there. Room space.
typedef struct sole_state {
    vec3 contact, skate;
} sole_state;

// A foot's way from its planner or tracker to the host's walk, or back. Room space.
typedef struct handover_state {
    float share; // The host's, 0 to 1.
    bool active; // Whether the foot is being kept from sliding, by `offset`.
    bool locked; // It is on the ground, with its ball at `contact`.
    vec3 contact, offset;
    float waited;    // Seconds on the ground with the change unfinished.
    float hop;       // The phase of a step that is made only for the change; 0 for none.
    float unclaimed; // 0 to 1: how far its trackers are set aside.
} handover_state;

// The last seat, which outlasts the host's while the body gets up. Steady space, at the user's scale.
typedef struct seat_state {
    transform hips, foot[SIDE_COUNT];
    bool has_foot[SIDE_COUNT];
} seat_state;

// What the input pointed at, so that the frame can be run again for another avatar.
typedef struct surroundings {
    bool has_ground, has_play_space, has_desktop;
    limber_play_space play_space;
    limber_desktop desktop;
} surroundings;

#endif
