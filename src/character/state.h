// All that a character remembers. It holds no pointers, so saving and restoring are a copy.
#ifndef LIMBER_CHARACTER_STATE_H
#define LIMBER_CHARACTER_STATE_H

#include "base/quat.h"
#include "limber/character.h"

typedef enum move_mode { ON_GROUND, IN_AIR, IN_WATER, ON_LADDER, MANTLING } move_mode;

// A plane that can be stood on. At an edge it is the top of the step, and not the way that the edge pushes.
typedef struct surface {
    vec3 point, normal;
    limber_solid solid;
    limber_solid_kind kind;
} surface;

// What is blended between two fixed steps.
typedef struct placement {
    vec3 soles;
    float yaw;
    float stair_offset;
} placement;

// Seconds left of each.
typedef struct timers {
    float dash, dash_cooldown, stagger, no_steering, no_ladder, wedged, sliding, jump_buffer, blocked;
} timers;

typedef struct jump_state {
    float count;   // Jumps spent since the last footing.
    bool can_cut;  // Rising from a jump whose button is still down.
    bool launched; // It left the ground or the water upward.
} jump_state;

typedef struct platform_state {
    limber_solid solid; // 0 for none.
    quat rotation;      // The platform's, when it last carried the character.
    vec3 local;         // The soles in the platform's space at that time.
    vec3 soles;         // The soles in the world at that time.
    vec3 velocity;      // The platform's, under the soles.
} platform_state;

// What the floating drive last asked of its body.
typedef struct rigid_body_state {
    vec3 start, velocity;
    bool is_path_curved; // The last step's path turned up or down, so the body cannot follow it in a line.
    bool is_pushing;     // The last step went into a dynamic body.
} rigid_body_state;

typedef struct lock_state {
    uint64_t id; // 0 for none.
    vec3 position;
    bool is_given; // The host asked for it, so neither range nor the candidates can end it.
} lock_state;

typedef struct room_state {
    bool is_started;
    vec3 head;  // In play space.
    vec3 lean;  // Level, in the world, from the capsule to the head.
    float yaw;  // The play space's.
    float turn; // What platforms have added to it.
    vec3 correction;
    float head_depth;
} room_state;

typedef struct character_state {
    placement now, before; // After the last fixed step, and the one before.
    double ahead;          // Seconds by which `now` is later than the host's time.

    move_mode mode;
    vec3 velocity;           // Its own. On the ground it is level.
    vec3 inherited_velocity; // What a platform gave it, until it lands.
    vec3 lane;               // Zero, or of length 1.
    float height;

    surface ground;           // While it is on the ground. On a climb, what it holds.
    vec3 last_wall;           // The level normal of the wall that the last walk met, or zero.
    float passage;            // While it is blocked, the share of the stick that the walls let through.
    vec3 wall_jump_normal;    // Of the wall that it last jumped off.
    vec3 slope;               // The normal of what it stands or slides on.
    vec3 downhill;            // Level and of length 1, while it slides.
    float hover, hover_speed; // How far the hover spring is stretched.
    float air_time;           // Seconds since the last footing.
    float landing_speed;      // Downward.
    vec3 wall;                // The level normal of the wall that it presses into, or of its ladder. Else zero.
    vec3 dash;                // The dash's velocity, while it lasts.
    vec3 mantle;              // What is left of the climb: first up, and then across.
    float water;              // The height of the water's surface, or far below everything.
    float dive;               // How far under its floating height a swimmer holds itself.

    timers timers;
    jump_state jump;
    platform_state platform;
    rigid_body_state body;
    room_state room;

    uint32_t held, pressed; // Buttons. A press waits for the next fixed step.
    float look_yaw, view_yaw, view_pitch;
    lock_state lock;

    limber_movement movement;
    limber_movement reported_movement; // As of the last event, which a teleport or a pause does not undo.
    uint64_t reported_lock;
    uint32_t events;
    float platform_turn;
    bool is_crouched, is_cramped, is_submerged, is_travelling, is_disabled;
    bool had_contact;    // The last step met something, and so this one is unlikely to be in the open.
    bool was_penetrated; // The last overlap test found something inside the capsule.
    bool is_crushed;     // A platform is inside the capsule, which has nowhere to go.
    bool is_placed;      // The host has placed it since it was disabled.
} character_state;

#endif
