// What a body works out once from its rig. Metres, canonical axes, standing.
#ifndef LIMBER_BODY_FIGURE_H
#define LIMBER_BODY_FIGURE_H

#include "solve/foot.h"
#include "solve/limb.h"
#include "solve/spine.h"

// Distances in the body's rules are written for this adult, and multiplied by `size` or `stride`.
#define ADULT_EYE_HEIGHT 1.6f
#define ADULT_LEG_LENGTH 0.85f

#define HEAD_WEIGHT 0.35f // A body balances this far from its pelvis toward its head.

typedef struct figure {
    real size;   // Eye height, as a multiple of the adult's.
    real stride; // Leg length, likewise.

    real sway; // The scale of how far the body may move over its feet: the user sways no less for short legs.

    vec3 head;    // The head joint, from the floor between the ankles.
    vec3 pelvis;  // The point between the hip joints, likewise.
    vec3 eye;     // From the head joint.
    vec3 outsize; // What a big head adds to that.
    vec3 trunk;   // From the pelvis to the base of the neck.
    real trunk_length;
    real chest_leverage; // The share of the trunk that turns with the chest rather than the hips.
    vec3 hips_to_pelvis;
    spine spine;

    struct figure_side {
        vec3 collar_root; // From the upper chest.
        vec3 collar;      // From there to the shoulder.
        vec3 shoulder;    // From the head joint.
        real has_collar;  // 1 or 0.
        real rolls;       // 1 if the forearm takes its share of the hand's roll, or 0 if twist nodes do.
        vec3 hip;         // From the hips bone.
        vec3 stance;      // The floor under the ankle, from the floor between the ankles.
        limb arm, leg;
        foot foot;
    } side[SIDE_COUNT];
} figure;

// At rest, from the upper chest.
static inline vec3 shoulder_on_chest(const struct figure_side *side) {
    return vec3_add(side->collar_root, side->collar);
}

void lb_figure_make(const rest_body *rest, figure *made);

#endif
