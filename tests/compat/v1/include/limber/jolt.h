// Limber's physics callbacks on Jolt. A limber_solid is a BodyID's GetIndexAndSequenceNumber() plus 1.
#ifndef LIMBER_JOLT_H
#define LIMBER_JOLT_H

#include "limber/physics.h"

typedef struct limber_jolt limber_jolt;

typedef struct limber_jolt_world {
    uint32_t size;
    uint32_t static_layer, moving_layer; // Object layers for new bodies. Queries see what the moving one collides with.
    void *system;                        // The JPH::PhysicsSystem.
} limber_jolt_world;

// `world` is the host's, whose system must outlive the adapter. NULL makes one of the adapter's own, and sets Jolt up
// if nobody has. Bodies are not locked, so nothing may change the system while a callback runs.
LIMBER_API limber_status limber_jolt_create(const limber_jolt_world *world, limber_jolt **jolt, limber_error *error);

// Removes the pieces that its scene added.
LIMBER_API void limber_jolt_destroy(limber_jolt *jolt);

// These belong to the adapter. The scene's `physics` is what a character takes.
LIMBER_API const limber_scene *limber_jolt_get_scene(const limber_jolt *jolt);
LIMBER_API const limber_jolt_world *limber_jolt_get_world(const limber_jolt *jolt);

#endif
