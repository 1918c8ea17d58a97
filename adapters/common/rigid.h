// The little geometry that the adapters need.
#ifndef LIMBER_ADAPTERS_RIGID_H
#define LIMBER_ADAPTERS_RIGID_H

#include "limber/base.h"

#define NO_TRANSFORM ((limber_transform){{0, 0, 0}, {0, 0, 0, 1}})

// b, then a.
static inline limber_quat product(limber_quat a, limber_quat b) {
    return (limber_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                         a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline limber_quat conjugate(limber_quat q) {
    return (limber_quat){-q.x, -q.y, -q.z, q.w};
}

static inline limber_vec3 turned(limber_quat q, limber_vec3 v) {
    limber_quat result = product(product(q, (limber_quat){v.x, v.y, v.z, 0}), conjugate(q));
    return (limber_vec3){result.x, result.y, result.z};
}

// Where `child`, which is given in `parent`, lies in the parent's space.
static inline limber_transform placed(limber_transform parent, limber_transform child) {
    limber_vec3 from = parent.position, step = turned(parent.rotation, child.position);
    return (limber_transform){{from.x + step.x, from.y + step.y, from.z + step.z},
                              product(parent.rotation, child.rotation)};
}

static inline limber_transform inverted(limber_transform t) {
    limber_vec3 back = {-t.position.x, -t.position.y, -t.position.z};
    return (limber_transform){turned(conjugate(t.rotation), back), conjugate(t.rotation)};
}

#endif
