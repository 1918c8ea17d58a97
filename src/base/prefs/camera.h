// The preferences of cameras and ragdolls.
#ifndef LIMBER_BASE_PREFS_CAMERA_H
#define LIMBER_BASE_PREFS_CAMERA_H

#include "base/prefs/table.h"

enum { CAMERA_ORBIT, CAMERA_FIRST_PERSON, CAMERA_QUARTER, CAMERA_SIDE, CAMERA_NONE, CAMERA_GROUP };

// clang-format off
#define CAMERA_PREFS(NUMBER, SWITCH, CHOICE) \
    CHOICE(mode, "camera.mode", CAMERA_ORBIT, "orbit|first_person|quarter|side|none|group", \
           "The kind of camera.") \
    NUMBER(field_of_view, "camera.fov", "rad", 1.0471976f, 0.02f, 3, \
           "The vertical field of view, which the group camera fits its players into.") \
    NUMBER(smoothing, "camera.smoothing", "s", 0.05f, 0, 10, \
           "The half-life with which a camera follows its character and its zoom. First person smooths only steps and crouching.") \
    NUMBER(most_lag, "camera.lag", "rad", 0.0349066f, 0, 1, \
           "The farthest that smoothing lets the character get from the middle of the view.") \
    NUMBER(sensitivity, "camera.look.sensitivity", "", 1, 0, 100, \
           "Scales the look input.") \
    SWITCH(invert, "camera.look.invert", 0, \
           "Swaps looking up and down.") \
    NUMBER(look_smoothing, "camera.look.smoothing", "s", 0, 0, 1, \
           "The half-life with which the view follows the look input.") \
    NUMBER(lock_smoothing, "camera.lock.smoothing", "s", 0.08f, 0, 10, \
           "The half-life with which the view turns to a locked-on target.") \
    NUMBER(lock_clearance, "camera.lock.clearance", "m", 0.8f, 0, 10, \
           "How far beside the character the orbit camera shows a near target, which the character would otherwise hide.") \
    NUMBER(zoom_in, "camera.zoom.in", "m", 0, 0, 1000, \
           "How much nearer than its own distance the player can zoom a quarter, side or group camera.") \
    NUMBER(zoom_out, "camera.zoom.out", "m", 0, 0, 1000, \
           "How much farther the player can zoom it.") \
    SWITCH(frames_all, "camera.frame_all", 0, \
           "Makes the quarter and side cameras keep every character in view, as the group camera does.") \
    NUMBER(focus_height, "camera.focus.height", "m", 0, -10, 10, \
           "How far above the capsule's centre is the point that stays in the middle of the view.") \
    NUMBER(orbit_distance, "camera.orbit.distance", "m", 4, 0, 100, \
           "How far the orbit camera starts from the character.") \
    NUMBER(zoom_least, "camera.orbit.zoom.min", "m", 1, 0, 100, \
           "The nearest that the player can zoom, unless the camera starts nearer.") \
    NUMBER(zoom_most, "camera.orbit.zoom.max", "m", 10, 0, 100, \
           "The farthest that the player can zoom, unless the camera starts farther.") \
    NUMBER(orbit_pitch, "camera.orbit.pitch.initial", "rad", 0.2617994f, -1.5533431f, 1.5533431f, \
           "How far the orbit camera looks down at first.") \
    NUMBER(pitch_least, "camera.orbit.pitch.min", "rad", -1.0471976f, -1.5533431f, 1.5533431f, \
           "The least that it looks down. Below 0 it looks up, from under the character.") \
    NUMBER(pitch_most, "camera.orbit.pitch.max", "rad", 1.3962634f, -1.5533431f, 1.5533431f, \
           "The most that it looks down.") \
    NUMBER(eye_height, "camera.first_person.eye", "m", 0.64f, -10, 10, \
           "How far the eye is above the standing capsule's centre.") \
    NUMBER(eye_pitch_most, "camera.first_person.pitch", "rad", 1.5533431f, 0, 1.5533431f, \
           "How far the first-person view looks up or down.") \
    NUMBER(recoil_half_life, "camera.first_person.recoil", "s", 0.08f, 0, 10, \
           "The half-life with which the view comes back from a recoil.") \
    NUMBER(eye_zoom, "camera.first_person.zoom", "", 1, 1, 100, \
           "The greatest magnification of the first-person view. Each metre of the input's zoom adds 1.") \
    NUMBER(anchor_recoil, "camera.first_person.anchor.recoil", "", 0, 0, 100, \
           "How far a recoil turns the view model's anchor within the view, as a multiple of the view's own kick.") \
    NUMBER(anchor_kick, "camera.first_person.anchor.kick", "m/rad", 0, 0, 100, \
           "How far a recoil pushes the anchor back toward the eye.") \
    NUMBER(anchor_right, "camera.first_person.anchor.right", "m", 0.2f, -10, 10, \
           "How far the view model's anchor is to the right of the eye.") \
    NUMBER(anchor_down, "camera.first_person.anchor.down", "m", 0.2f, -10, 10, \
           "How far it is below the eye.") \
    NUMBER(anchor_ahead, "camera.first_person.anchor.ahead", "m", 0.4f, -10, 10, \
           "How far it is ahead of the eye.") \
    NUMBER(quarter_yaw, "camera.quarter.yaw", "rad", 0.7853982f, -3.1415927f, 3.1415927f, \
           "The way that the quarter camera looks, to the left of -Z.") \
    NUMBER(quarter_pitch, "camera.quarter.pitch", "rad", 0.6154729f, 0, 1.5707964f, \
           "How far it looks down. The default, 35.264 degrees, is isometric.") \
    NUMBER(quarter_distance, "camera.quarter.distance", "m", 40, 0, 1000, \
           "How far it is from the character.") \
    NUMBER(side_yaw, "camera.side.yaw", "rad", 0, -3.1415927f, 3.1415927f, \
           "The way that the side camera looks, to the left of -Z. The character moves across that.") \
    NUMBER(side_pitch, "camera.side.pitch", "rad", 0, -1.5533431f, 1.5533431f, \
           "How far it looks down.") \
    NUMBER(side_distance, "camera.side.distance", "m", 10, 0, 1000, \
           "How far it is from the character.") \
    NUMBER(group_yaw, "camera.group.yaw", "rad", 0, -3.1415927f, 3.1415927f, \
           "The way that the group camera looks, to the left of -Z.") \
    NUMBER(group_pitch, "camera.group.pitch", "rad", 0.6981317f, -1.5533431f, 1.5707964f, \
           "How far it looks down.") \
    NUMBER(group_margin, "camera.group.margin", "m", 2, 0, 100, \
           "The room that it keeps in view round each player's centre.") \
    NUMBER(group_least, "camera.group.distance.min", "m", 6, 0, 1000, \
           "The nearest that it comes to the middle of the group.") \
    NUMBER(group_most, "camera.group.distance.max", "m", 100, 0, 1000, \
           "The farthest that it goes, even if a player then leaves the view.") \
    NUMBER(group_smoothing, "camera.group.smoothing", "s", 0.15f, 0, 10, \
           "The half-life with which it follows the group's middle and spread.") \
    SWITCH(arm, "camera.arm.enabled", 1, \
           "Pulls the camera in, or raises it, so that no wall hides the characters.") \
    SWITCH(arm_platforms, "camera.arm.platforms", 1, \
           "Stops the arm at kinematic bodies, such as lifts and doors. Capsules are characters, and never stop it.") \
    NUMBER(arm_rise, "camera.arm.rise", "m", 1.5f, 0, 100, \
           "If a wall would push the camera nearer than this, it rises and looks down instead. 0 turns that off.") \
    NUMBER(arm_least, "camera.arm.min", "m", 0, 0, 100, \
           "The arm never pulls the camera nearer than this, even if that leaves it in a wall. It is for a host that fades what is in the way.") \
    NUMBER(arm_approach, "camera.arm.approach", "s", 0, 0, 10, \
           "The half-life with which the arm pulls the camera in. Above 0, the camera passes through walls meanwhile.") \
    NUMBER(arm_radius, "camera.arm.radius", "m", 0.2f, 0.01f, 10, \
           "The room that the arm keeps round the camera. It should cover the near plane.") \
    NUMBER(arm_half_life, "camera.arm.return", "s", 0.15f, 0, 10, \
           "The half-life with which the arm lets the camera out again.") \
    NUMBER(ragdoll_mass, "ragdoll.mass", "kg", 70, 0.1f, 10000, \
           "The mass of the whole ragdoll, which its parts share as a body's do.") \
    NUMBER(ragdoll_damping, "ragdoll.damping", "1/s", 3, 0, 15, \
           "How fast each part's spin dies away. Travel is not damped, so the body falls as fast as any other.") \
    NUMBER(ragdoll_friction, "ragdoll.friction", "", 0.8f, 0, 10, \
           "The parts' friction against what they touch.") \
    NUMBER(ragdoll_thickness, "ragdoll.thickness", "", 1, 0.25f, 4, \
           "Scales the capsules' radii, for an avatar that is stouter or thinner than an adult.") \
    NUMBER(ragdoll_head, "ragdoll.head", "", 1, 0.25f, 4, \
           "Scales the head's capsule, for a head that is bigger than its eye bones suggest.") \
    SWITCH(ragdoll_feet, "ragdoll.feet", 1, \
           "Gives the feet capsules of their own, 13 in all. With 11, toes can sink into the floor.") \
    SWITCH(ragdoll_self_collision, "ragdoll.self_collision", 1, \
           "Lets parts collide with each other, unless they are joined or start deep in each other.") \
    NUMBER(ragdoll_lifetime, "ragdoll.lifetime", "s", 0, 0, 3600, \
           "How long a ragdoll lies before it blends back by itself. 0 waits for the host.") \
    NUMBER(ragdoll_blend, "ragdoll.blend", "s", 0.5f, 0, 10, \
           "How long the blend back to animation takes.")
// clang-format on

DECLARE_PREFS(camera_prefs, lb_camera_prefs, CAMERA_PREFS);

#endif
