// Builds Limber's ragdolls in Bullet.
#ifndef LIMBER_BULLET_RAGDOLL_H
#define LIMBER_BULLET_RAGDOLL_H

#include "limber/bullet.h"
#include "limber/ragdoll.h"

// The bodies of one limber_ragdoll, which it must outlive.
typedef struct limber_bullet_ragdoll limber_bullet_ragdoll;

// `bullet` must outlive it. The bodies pass through `ignored`: the character's own capsule, or 0.
LIMBER_API limber_status limber_bullet_ragdoll_create(const limber_bullet *bullet, limber_solid ignored,
                                                      limber_bullet_ragdoll **ragdoll, limber_error *error);
LIMBER_API void limber_bullet_ragdoll_destroy(limber_bullet_ragdoll *ragdoll);

// What limber_ragdoll_create takes.
LIMBER_API const limber_ragdoll_physics *limber_bullet_ragdoll_get_physics(const limber_bullet_ragdoll *ragdoll);

// The body that turns a bone, or else the nearest bone above it: one to push. 0 unless the ragdoll is limp.
LIMBER_API limber_solid limber_bullet_ragdoll_get_solid(const limber_bullet_ragdoll *ragdoll, limber_bone bone);

#endif
