// Limber's physics callbacks on Bullet. A limber_solid is the address of a btCollisionObject.
#ifndef LIMBER_BULLET_H
#define LIMBER_BULLET_H

#include "limber/physics.h"

typedef struct limber_bullet limber_bullet;

// `world` is the host's btDiscreteDynamicsWorld, which must outlive the adapter, or NULL for one of the adapter's own.
LIMBER_API limber_status limber_bullet_create(void *world, limber_bullet **bullet, limber_error *error);

// Removes the pieces that its scene added.
LIMBER_API void limber_bullet_destroy(limber_bullet *bullet);

// It belongs to the adapter. Its `physics` is what a character takes.
LIMBER_API const limber_scene *limber_bullet_get_scene(const limber_bullet *bullet);

// The btDiscreteDynamicsWorld.
LIMBER_API void *limber_bullet_get_world(const limber_bullet *bullet);

#endif
