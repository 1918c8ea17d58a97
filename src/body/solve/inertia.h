// Inertialization of a point: it keeps to its goal exactly, unless that would take more acceleration than a body has.
// It then falls behind or runs on, and comes back as fast as it can.
#ifndef LIMBER_BODY_SOLVE_INERTIA_H
#define LIMBER_BODY_SOLVE_INERTIA_H

#include "base/vector.h"

typedef struct inertia {
    vec3 goal, place, velocity; // Of the last frame.
} inertia;

// For a space whose origin has moved.
static inline void inertia_shift(inertia *point, vec3 origin_moved) {
    point->goal = vec3_sub(point->goal, origin_moved);
    point->place = vec3_sub(point->place, origin_moved);
}

// Where the point may be now. Its step may be `longest`, and differ from the last by `change`.
// Returns whether that is off the goal.
static inline bool inertia_limit(inertia *point, vec3 goal, float seconds, float longest, float change, vec3 *place) {
    vec3 behind = vec3_sub(point->goal, point->place), step = vec3_sub(goal, point->goal);
    vec3 coasting = vec3_scale(point->velocity, seconds);
    point->goal = goal;
    *place = goal;
    if (vec3_dot(behind, behind) <= 0 && vec3_dot(step, step) <= square(longest) &&
        vec3_distance(step, coasting) <= change)
        return false;
    // It brakes at half of its acceleration, which leaves the rest for following the goal.
    vec3 wanted = vec3_add(step, vec3_limit(behind, root(change * vec3_length(behind))));
    vec3 push = vec3_sub(vec3_limit(wanted, longest), coasting);
    bool is_off = maxf(vec3_dot(push, push), vec3_dot(behind, behind)) > square(change) ||
                  vec3_dot(wanted, wanted) > square(longest);
    *place = is_off ? vec3_add(vec3_add(point->place, coasting), vec3_limit(push, change)) : goal;
    return is_off;
}

// Notes where the point was put in the end.
static inline void inertia_keep(inertia *point, vec3 place, float seconds) {
    point->velocity = vec3_scale(vec3_sub(place, point->place), 1 / maxf(seconds, 1e-4f));
    point->place = place;
}

#endif
