// Twist nodes: the nodes that an arm's skin follows between its joints, so that a roll does not wring one place.
#ifndef LIMBER_RIG_TWIST_H
#define LIMBER_RIG_TWIST_H

#include "rig/survey.h"

enum { MOST_TWIST_NODES = 8, TWIST_SEGMENT_COUNT = 2 * SIDE_COUNT };

typedef enum twist_kind {
    TWIST_BRANCH, // Hangs from the bone, or from another twist node.
    TWIST_BESIDE, // Has the bone's parent and starts at its joint, as in Biped, so it must follow the bone as well.
    TWIST_INLINE, // The next bone hangs from it.
    TWIST_OWN,    // The upper arm's own node, which leaves some of its roll to inline ones.
} twist_kind;

typedef struct twist_node {
    int32_t node;
    twist_kind kind;
    float share;   // Of the segment's roll, on top of what it gets from the nodes above it.
    quat rest;     // Its local rotation; for one beside the bone, relative to the bone's.
    vec3 axis;     // Canonical +X, in its own axes. An inline node's passes through the next joint.
    vec3 end_axis; // The same in the axes of the next bone's parent.
} twist_node;

// An upper arm, which spreads its own roll back toward the shoulder, or a forearm, which spreads the hand's.
typedef struct twist_segment {
    limber_bone bone, source;
    int32_t node, end; // Of the bone, and of the next one.
    float rest_roll;
    bool has_inline;
    int32_t count;
    twist_node nodes[MOST_TWIST_NODES + 1];
} twist_segment;

// The segments that have any. A forearm comes before its upper arm.
typedef struct rig_twists {
    int32_t count;
    twist_segment segments[TWIST_SEGMENT_COUNT];
} rig_twists;

// Also sets the body's `spreads_roll`.
void lb_find_twists(const rig_survey *survey, const transform *rest_locals, const limber_pose *rest_pose,
                    rig_twists *twists, rest_body *body);

// Radians of the source bone's roll in a pose that are to be spread.
float lb_twist_roll(const twist_segment *segment, const limber_pose *pose);

// Turns the twist nodes, once the bone's own node is set. Returns what must go before the next bone's local rotation
// to leave that bone as it was.
quat lb_twist_spread(const twist_segment *segment, float roll, transform *locals);

// Spreads every segment, once all the bones are written.
void lb_twists_write(const rig_twists *twists, const limber_pose *pose, transform *locals);

// The part of an upper arm's roll that its inline nodes hold, which its own node lacks.
quat lb_twist_gather(const twist_segment *segment, const transform *locals);

#endif
