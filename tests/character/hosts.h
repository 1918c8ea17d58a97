// A host's own use of its engine, with the engine's defaults and shapes that a scene never makes.
#ifndef LIMBER_TESTS_HOSTS_H
#define LIMBER_TESTS_HOSTS_H

#include "limber/physics.h"

// Each builds the same yard, in a world that the adapter is only lent. Going along -Z from the origin there are: an
// endless floor, a trigger, a compound of a 0.33 m step at z = -3 and a 0.66 m one at -5, a convex hull's 1 m top from
// -7 to -12, and on that a pillar of radius 0.5 at (0.2, -10). A ball of radius 2 is half sunk at x = 10.
typedef struct host {
    const limber_scene *scene;
    limber_solid body;
    // Mends one more of the faults of a capsule that was made with the engine's defaults, and some damping.
    void (*mend)(uint32_t flag);
    void (*close)(void);
} host;

LIMBER_LINKAGE host host_open_bullet(void);
LIMBER_LINKAGE host host_open_jolt(void);

#endif
