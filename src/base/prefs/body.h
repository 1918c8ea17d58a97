// The preferences of bodies and calibrators.
#ifndef LIMBER_BASE_PREFS_BODY_H
#define LIMBER_BASE_PREFS_BODY_H

#include "base/prefs/table.h"

enum { SCALE_BY_HEIGHT, SCALE_BY_ARM_SPAN, SCALE_NONE, SCALE_BY_BLEND };
enum { POSTURE_DETECT, POSTURE_STANDING }; // From the second, each limber_posture plus 1.
enum { SLIPS_IGNORE, SLIPS_REPORT, SLIPS_CORRECT };
enum { LOCK_HEAD, LOCK_HIPS, LOCK_BOTH };
enum { DETAIL_FULL, DETAIL_LOW };
enum { FINGERS_AUTO, FINGERS_RELAXED, FINGERS_GRIP, FINGERS_MODELLED };
enum { YAW_FROM_HEAD, YAW_FROM_INITIAL };
enum { HAND_POSE_GRIP, HAND_POSE_PALM, HAND_POSE_WRIST, HAND_POSE_AIM, HAND_POSE_COUNT };
enum { CONTROLLER_TOUCH, CONTROLLER_INDEX, CONTROLLER_VIVE, CONTROLLER_WMR };

// clang-format off
#define OFFSET_PREFS(NUMBER, field, name, most, what) \
    NUMBER(field##_x, name ".x", "m", 0, -(most), most, "Moves " what " along its X, to the right.") \
    NUMBER(field##_y, name ".y", "m", 0, -(most), most, "Moves " what " along its Y, up.") \
    NUMBER(field##_z, name ".z", "m", 0, -(most), most, "Moves " what " along its Z, back.")

#define GRIP_PREFS(NUMBER, side) \
    OFFSET_PREFS(NUMBER, side##_grip, "hands." #side, 1, "the " #side " hand from its controller") \
    NUMBER(side##_grip_yaw, "hands." #side ".yaw", "rad", 0, -3.1416f, 3.1416f, \
           "Turns the " #side " hand on its controller, about Y.") \
    NUMBER(side##_grip_pitch, "hands." #side ".pitch", "rad", 0, -3.1416f, 3.1416f, \
           "Then turns it about its own X.") \
    NUMBER(side##_grip_roll, "hands." #side ".roll", "rad", 0, -3.1416f, 3.1416f, \
           "Then turns it about its own Z.")

#define POLE_PREFS(NUMBER, side) \
    NUMBER(side##_pole_out, "body.pole." #side ".out", "", 0, -1, 1, \
           "The " #side " elbow's pole, the way that it is to point: its part away from the chest's side. With all three at 0 there is none.") \
    NUMBER(side##_pole_up, "body.pole." #side ".up", "", 0, -1, 1, "Its upward part.") \
    NUMBER(side##_pole_back, "body.pole." #side ".back", "", 0, -1, 1, "Its backward part.")

#define BODY_PREFS(NUMBER, SWITCH, CHOICE) \
    CHOICE(scale_mode, "scale.mode", SCALE_BY_HEIGHT, "height|armspan|none|blend", \
           "Which of the user's measures is scaled to the avatar's: eye height, arm span, neither, or some of each.") \
    NUMBER(scale_blend, "scale.blend", "", 0.5f, 0, 1, \
           "Where a blended scale lies, from 0 for eye height to 1 for arm span.") \
    SWITCH(refine, "calibration.refine", 1, \
           "Lets the calibrator refine joint centres and limb lengths from ordinary movement.") \
    CHOICE(slips, "calibration.slips", SLIPS_CORRECT, "ignore|report|correct", \
           "What the calibrator does about a tracker that has slipped or been re-strapped.") \
    CHOICE(hand_pose, "hands.pose", HAND_POSE_GRIP, "grip|palm|wrist|aim", \
           "Which OpenXR pose the hand devices give.") \
    NUMBER(palm_distance, "hands.palm.distance", "m", 0.06f, 0, 0.2f, \
           "From the user's wrist to the centre of the palm, along the fingers.") \
    NUMBER(palm_depth, "hands.palm.depth", "m", 0.015f, -0.1f, 0.1f, \
           "From the line of the wrist out to the skin of the palm.") \
    NUMBER(grip_distance, "hands.grip.distance", "m", 0.075f, 0, 0.2f, \
           "From the user's wrist to the centre of the fist, along the fingers.") \
    NUMBER(grip_depth, "hands.grip.depth", "m", 0.03f, -0.1f, 0.1f, \
           "From the line of the wrist out to the centre of the fist.") \
    NUMBER(grip_angle, "hands.grip.angle", "rad", 1.0471976f, -3.1415927f, 3.1415927f, \
           "How far the controller's handle turns from the straightened fingers toward the thumb.") \
    CHOICE(controller, "hands.controller", CONTROLLER_TOUCH, "touch|index|vive|wmr", \
           "A preset that adjusts hands.grip.angle for the controller's handle, and says where its grip is from its aim pose.") \
    GRIP_PREFS(NUMBER, left) \
    GRIP_PREFS(NUMBER, right) \
    NUMBER(hand_smoothing, "hands.smoothing", "s", 0, 0, 1, \
           "The half-life over which the hands' rotations are smoothed. 0 leaves them exact.") \
    CHOICE(lock, "track.lock", LOCK_HEAD, "head|hips|both", \
           "Which stays exactly on its device when the user's spine and the avatar's disagree. Both bends the spine as far as it takes.") \
    NUMBER(hold_seconds, "track.loss.hold", "s", 0.4f, 0, 10, \
           "How long a lost device's joint is carried with the body before it starts to fade.") \
    NUMBER(fade_seconds, "track.loss.fade", "s", 0.5f, 0.05f, 10, \
           "How long it then takes to become the inferred joint. A hand takes longer if it has far to go.") \
    SWITCH(freeze, "track.loss.freeze", 0, \
           "Keeps a lost device's joint held until it returns, in place of fading.") \
    NUMBER(prediction, "track.prediction", "s", 0, 0, 0.1f, \
           "How far ahead every device is extrapolated, for a host whose runtime does not predict.") \
    NUMBER(floor_strength, "track.feet.floor", "", 1, 0, 1, \
           "How much of a tracked foot's depth under the ground is taken away.") \
    NUMBER(skate_strength, "track.feet.skate", "", 0.1f, 0, 1, \
           "How far a tracked foot on the ground stays put while its tracker drifts: 3 cm at 1.") \
    NUMBER(yaw_threshold, "body.yaw.threshold", "rad", 0.7853982f, 0, 3.1415927f, \
           "How far the head turns before the body must follow.") \
    NUMBER(yaw_rate, "body.yaw.rate", "rad/s", 3, 0, 100, \
           "How fast the body follows the head, unless the neck's limit demands more.") \
    SWITCH(yaw_follows, "body.yaw.follow", 1, \
           "Lets the body turn. Off, for diagnosis, only the head does.") \
    CHOICE(yaw_start, "body.yaw.start", YAW_FROM_HEAD, "head|initial", \
           "Which way a new or reset body faces: as the head does, or as body.yaw.initial says.") \
    NUMBER(yaw_initial, "body.yaw.initial", "rad", 0, -6.2831855f, 6.2831855f, \
           "That heading, to the left of the play space's -Z.") \
    POLE_PREFS(NUMBER, left) \
    POLE_PREFS(NUMBER, right) \
    NUMBER(pole_weight, "body.pole.weight", "", 0.8f, 0, 1, \
           "How far a bent, untracked elbow swings from where it would be toward its pole. A pole shorter than 1 steers less.") \
    OFFSET_PREFS(NUMBER, head, "body.head", 1, "the avatar's head, but not the camera, from the headset") \
    OFFSET_PREFS(NUMBER, camera, "body.camera", 10, "the camera, but no bone, from the headset") \
    SWITCH(hands_over, "body.locomotion.automatic", 1, \
           "Tracked legs pass to Limber's gait while the stick carries the player. When it is off, they do so only while the host sets locomotion.") \
    NUMBER(handover_seconds, "body.locomotion.fade", "s", 0.15f, 0.01f, 2, \
           "How long a foot takes to pass to the host's walk or the gait, or back.") \
    NUMBER(seat_seconds, "body.seat.fade", "s", 0.4f, 0, 10, \
           "How long it takes to get into a seat or out of it.") \
    NUMBER(shoulder_strength, "body.shoulder.strength", "", 1, 0, 2, \
           "Scales how far the shoulders rise and come forward with reach. 0 locks the collarbones.") \
    NUMBER(reach, "body.reach", "", 0, 0, 1, \
           "How far the user's reach is mapped onto the avatar's, so that a bent arm stays bent. Above 0 the hands leave their controllers, so it is not for first person.") \
    CHOICE(fingers, "body.fingers", FINGERS_AUTO, "auto|relaxed|grip|modelled", \
           "How fingers lie when neither the input nor the base pose moves them. Auto is a grip, unless hands.pose is wrist. A hand with no device relaxes its grip.") \
    CHOICE(posture, "body.posture", POSTURE_DETECT, "auto|standing|crouching|kneeling|sitting|prone|supine", \
           "Forces a posture, as far as the headset's height allows, in place of detecting it.") \
    CHOICE(detail, "body.detail", DETAIL_FULL, "full|low", \
           "Low is for a distant body. It leaves out the motion prior, the collarbones and the chest's stretch toward a far hand.") \
    SWITCH(hints, "body.hints", 1, \
           "Lets the motion prior, a network that was fitted on motion capture, estimate the body. Off leaves the plain rules.")
// clang-format on

DECLARE_PREFS(preferences, lb_prefs_values, BODY_PREFS);

#endif
