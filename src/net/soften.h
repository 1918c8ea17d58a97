// A limb that is nearly straight, or folded, makes much of a millimetre, and a receiver's curve is a few out. This
// takes up any jolt of a knee, elbow or untracked foot that is harder than a limb could make, and passes the rest.
#ifndef LIMBER_NET_SOFTEN_H
#define LIMBER_NET_SOFTEN_H

#include "base/absorber.h"
#include "limber/body.h"
#include "rig/pose.h"

// Zeroed to start afresh. In room space and eye heights; an elbow or knee is taken from its limb's root.
typedef struct softener {
    const limber_rig *rig; // Only compared, to start afresh on another.
    int frames;            // Up to the two that show a velocity.
    absorber elbow[SIDE_COUNT], knee[SIDE_COUNT], ankle[SIDE_COUNT], toes[SIDE_COUNT];
} softener;

// Changes the body's pose, and nothing that its next update sees.
void lb_soften(softener *softener, limber_body *body, float seconds);

#endif
