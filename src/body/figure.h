// An avatar's measures, as the body needs them. Metres, canonical axes, standing.
#ifndef LIMBER_BODY_FIGURE_H
#define LIMBER_BODY_FIGURE_H

#include "solve/foot.h"
#include "solve/limb.h"
#include "solve/palm.h"
#include "solve/spine.h"

// Lengths in src/body are written for this adult, and multiplied by a figure's `size` or `leg_scale`.
#define ADULT_EYE_HEIGHT 1.6f
#define ADULT_PELVIS_HEIGHT 0.91f

typedef struct figure_side {
    vec3 collar_root; // From the upper chest.
    vec3 collar;      // From there to the shoulder.
    vec3 shoulder;    // From the head joint.
    vec3 hip;         // From the hips bone.
    vec3 rest_foot;   // The floor under the ankle, from the floor between the ankles.
    bool has_collar;
    bool forearm_rolls; // It takes its share of the hand's roll, since no twist nodes do.
    limb arm, leg;
    palm palm;
    foot foot;
} figure_side;

typedef struct figure {
    float size;      // Eye height, as a multiple of the adult's.
    float leg_scale; // The pelvis's height, likewise.
    vec3 head;       // The head joint, from the floor between the ankles.
    vec3 pelvis;     // The point between the hip joints, likewise.
    vec3 eye;        // From the head joint.
    vec3 nod_pivot;  // From the head joint to where a person with those eyes has theirs. Far, on a big head.
    vec3 hips_to_pelvis;
    vec3 trunk; // From the pelvis to the base of the neck.
    float trunk_length;
    float chest_leverage; // The share of the trunk that turns with the chest rather than the hips.
    limber_girth girth;
    spine spine;
    figure_side side[SIDE_COUNT];
} figure;

// At rest, from the upper chest.
static inline vec3 shoulder_on_chest(const figure_side *side) {
    return vec3_add(side->collar_root, side->collar);
}

// From the base of the neck to the head joint. Zero on an avatar with no neck.
static inline vec3 neck_of(const figure *figure) {
    return vec3_scale(figure->spine.offset[LIMBER_BONE_HEAD], figure->spine.has_neck);
}

// A nod or a glance swings a big head's joint far, though the user goes nowhere. This is the way along the floor from
// that joint to where it would be on a head of a person's size. Both it and `head` are relative to the body's heading.
static inline vec3 nod_of(const figure *figure, quat head) {
    const float farthest = 0.35f; // An adult's metres: as far as legs can lean.
    vec3 swing = vec3_flat(vec3_sub(quat_rotate(head, figure->nod_pivot), figure->nod_pivot));
    return vec3_limit(swing, farthest * figure->leg_scale);
}

// `head_shift` moves the head from the headset.
figure lb_figure_make(const rest_body *rest, vec3 head_shift);

#endif
