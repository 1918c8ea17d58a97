// A playable character: a stick and buttons go in, and a capsule moves through the host's physics.
// In each frame, step the physics world and then update each character by the same time. See docs/character.md.
#ifndef LIMBER_CHARACTER_H
#define LIMBER_CHARACTER_H

#include "limber/movement.h"
#include "limber/physics.h"

// Use each from one thread at a time.
typedef struct limber_character limber_character;

typedef int32_t limber_character_drive;
enum {
    LIMBER_CHARACTER_DRIVE_KINEMATIC = 0, // Swept through the world. Dynamic bodies block it.
    LIMBER_CHARACTER_DRIVE_FLOATING = 1,  // Hovers on a dynamic body of the host's, which pushes and is pushed.
};

// Wherever these are taken, NULL means the defaults.
typedef struct limber_character_options {
    uint32_t size;
    limber_character_drive drive; // Default: kinematic.
    // The floating drive needs a dynamic capsule with locked rotation and no gravity, friction or damping. The
    // kinematic drive may have a kinematic capsule, for others to bump into. The character sizes and places it.
    limber_solid solid;
    limber_vec3 position;      // Of the soles.
    float yaw;                 // Radians to the left of -Z.
    const limber_prefs *prefs; // NULL for the defaults.
    const limber_allocator *allocator;
} limber_character_options;

// ---- Input ----

// Set each for as long as it is held. The character finds the presses.
enum {
    LIMBER_BUTTON_JUMP = 1 << 0, // Also swims up.
    LIMBER_BUTTON_SPRINT = 1 << 1,
    LIMBER_BUTTON_CROUCH = 1 << 2,
    LIMBER_BUTTON_DASH = 1 << 3,
    LIMBER_BUTTON_DIVE = 1 << 4,
    LIMBER_BUTTON_LOCK = 1 << 5, // Toggles lock-on.
};

// Something that is alive to be locked on to.
typedef struct limber_candidate {
    uint32_t size;
    limber_vec3 position;
    uint64_t id;        // The host's lasting name for it. Not 0.
    limber_solid solid; // Its own body, which does not hide it. May be 0.
} limber_candidate;

// All zeros but `size` is no input.
typedef struct limber_character_input {
    uint32_t size;
    uint32_t buttons;     // LIMBER_BUTTON_ flags.
    float move_x, move_y; // The stick or keys: to the right, and up or ahead. Longer than 1 counts as 1.

    // The stick is relative to `view_yaw` plus every `look_yaw` so far. Give a camera's heading as the one, or with no
    // camera give the other. In room scale both turn the play space about the head, and the stick follows the head.
    float view_yaw;             // Radians to the left of -Z.
    float look_yaw, look_pitch; // Radians to the left and up, since the last update.

    limber_vec3 lane; // Zero, or the one level axis that movement keeps to.
    limber_vec3 aim;  // The point to face, when "character.facing.mode" is "aim".

    uint32_t candidate_count;
    const limber_candidate *candidates;

    const limber_transform *head; // NULL, or for room scale the headset in play space, at the world's scale.
} limber_character_input;

// ---- Results ----

enum {
    LIMBER_CHARACTER_GROUNDED = 1 << 0, // Generous, for animation: it lasts over bumps and short drops.
    LIMBER_CHARACTER_FOOTING = 1 << 1,  // Strict, for jumps: it stands on ground within the slope limit.
    LIMBER_CHARACTER_CROUCHED = 1 << 2,
    LIMBER_CHARACTER_CRAMPED = 1 << 3, // It would be taller, but has no headroom.
    LIMBER_CHARACTER_SWIMMING = 1 << 4,
    LIMBER_CHARACTER_SUBMERGED = 1 << 5, // The top of its head is under water.
    LIMBER_CHARACTER_ON_LADDER = 1 << 6,
    LIMBER_CHARACTER_MANTLING = 1 << 7,
    LIMBER_CHARACTER_ON_WALL = 1 << 8, // It is in the air and pressing into a wall.
    LIMBER_CHARACTER_STAGGERED = 1 << 9,
    LIMBER_CHARACTER_DISABLED = 1 << 10,
    LIMBER_CHARACTER_TRAVELLING = 1 << 11, // The stick is moving it: limber_controls' `locomotion`.
    LIMBER_CHARACTER_CRUSHED = 1 << 12,    // A platform has moved into it, and it has nowhere to go.
};

enum {
    LIMBER_CHARACTER_EVENT_STATE_CHANGED = 1 << 0,
    LIMBER_CHARACTER_EVENT_JUMPED = 1 << 1,
    LIMBER_CHARACTER_EVENT_LANDED = 1 << 2,
    LIMBER_CHARACTER_EVENT_WALL_JUMPED = 1 << 3,
    LIMBER_CHARACTER_EVENT_DASHED = 1 << 4,
    LIMBER_CHARACTER_EVENT_LOCK_CHANGED = 1 << 5,
};

// The character as of the last update's end, between two of its fixed steps.
typedef struct limber_character_report {
    uint32_t size;
    limber_movement movement;
    uint32_t flags;  // LIMBER_CHARACTER_GROUNDED and its like.
    uint32_t events; // LIMBER_CHARACTER_EVENT_ flags: all that happened during the last update.

    limber_vec3 position; // Of the soles.
    limber_vec3 centre;   // Of the capsule.
    limber_vec3 velocity; // Relative to the platform that it rides, if any.
    float radius, height; // Of the capsule. The height falls in a crouch.
    float stair_offset;   // Add it to the height of a view or a model, and steps become a smooth slope.
    float landing_speed;  // Downward, at the last landing.

    float yaw;                  // The model's, with its offset. Radians to the left of -Z.
    float view_yaw, view_pitch; // What the stick is relative to, and the sum of the look's pitch.
    float platform_turn;        // How far a platform turned it during the last update, for a camera to follow.

    float slope;               // Radians from level of the surface that it stands or slides on. 0 in the air.
    limber_vec3 ground_normal; // Straight up in the air.
    limber_vec3 lock_position;
    limber_solid ground; // What it stands on, or 0.
    limber_solid solid;  // Its own body, or 0.
    uint64_t lock;       // The id of the candidate that it is locked on to, or 0.

    // Room scale. The first two are for limber_input.
    limber_transform play_space; // Where the play space now belongs in the world.
    limber_vec3 travel;          // Metres a second at which the stick carries the play space along and up the ground.
    limber_vec3 correction;      // How far an obstacle pushed the play space back during the last update.
    float head_depth;            // How far the head is into or past a wall, for a fade. 0 when it is clear.

    limber_vec3 wall_jump_normal; // Of the wall that it last jumped off: level, and the way that the jump went.
    float waterline;              // How far above the soles the surface is when it floats, for the animator's input.
} limber_character_report;

// ---- Functions ----

LIMBER_API void limber_character_options_init(limber_character_options *options, size_t size);

// Copies `physics`, whose context must outlive the character. A body that is wrongly set up is refused with how to
// mend it. This is the character's only allocation.
LIMBER_API limber_status limber_character_create(const limber_physics *physics, const limber_character_options *options,
                                                 limber_character **character, limber_error *error);
LIMBER_API void limber_character_destroy(limber_character *character);

// Takes effect at the next update.
LIMBER_API void limber_character_set_prefs(limber_character *character, const limber_prefs *prefs);

// Advances by `seconds`, for which the physics world has just been stepped. NULL is no input. Fails, changing nothing,
// on input that is not finite, or if the character's body is gone or no longer set up as it must be.
LIMBER_API limber_status limber_character_update(limber_character *character, const limber_character_input *input,
                                                 float seconds, limber_error *error);
LIMBER_API void limber_character_get_report(const limber_character *character, limber_character_report *report);

// Teleports the soles to `position`, at rest and with the model at `yaw`.
LIMBER_API limber_status limber_character_place(limber_character *character, limber_vec3 position, float yaw,
                                                limber_error *error);

// Turns the model, for a host that does the facing.
LIMBER_API limber_status limber_character_set_yaw(limber_character *character, float yaw, limber_error *error);

// Knocks it back along `direction`, and up, and staggers it, by `strength` times the preferences "character.hit.*".
LIMBER_API limber_status limber_character_hit(limber_character *character, limber_vec3 direction, float strength,
                                              limber_error *error);

// Locks on to `target` whatever its range, and whether or not it is in sight. The lock follows any of the input's
// candidates that has the same id, and lasts until limber_character_unlock or the lock button ends it.
LIMBER_API limber_status limber_character_lock(limber_character *character, const limber_candidate *target,
                                               limber_error *error);
LIMBER_API void limber_character_unlock(limber_character *character);

// Teleports it to free ground next to another character, on the same side of any wall, or into the water next to a
// swimmer. Fails, changing nothing, if there is no such place.
LIMBER_API limber_status limber_character_place_beside(limber_character *character, const limber_character *other,
                                                       limber_error *error);

// Hands the player from `rider` to `mount`, which takes over the look and the lock and is to be given the input. The
// rider is disabled, and its body, if it has one, is parked a kilometre below so that the mount cannot hit it.
LIMBER_API limber_status limber_character_mount(limber_character *rider, limber_character *mount, limber_error *error);

// After each update of the mount, puts the rider's soles at `seat`, which is relative to the mount's soles and facing.
LIMBER_API limber_status limber_character_seat(limber_character *rider, const limber_character *mount, limber_vec3 seat,
                                               limber_error *error);

// Hands the player back, and stands the rider beside the mount. Fails, changing nothing, if there is no room.
LIMBER_API limber_status limber_character_dismount(limber_character *rider, limber_character *mount,
                                                   limber_error *error);

// While it is disabled it reads no input and calls no callback. It resumes at rest: where it was last placed meanwhile,
// or else where its body now is.
LIMBER_API void limber_character_set_enabled(limber_character *character, uint32_t enabled);

// The ground for a foot near `point`, for limber_ground. Gives the soles' own level where there is none within a step.
LIMBER_API void limber_character_find_ground(const limber_character *character, limber_vec3 point, float *height,
                                             limber_vec3 *normal);

// Where a cursor's ray meets the world, or else the level of the soles: an `aim`. Returns 0 if it meets neither.
LIMBER_API uint32_t limber_character_find_cursor(const limber_character *character, limber_vec3 from,
                                                 limber_vec3 direction, limber_vec3 *point);

// A state is all that a character remembers, but not its preferences. It is for rollback within one run: another build
// of the library refuses it. Restoring also places its body.
LIMBER_API size_t limber_character_get_state_size(void);
LIMBER_API limber_status limber_character_save_state(const limber_character *character, void *state, size_t size,
                                                     limber_error *error);
LIMBER_API limber_status limber_character_restore_state(limber_character *character, const void *state, size_t size,
                                                        limber_error *error);

#endif
