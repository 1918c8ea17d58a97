// How Limber meets a host's physics engine. adapters/ has these callbacks for Bullet and Jolt, and conformance.h
// checks anyone's. Everything is in the host's world, in Limber's axes.
#ifndef LIMBER_PHYSICS_H
#define LIMBER_PHYSICS_H

#include "limber/base.h"

// The host's own name for a rigid body. 0 is none.
typedef uint64_t limber_solid;

typedef uint32_t limber_solid_kind;
enum {
    LIMBER_SOLID_KIND_STATIC = 1 << 0,
    LIMBER_SOLID_KIND_KINEMATIC = 1 << 1, // Moved by the host: lifts, doors, swept characters.
    LIMBER_SOLID_KIND_DYNAMIC = 1 << 2,   // Moved by the engine.
    LIMBER_SOLID_KIND_ANY = 7,
};

// ---- Queries ----

// An upright capsule, and where it goes. A ray has no radius or cylinder, and an overlap no direction or distance.
typedef struct limber_query {
    uint32_t size;
    limber_vec3 from;      // The centre.
    limber_vec3 direction; // Of length 1.
    float distance;        // The farthest that it goes.
    float radius;
    float cylinder;          // The height between the two caps' centres. 0 for a sphere.
    limber_solid_kind kinds; // Those to heed. Triggers are never heeded.
    uint32_t reserved;       // 0.
    limber_solid ignored;    // One to pass through, or 0.
} limber_query;

typedef struct limber_hit {
    uint32_t size;
    float distance;     // Travelled before touching. For an overlap, minus its depth.
    limber_vec3 point;  // On the solid.
    limber_vec3 normal; // Of length 1, from the solid toward the ray or capsule.
    limber_solid solid;
    limber_solid_kind kind;
    uint32_t reserved; // 0.
} limber_hit;

// ---- Solids ----

// What would make a dynamic body fight the character that drives it.
enum {
    LIMBER_SOLID_FALLS = 1 << 0, // The engine gives it gravity.
    LIMBER_SOLID_TURNS = 1 << 1, // Its rotation is not locked.
    LIMBER_SOLID_RUBS = 1 << 2,  // It has friction.
    LIMBER_SOLID_DAMPED = 1 << 3,
    LIMBER_SOLID_NOT_CAPSULE = 1 << 4,
};

typedef struct limber_solid_info {
    uint32_t size;
    limber_solid_kind kind;
    uint32_t flags; // LIMBER_SOLID_FALLS and its like.
    limber_transform pose;
    limber_vec3 velocity; // Of the pose's origin.
    limber_vec3 spin;     // Radians a second about each axis.
} limber_solid_info;

// What a character asks of its own body.
typedef struct limber_capsule {
    uint32_t size;
    uint32_t is_placed;     // 1 puts the body at `centre` now. 0 leaves it where it is.
    limber_vec3 centre;     // Always set.
    limber_vec3 velocity;   // Always 0 for a kinematic body, which is always placed.
    float radius, cylinder; // As a query's.
} limber_capsule;

// ---- Ladders ----

typedef struct limber_ladder {
    uint32_t size;
    limber_vec3 foot;   // The middle of its bottom edge.
    limber_vec3 normal; // Level and of length 1, toward the climber.
    float height, width;
    uint32_t reserved;  // 0.
    limber_solid solid; // What it moves with, such as a ship, which then carries the climber. 0 if it is fixed.
} limber_ladder;

// ---- The callbacks ----

// Each that returns a uint32_t gives 1 if it found something and 0 if not. Results arrive with their `size` set.
typedef struct limber_physics {
    uint32_t size;
    void *context;

    // The first surface on a ray. A solid that the ray starts inside is passed over, or else is hit at distance 0.
    uint32_t (*cast_ray)(void *context, const limber_query *query, limber_hit *hit);

    // The first surface that a moving capsule touches. One that it already overlaps is hit at distance 0 if the capsule
    // is heading into it, and is passed over if not. Both sides of a mesh are solid.
    uint32_t (*sweep)(void *context, const limber_query *query, limber_hit *hit);

    // Writes up to `capacity` of the surfaces that a capsule overlaps, the deepest among them, and returns how many.
    uint32_t (*overlap)(void *context, const limber_query *query, limber_hit *hits, uint32_t capacity);

    // May be NULL if nothing moves and no character has a body. Finds nothing for a solid that is gone.
    uint32_t (*get_solid)(void *context, limber_solid solid, limber_solid_info *state);

    // Gives a character's body this size and velocity, and wakes it. May be NULL if no character has a body.
    void (*drive_capsule)(void *context, limber_solid solid, const limber_capsule *capsule);

    // The height of the surface of the water that a point is in or over. May be NULL.
    uint32_t (*find_water)(void *context, const limber_vec3 *point, float *height);

    // The nearest ladder that has any part within `reach` of a point. May be NULL.
    uint32_t (*find_ladder)(void *context, const limber_vec3 *point, float reach, limber_ladder *ladder);
} limber_physics;

// ---- Scenes ----

typedef int32_t limber_piece_type;
enum {
    LIMBER_PIECE_BOX = 0,     // Of any kind: a kinematic one is a platform.
    LIMBER_PIECE_MESH = 1,    // Static. Its vertices are relative to the pose.
    LIMBER_PIECE_CAPSULE = 2, // A character's body, kinematic or dynamic, set up as a character needs it.
    LIMBER_PIECE_WATER = 3,   // A box that is not turned, with its top for the surface.
    LIMBER_PIECE_LADDER = 4,  // An upright rectangle that is climbed from its own +Z side. It is not solid.
};

typedef struct limber_piece {
    uint32_t size;
    limber_piece_type type;
    limber_solid_kind kind;
    limber_transform pose; // Of its centre.
    limber_vec3 extent;    // Its whole width, height and depth.
    float mass;            // Kilograms, if it is dynamic.

    // Water's surface rises by wave_height * sin(2 pi (x / wave_length - time / wave_period)), unless that height is 0.
    float wave_height, wave_length, wave_period;

    uint32_t triangle_count;
    const limber_vec3 *vertices; // Three for each triangle, anticlockwise from outside. They are copied.
} limber_piece;

// Builds and runs a world in any engine, for tests, tools and small games. A character does not need one.
typedef struct limber_scene {
    uint32_t size;
    void *context;
    const limber_physics *physics;

    // Returns the new solid, any number but 0 for water or a ladder, and 0 for a piece that cannot be made.
    // Queries must see it at once, without a step.
    limber_solid (*add)(void *context, const limber_piece *piece);

    // Gives a kinematic or dynamic solid a velocity and a spin. A kinematic one keeps them.
    void (*set_velocity)(void *context, limber_solid solid, const limber_vec3 *velocity, const limber_vec3 *spin);

    // Advances the world by exactly this long, under a gravity of 9.81.
    void (*step)(void *context, float seconds);

    // Removes every piece, and sets the time to 0.
    void (*clear)(void *context);
} limber_scene;

#endif
