#include "live/grip.h"

#include "common/terminal.h"
#include "limber/controls.h"
#include "live/status.h"

#include <string.h>

#define POSING_SECONDS 5.0 // Long enough to get from the keyboard to the controllers.
#define CIRCLING_SECONDS 6.0
#define FARTHEST_WRIST 0.2f      // Metres from a controller. A pivot beyond that is an elbow or a shoulder.
#define LEAST_COSINE_AHEAD 0.82f // Of 35 degrees: how far an arm may point from level and ahead.
#define LEAST_REACH 0.75f        // Of the avatar's arm, or of the user's if that is shorter.
#define ARM_IN_SPAN 0.37f        // An arm's share of the span from wrist to wrist.

enum { GRIP_TEXT_SIZE = 512 };

// The rotation of a hand that is in line with its arm, palm down. False if that arm is not held out.
static bool find_straight_hand(const solver *solver, limber_side side, quat *rotation) {
    transform bones[LIMBER_BONE_COUNT];
    limber_rig_locate_bones(solver->rig, limber_body_get_pose(solver->body), bones, LIMBER_BONE_COUNT);
    vec3 shoulder = bones[bone_on(side, LIMBER_BONE_LEFT_UPPER_ARM)].position;
    vec3 elbow = bones[bone_on(side, LIMBER_BONE_LEFT_LOWER_ARM)].position;
    vec3 hand = bones[bone_on(side, LIMBER_BONE_LEFT_HAND)].position;
    float full_reach = fminf(vec3_distance(shoulder, elbow) + vec3_distance(elbow, hand),
                             ARM_IN_SPAN * solver->report.user_arm_span * solver->report.scale);
    const limber_role_report *wrist = &solver->roles[LIMBER_ROLE_LEFT_HAND + side];
    vec3 arm = vec3_sub(wrist->target.position, shoulder);
    vec3 ahead = quat_rotate(quat_about(VEC3_UP, solver->report.yaw), VEC3_FORWARD);

    // From a T-pose, the arm swings ahead, and then up or down and round to where it points.
    quat swung = quat_about(VEC3_UP, side == LIMBER_LEFT ? -PI / 2 : PI / 2);
    quat raised = quat_about(VEC3_RIGHT, atan2f(arm.y, hypotf(arm.x, arm.z)));
    *rotation = quat_mul(quat_about(VEC3_UP, atan2f(-arm.x, -arm.z)), quat_mul(raised, swung));
    return wrist->loss == LIMBER_LOSS_NONE && vec3_length(arm) > LEAST_REACH * full_reach &&
           vec3_dot(arm, ahead) > LEAST_COSINE_AHEAD * vec3_length(arm);
}

// NULL unless it is wholly tracked.
static const limber_device *find_controller(const limber_input *input, limber_side side) {
    for (const limber_device *device = input->devices; device < input->devices + input->device_count; device++)
        if (device->role == LIMBER_ROLE_LEFT_HAND + side && !(device->flags & LIMBER_DEVICE_LOST))
            return device;
    return NULL;
}

// Adds to `offsets` the preferences that put a wrist here on its controller.
static bool measure(const solver *solver, const limber_input *input, limber_side side, transform on_controller,
                    limber_prefs *offsets) {
    const limber_device *controller = find_controller(input, side);
    if (!controller)
        return false;
    transform wrist = transform_mul(controller->pose, on_controller);
    char members[GRIP_TEXT_SIZE], text[GRIP_TEXT_SIZE + 2];
    if (limber_body_measure_grip(solver->body, side, &wrist, members, sizeof members, NULL) != LIMBER_OK)
        return false;
    snprintf(text, sizeof text, "{%s}", members);
    limber_error error;
    require(limber_prefs_load(offsets, text, strlen(text), NULL, &error), NULL, &error);
    return true;
}

// With no position, the angles turn the hand about the controller's handle.
static bool measure_angles(grip_capture *capture, const solver *solver, const limber_input *input, limber_side side,
                           limber_prefs *offsets) {
    const limber_device *controller = find_controller(input, side);
    quat straight;
    if (!controller || !find_straight_hand(solver, side, &straight))
        return false;
    capture->rotations[side] = quat_mul(quat_inverse(controller->pose.rotation), straight);
    if (!measure(solver, input, side, (transform){.rotation = capture->rotations[side]}, offsets))
        return false;
    for (const char *axis = "xyz"; *axis; axis++) {
        char name[32];
        snprintf(name, sizeof name, "hands.%s.%c", side == LIMBER_LEFT ? "left" : "right", *axis);
        limber_prefs_unset(offsets, name, NULL);
    }
    return true;
}

static bool measure_wrist(const grip_capture *capture, const solver *solver, const limber_input *input,
                          limber_side side, limber_prefs *offsets) {
    transform wrist = {.rotation = capture->rotations[side]};
    return pivot_find(&capture->wrists[side], &wrist.position) && vec3_length(wrist.position) < FARTHEST_WRIST &&
           measure(solver, input, side, wrist, offsets);
}

static void apply(solver *solver, const limber_prefs *offsets, user_files *files) {
    copy_prefs(solver->prefs, offsets);
    limber_body_set_prefs(solver->body, solver->prefs);
    limber_calibrator_set_prefs(solver->calibrator, solver->prefs);
    user_files_save_settings(files, offsets);
}

static void end_posing(grip_capture *capture, solver *solver, const limber_input *input, limber_prefs *offsets,
                       user_files *files) {
    if (!measure_angles(capture, solver, input, LIMBER_LEFT, offsets) ||
        !measure_angles(capture, solver, input, LIMBER_RIGHT, offsets)) {
        say("The grip offset is unchanged: both hands must be tracked, and held out in front. Press G to try again.");
        capture->step = GRIP_IDLE;
        return;
    }
    say("The angle of your hands is captured. Now keep your forearms still, and circle both hands at the wrists.");
    apply(solver, offsets, files);
    capture->step = GRIP_CIRCLING;
    capture->step_end = input->time + CIRCLING_SECONDS;
}

static void end_circling(grip_capture *capture, solver *solver, const limber_input *input, limber_prefs *offsets,
                         user_files *files) {
    capture->step = GRIP_IDLE;
    if (!measure_wrist(capture, solver, input, LIMBER_LEFT, offsets) ||
        !measure_wrist(capture, solver, input, LIMBER_RIGHT, offsets)) {
        say("The position of your wrists is unchanged: both hands must circle widely, on forearms that keep still.");
        return;
    }
    say("The position of your wrists is captured.");
    apply(solver, offsets, files);
}

void grip_begin(grip_capture *capture, double time) {
    say("Capturing the grip offset in %g s: hold both arms straight out in front, with your wrists "
        "straight and your palms down.",
        POSING_SECONDS);
    *capture = (grip_capture){.step = GRIP_POSING, .step_end = time + POSING_SECONDS};
}

void grip_follow(grip_capture *capture, solver *solver, const limber_input *input, user_files *files) {
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT && capture->step == GRIP_CIRCLING; side++) {
        const limber_device *controller = find_controller(input, side);
        if (controller)
            pivot_add(&capture->wrists[side], controller->pose);
    }
    if (capture->step == GRIP_IDLE || input->time < capture->step_end)
        return;
    limber_prefs *offsets = NULL;
    limber_error error;
    require(limber_prefs_create(NULL, &offsets, &error), NULL, &error);
    if (capture->step == GRIP_POSING)
        end_posing(capture, solver, input, offsets, files);
    else
        end_circling(capture, solver, input, offsets, files);
    limber_prefs_destroy(offsets);
}
