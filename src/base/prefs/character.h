// The preferences of characters.
#ifndef LIMBER_BASE_PREFS_CHARACTER_H
#define LIMBER_BASE_PREFS_CHARACTER_H

#include "base/prefs/table.h"

enum { FACING_TRAVEL, FACING_AIM, FACING_HOST };

// clang-format off
#define CHARACTER_PREFS(NUMBER, SWITCH, CHOICE) \
    NUMBER(radius, "character.capsule.radius", "m", 0.32f, 0.05f, 2, \
           "The capsule's radius.") \
    NUMBER(cylinder, "character.capsule.cylinder", "m", 0.96f, 0, 10, \
           "The height of the capsule between its two caps.") \
    NUMBER(gravity, "character.gravity", "m/s^2", 9.81f, 0, 100, \
           "The downward acceleration.") \
    NUMBER(rate, "character.time.rate", "Hz", 60, 30, 480, \
           "How many fixed steps a character takes in a second, whatever the frame rate.") \
    NUMBER(catch_up, "character.time.catch_up", "s", 2.5f, 0.02f, 10, \
           "The longest stall that one update makes up for. The rest of a longer one is dropped.") \
    NUMBER(float_height, "character.float.height", "m", 0.01f, 0.01f, 0.3f, \
           "How far the floating drive's capsule hovers over level ground.") \
    NUMBER(float_spring, "character.float.spring", "rad/s", 30, 5, 200, \
           "The stiffness of the hover spring, as its natural frequency. It is critically damped.") \
    NUMBER(speed, "character.move.speed", "m/s", 2.5f, 0, 50, \
           "The maximum speed, before the sprint multiplier.") \
    NUMBER(sprint, "character.move.sprint", "", 2, 1, 10, \
           "Multiplies the speed in a sprint, and in part for a plain key.") \
    NUMBER(intensity, "character.move.intensity", "", 0.6f, 0, 1, \
           "How much of the sprint multipliers a plain key or a full stick gets.") \
    NUMBER(acceleration, "character.move.acceleration", "m/s^2", 40, 1, 1000, \
           "How quickly the character starts, stops and changes direction on the ground.") \
    NUMBER(air_control, "character.move.air_control", "", 0.2f, 0, 1, \
           "The share of that acceleration that is left in the air.") \
    NUMBER(jump_velocity, "character.jump.velocity", "m/s", 4, 0, 50, \
           "The upward speed of a standing jump. 0 turns jumping off.") \
    NUMBER(jump_sprint, "character.jump.sprint", "", 1.2f, 1, 5, \
           "Multiplies that speed in a sprint, and in part for a plain key.") \
    NUMBER(coyote, "character.jump.coyote", "s", 0, 0, 2, \
           "How long after leaving an edge a jump still works.") \
    NUMBER(buffer, "character.jump.buffer", "s", 0, 0, 2, \
           "How long before landing a press still counts.") \
    NUMBER(release_cut, "character.jump.release_cut", "", 1, 0, 1, \
           "The share of a jump's upward speed that is kept when the button is let go.") \
    NUMBER(jump_count, "character.jump.count", "", 1, 0, 100, \
           "How many jumps there are between landings: 2 is a double jump. Walking off an edge spends the first.") \
    NUMBER(fall_gravity, "character.fall.gravity", "", 2.5f, 0.1f, 10, \
           "Multiplies gravity on the way down.") \
    NUMBER(terminal_speed, "character.fall.speed", "m/s", 20, 0.1f, 100, \
           "The fastest fall.") \
    NUMBER(slope_limit, "character.ground.slope", "rad", 0.9599311f, 0, 1.48f, \
           "The steepest ground that gives a footing.") \
    NUMBER(step_height, "character.ground.step", "m", 0.35f, 0, 2, \
           "The highest step that is walked up, also at the top of a jump.") \
    NUMBER(ground_grace, "character.ground.grace", "s", 0.2f, 0, 1, \
           "How long a character that has lost its footing, but not by jumping, still counts as grounded.") \
    NUMBER(stair_half_life, "character.ground.smoothing", "s", 0.08f, 0, 1, \
           "The half-life with which the view catches up after a step.") \
    SWITCH(rides, "character.ground.platforms", 1, \
           "Lets moving and turning platforms carry their rider.") \
    NUMBER(wall_slide, "character.wall.slide", "m/s", 0, 0, 50, \
           "The fastest fall while pressing into a wall. 0 turns it off.") \
    NUMBER(wall_jump_away, "character.wall.jump.away", "m/s", 0, 0, 50, \
           "A wall jump's speed away from the wall. With both speeds at 0 there is no wall jump.") \
    NUMBER(wall_jump_up, "character.wall.jump.up", "m/s", 0, 0, 50, \
           "A wall jump's upward speed.") \
    NUMBER(wall_jump_lockout, "character.wall.jump.lockout", "s", 0.18f, 0, 2, \
           "How long air control is off after a wall jump.") \
    NUMBER(mantle_height, "character.mantle.height", "m", 0, 0, 5, \
           "The highest ledge, above the soles, that a falling character climbs onto. 0 turns it off.") \
    NUMBER(mantle_speed, "character.mantle.speed", "m/s", 2, 0.1f, 20, \
           "The speed of climbing onto a ledge, also from water or a ladder.") \
    NUMBER(swim_speed, "character.swim.speed", "m/s", 1.6f, 0, 20, \
           "The speed of swimming, which a sprint multiplies. At 0 the character sinks, and walks on the bottom.") \
    NUMBER(swim_sprint, "character.swim.sprint", "", 0, 0, 10, \
           "Multiplies the speed of swimming in a sprint. 0 takes the multiplier of a sprint on land.") \
    NUMBER(swim_rise, "character.swim.rise", "m/s", 0, 0, 20, \
           "How fast a diver floats up after letting go. At 0 it keeps its depth.") \
    NUMBER(swim_clearance, "character.swim.clearance", "m", 0.15f, 0, 2, \
           "How far the top of a swimmer's capsule is above the surface.") \
    NUMBER(swim_depth, "character.swim.depth", "m", 0, 0, 10, \
           "How far under the surface a swimmer's soles are, in place of the clearance. 0 turns it off.") \
    NUMBER(ladder_speed, "character.ladder.speed", "m/s", 1.5f, 0, 20, \
           "The speed of climbing a ladder. 0 turns ladders off.") \
    NUMBER(ladder_jump, "character.ladder.jump.away", "m/s", 3, 0, 50, \
           "The speed of a jump away from a ladder.") \
    NUMBER(ladder_lockout, "character.ladder.jump.lockout", "s", 0.3f, 0, 2, \
           "How long air control and ladders are off after that jump.") \
    NUMBER(crouch_height, "character.crouch.height", "m", 0, 0, 10, \
           "The capsule's whole height in a crouch. 0 turns crouching off.") \
    NUMBER(crouch_pace, "character.crouch.pace", "", 0.5f, 0, 1, \
           "Multiplies the speed in a crouch.") \
    NUMBER(dash_speed, "character.dash.speed", "m/s", 0, 0, 100, \
           "The speed of a dash. 0 turns it off.") \
    NUMBER(dash_time, "character.dash.time", "s", 0.25f, 0.02f, 5, \
           "How long a dash lasts.") \
    NUMBER(dash_cooldown, "character.dash.cooldown", "s", 0, 0, 60, \
           "The wait between the end of one dash and the next.") \
    SWITCH(backstep, "character.dash.backstep", 0, \
           "Makes a dash without the stick go backward.") \
    NUMBER(hit_back, "character.hit.back", "m/s", 4, 0, 100, \
           "The speed at which a hit of strength 1 knocks the character back.") \
    NUMBER(hit_up, "character.hit.up", "m/s", 2, 0, 100, \
           "The speed at which it knocks the character up.") \
    NUMBER(hit_stagger, "character.hit.stagger", "s", 0.4f, 0, 10, \
           "How long the stick, jump and dash are then dropped.") \
    CHOICE(facing, "character.facing.mode", FACING_TRAVEL, "travel|aim|host", \
           "What the model turns to: its travel, the input's aim point, or nothing, for a host that turns it.") \
    NUMBER(turn_speed, "character.facing.speed", "rad/s", 12, 0, 1000, \
           "How fast the model turns.") \
    NUMBER(yaw_offset, "character.facing.offset", "rad", 0, -3.1415927f, 3.1415927f, \
           "Added to the reported yaw, for a model that was not built facing -Z.") \
    NUMBER(lock_range, "character.lock.range", "m", 12, 0, 1000, \
           "How near a candidate must be to be locked on to.") \
    NUMBER(lock_release, "character.lock.release", "", 1.5f, 1, 10, \
           "The multiple of that range at which the lock lets go.") \
    NUMBER(room_lean, "character.room.lean", "m", 0.6f, 0, 100, \
           "How far the head may go from a capsule that cannot follow it, before the play space is pushed back.") \
    NUMBER(head_radius, "character.room.head", "m", 0.1f, 0.01f, 1, \
           "The radius of the ball around the headset whose depth in a wall is reported.")
// clang-format on

DECLARE_PREFS(character_prefs, lb_character_prefs, CHARACTER_PREFS);

#endif
