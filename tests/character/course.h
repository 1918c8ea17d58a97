// A walled test course in any engine, a seeded player for it, and the pieces that it is built from.
#ifndef LIMBER_TESTS_COURSE_H
#define LIMBER_TESTS_COURSE_H

#include "limber/character.h"

#define COURSE_REACH 15.0f // The walls are this far from the origin along X and Z.
#define COURSE_DEPTH 3.0f  // The floor is at 0, and the bottom of the pool this far down.

typedef struct course {
    const limber_scene *scene;
    limber_solid lift, ferry;
    double time;
} course;

// Stairs, ramps, corners, a low roof, rough ground, a pool, a ladder, platforms and crates. The origin is clear.
LIMBER_LINKAGE course course_build(const limber_scene *scene);

// Turns the platforms round at their ends, and steps the scene.
LIMBER_LINKAGE void course_step(course *course, float seconds);

// Turns on all that is off by default.
LIMBER_LINKAGE void course_enable_everything(limber_prefs *prefs);

typedef struct random_player {
    uint64_t seed;
    uint32_t frames_left;
    limber_character_input input;
} random_player;

// Holds a random stick and buttons for up to a second or two of frames. Start from all zeros but a seed.
LIMBER_LINKAGE const limber_character_input *random_player_next(random_player *player);

// ---- Pieces ----

LIMBER_LINKAGE limber_quat turn_about(limber_vec3 axis, float degrees);
LIMBER_LINKAGE limber_vec3 turn_point(limber_quat turn, limber_vec3 point);

// An upright piece between two corners. Dynamic ones weigh 20 kg.
LIMBER_LINKAGE limber_piece piece_between(limber_piece_type type, limber_solid_kind kind, limber_vec3 low,
                                          limber_vec3 high);

// Adds a piece that is first turned about the origin and then moved by `place`.
LIMBER_LINKAGE limber_solid piece_add_at(const limber_scene *scene, limber_piece piece, limber_transform place);

// A square mesh of 2 * cells * cells triangles, with bumps of this height.
LIMBER_LINKAGE limber_solid piece_add_terrain(const limber_scene *scene, limber_vec3 centre, float width,
                                              uint32_t cells, float bumps);

// A 70 kg body for a character with this drive.
LIMBER_LINKAGE limber_solid piece_add_capsule(const limber_scene *scene, limber_character_drive drive);

#endif
