// What the conformance checks share.
#ifndef LIMBER_CHARACTER_CONFORMANCE_TRIAL_H
#define LIMBER_CHARACTER_CONFORMANCE_TRIAL_H

#include "base/error.h"
#include "base/quat.h"
#include "limber/character.h"

// One run of one check. The first failure is kept, so a check reads straight through.
typedef struct trial {
    limber_scene scene;
    limber_physics physics;
    const limber_allocator *allocator;
    limber_error *error;
    limber_status status;
} trial;

// How near a distance must be, in metres, and a normal, in radians.
#define NEAR_ENOUGH 0.0003f
#define TRUE_ENOUGH 0.01f

void lb_trial_expect(trial *trial, bool holds, const char *what);
void lb_trial_expect_near(trial *trial, float value, float expected, float tolerance, const char *what);
void lb_trial_expect_at(trial *trial, vec3 value, vec3 expected, float tolerance, const char *what);

static inline limber_piece piece_of(limber_piece_type type, limber_solid_kind kind, vec3 centre, vec3 extent) {
    return (limber_piece){.size = sizeof(limber_piece),
                          .type = type,
                          .kind = kind,
                          .pose = {centre, QUAT_IDENTITY},
                          .extent = extent,
                          .mass = 70};
}

limber_solid lb_trial_add(trial *trial, limber_piece piece);
limber_solid lb_trial_add_box(trial *trial, limber_solid_kind kind, vec3 centre, vec3 extent);

static inline limber_query ray_of(vec3 from, vec3 direction, float distance) {
    return (limber_query){.size = sizeof(limber_query),
                          .from = from,
                          .direction = vec3_normalize(direction),
                          .distance = distance,
                          .kinds = LIMBER_SOLID_KIND_ANY};
}

// Its centre is 0.8 m from its ends, and 0.3 m from its sides.
static inline limber_query capsule_of(vec3 from, vec3 direction, float distance) {
    limber_query capsule = ray_of(from, direction, distance);
    capsule.radius = 0.3f;
    capsule.cylinder = 1;
    return capsule;
}

// Casts a ray or sweeps a shape. The hit has no solid if there was none.
limber_hit lb_trial_cast(trial *trial, limber_query query);

#endif
