#include "live/grip.h"

#include "common/system.h"
#include "common/terminal.h"
#include "limber/controls.h"
#include "live/status.h"

#include <string.h>

#define LEAST_COSINE_AHEAD 0.82f // Of 35 degrees: how far an arm may point from level and ahead.
#define LEAST_REACH 0.75f        // Of the avatar's arm, or of the user's if that is shorter.
#define ARM_IN_SPAN 0.37f        // An arm's share of the span from wrist to wrist.

enum { GRIP_TEXT_SIZE = 512 };

static const limber_bone upper_arms[] = {LIMBER_BONE_LEFT_UPPER_ARM, LIMBER_BONE_RIGHT_UPPER_ARM};
static const limber_bone lower_arms[] = {LIMBER_BONE_LEFT_LOWER_ARM, LIMBER_BONE_RIGHT_LOWER_ARM};
static const limber_bone hands[] = {LIMBER_BONE_LEFT_HAND, LIMBER_BONE_RIGHT_HAND};

// The rotation of a hand that is in line with its arm, palm down. False if that arm is not held out.
static bool find_straight_hand(const solver *solver, limber_side side, quat *rotation) {
    transform bones[LIMBER_BONE_COUNT];
    limber_rig_locate_bones(solver->rig, limber_body_get_pose(solver->body), bones, LIMBER_BONE_COUNT);
    vec3 shoulder = bones[upper_arms[side]].position, elbow = bones[lower_arms[side]].position;
    float full_reach = fminf(vec3_distance(shoulder, elbow) + vec3_distance(elbow, bones[hands[side]].position),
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

// The pose shows how a hand is turned, but not where it is. So only the angles are taken, which turn the hand about
// the controller's handle, and the wrist may be given any position nearby.
static bool measure(const solver *solver, const limber_input *input, limber_side side, limber_prefs *angles) {
    transform wrist = {0};
    for (const limber_device *device = input->devices; device < input->devices + input->device_count; device++)
        if (device->role == LIMBER_ROLE_LEFT_HAND + side) {
            wrist.position = device->pose.position;
            break;
        }
    char members[GRIP_TEXT_SIZE], text[GRIP_TEXT_SIZE + 2];
    if (!find_straight_hand(solver, side, &wrist.rotation) ||
        limber_body_measure_grip(solver->body, side, &wrist, members, sizeof members, NULL) != LIMBER_OK)
        return false;
    snprintf(text, sizeof text, "{%s}", members);
    limber_error error;
    require(limber_prefs_load(angles, text, strlen(text), NULL, &error), NULL, &error);
    for (const char *axis = "xyz"; *axis; axis++) {
        snprintf(text, sizeof text, "hands.%s.%c", side == LIMBER_LEFT ? "left" : "right", *axis);
        limber_prefs_unset(angles, text, NULL);
    }
    return true;
}

void capture_grips(solver *solver, const limber_input *input, kept_files *kept) {
    limber_prefs *angles = NULL;
    limber_error error;
    require(limber_prefs_create(NULL, &angles, &error), NULL, &error);
    if (measure(solver, input, LIMBER_LEFT, angles) && measure(solver, input, LIMBER_RIGHT, angles)) {
        copy_prefs(solver->prefs, angles);
        limber_body_set_prefs(solver->body, solver->prefs);
        limber_calibrator_set_prefs(solver->calibrator, solver->prefs);
        say("The grip offset is captured.");
        kept_save_settings(kept, angles);
    } else {
        say("The grip offset is unchanged: both hands must be tracked, and held out in front. Press G to try again.");
    }
    limber_prefs_destroy(angles);
}
