// Binds a user's calibration to an avatar: poses the avatar as the user stood, and notes where each tracker then lies
// on it. All is in the space of the record's calibration pose, at the avatar's scale.
#include "body/body.h"
#include "solve/elbow.h"
#include "track/calibration/anatomy.h"

#define NECK_SHARE 0.5f // Of the head's tilt.

// A limb that falls short by this share of its length is still straight, or the least error would show as a bend. A
// shoulder's place is less sure than a hip's height.
#define LEG_SLACK 0.0005f
#define ARM_SLACK 0.007f

// In the user's metres.
#define FARTHEST_MOUNT 0.155f   // From its joint. A foot tracker that is farther shows that the foot is elsewhere.
#define USUAL_DEPTH_ERROR 0.05f // By which a person's joints are ahead of an average body's, or behind.
#define MOUNT_BLEND 0.02f       // Beyond that, over which the wider stance is taken up.
#define NARROW_STANCE 0.06f     // Of a foot's tracker outside its hip joint, between which a wide stance is believed.
#define WIDE_STANCE 0.1f
#define INSTEP 0.06f // How far ahead of the ankle a tracker on the foot usually is.

typedef struct bind_pose {
    const limber_calibration *record;
    const rest_body *rest;
    const figure *figure;
    tracking_fit fit;
    transform bone[BODY_BONE_COUNT];
} bind_pose;

static const recorded_tracker *tracker_of(const bind_pose *bind_pose, limber_role role) {
    int index = lb_record_find(bind_pose->record, role);
    return index == LIMBER_NONE ? NULL : &bind_pose->record->tracker[index];
}

// Upright, however the head is tilted.
static void pose_trunk(bind_pose *bind_pose) {
    transform head = bind_pose->record->head;
    head.position =
        vec3_sub(fitted_place(bind_pose->fit, head.position), quat_rotate(head.rotation, bind_pose->figure->eye));
    spine_goal goal = {QUAT_IDENTITY, QUAT_IDENTITY, quat_blend(QUAT_IDENTITY, head.rotation, NECK_SHARE), VEC3_ZERO};
    spine_pose spine;
    lb_spine_solve(&bind_pose->figure->spine, head, &goal, &spine);
    memcpy(bind_pose->bone, spine.bone, sizeof spine.bone);
}

// Poses the two bones from `root`, whose place is set.
static void reach(transform *root, const limb *limb, vec3 end, vec3 pole, float slack) {
    vec3 line = vec3_sub(end, root->position);
    vec3 direction = vec3_normalize(line);

    float distance = vec3_length(line);
    distance = lerp(limb->rest_reach, distance, smoothstep(fabsf(distance / limb->rest_reach - 1), slack, 2 * slack));
    limb_pose pose = lb_limb_solve(limb, direction, distance, vec3_normalize(vec3_reject(pole, direction)));
    root[0].rotation = pose.upper;
    root[1] = (transform){vec3_add(root->position, pose.joint), pose.lower};
}

// ---- Legs ----

static vec3 modelled_ankle(const bind_pose *bind_pose, limber_side side) {
    vec3 between_feet = vec3_flat(vec3_sub(bind_pose->bone[LIMBER_BONE_HIPS].position, bind_pose->rest->hips));
    return vec3_add(between_feet, bind_pose->rest->foot[side].ankle);
}

// How much farther out than the hips each foot stood. A tracker that is within a strap's reach of the avatar's own
// ankle proves nothing.
static float stance_spread(const bind_pose *bind_pose) {
    float outward = 0, count = 0, farthest = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const recorded_tracker *foot = tracker_of(bind_pose, LIMBER_ROLE_LEFT_FOOT + side);
        if (!foot)
            continue;
        vec3 hip = bind_pose->record->joint[joint_on(JOINT_LEFT_HIP, side)].position;
        outward += (foot->pose.position.x - hip.x) * side_sign(side);
        count += 1;
        vec3 offset = vec3_sub(fitted_place(bind_pose->fit, foot->pose.position), modelled_ankle(bind_pose, side));
        farthest = maxf(farthest, vec3_length(foot->is_above ? vec3_flat(offset) : offset) / bind_pose->fit.scale);
    }
    outward /= maxf(count, 1);
    float belief = smoothstep(farthest, FARTHEST_MOUNT, FARTHEST_MOUNT + MOUNT_BLEND) *
                   smoothstep(outward, NARROW_STANCE, WIDE_STANCE);
    return outward * belief * bind_pose->fit.scale;
}

// Moves a guessed coordinate to the one that movement has shown, with standard deviation `sigma`. If that is within
// its error of the avatar's modelled one, the modelled one is taken instead.
static float refine(const bind_pose *bind_pose, float guess, float modelled, float shown, float sigma) {
    const float sigmas = 2.5f, least_error = 0.005f, blend = 1.3f; // The second is in metres.
    float error = (sigmas * sigma + least_error) * bind_pose->fit.scale;
    return lerp(guess, lerp(modelled, shown, smoothstep(fabsf(shown - modelled), error, blend * error)),
                certainty(sigma));
}

static vec3 standing_ankle(const bind_pose *bind_pose, vec3 hip, limber_side side) {
    const joint_centre *user = &bind_pose->record->joint[joint_on(JOINT_LEFT_HIP, side)];
    vec3 modelled = modelled_ankle(bind_pose, side);
    float length = bind_pose->figure->side[side].leg.length;
    vec3 shown = vec3_add_scaled(hip, vec3_normalize(vec3_sub(user[2].position, user[0].position)), length);
    float guess = modelled.x + side_sign(side) * stance_spread(bind_pose);
    return (vec3){refine(bind_pose, guess, modelled.x, shown.x, maxf(user[0].sigma.x, user[2].sigma.x)), modelled.y,
                  refine(bind_pose, modelled.z, modelled.z, shown.z, maxf(user[0].sigma.z, user[2].sigma.z))};
}

// Under its tracker, or else under a knee that is straight ahead.
static vec3 seated_ankle(const bind_pose *bind_pose, vec3 hip, limber_side side) {
    const recorded_tracker *foot = tracker_of(bind_pose, LIMBER_ROLE_LEFT_FOOT + side);
    vec3 ankle = vec3_add_scaled(hip, VEC3_FORWARD, bind_pose->figure->side[side].leg.upper);
    if (foot) {
        const joint_centre *user = &bind_pose->record->joint[joint_on(JOINT_LEFT_ANKLE, side)];
        vec3 guess = vec3_add_scaled(foot->pose.position, VEC3_BACK, foot->is_above ? 0 : INSTEP);
        ankle = fitted_place(bind_pose->fit, (vec3){lerp(guess.x, user->position.x, certainty(user->sigma.x)), 0,
                                                    lerp(guess.z, user->position.z, certainty(user->sigma.z))});
    }
    return (vec3){ankle.x, bind_pose->rest->foot[side].ankle.y, ankle.z};
}

// With no pose, a record has where each joint lies on its tracker, and an average stance. An avatar whose joints stand
// a little ahead of that, or behind it, takes the user's.
static vec3 at_users_depth(const bind_pose *bind_pose, vec3 modelled, int joint) {
    float most = USUAL_DEPTH_ERROR * bind_pose->fit.scale;
    modelled.z +=
        clamp(fitted_place(bind_pose->fit, bind_pose->record->joint[joint].position).z - modelled.z, -most, most);
    return modelled;
}

// With no pose, a record's legs are straight whatever its height.
static void straighten_leg(bind_pose *bind_pose, limber_side side) {
    limber_bone thigh = limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side);
    const vec3 *offset = &bind_pose->rest->offset[thigh];
    vec3 hip = vec3_add(bind_pose->bone[LIMBER_BONE_HIPS].position, bind_pose->figure->side[side].hip);
    vec3 ankle = modelled_ankle(bind_pose, side);
    vec3 knee = vec3_middle(vec3_add(hip, offset[1]), vec3_sub(ankle, offset[2]));
    bind_pose->bone[thigh] = (transform){hip, QUAT_IDENTITY};
    bind_pose->bone[thigh + 1] = (transform){knee, QUAT_IDENTITY};
    bind_pose->bone[thigh + 2] = (transform){ankle, QUAT_IDENTITY};
}

// The knees bend by as much as the head was lower than standing.
static void pose_leg(bind_pose *bind_pose, limber_side side) {
    transform *leg = &bind_pose->bone[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)];
    vec3 hip = vec3_add(bind_pose->bone[LIMBER_BONE_HIPS].position, bind_pose->figure->side[side].hip);
    vec3 ankle = bind_pose->record->seated ? seated_ankle(bind_pose, hip, side) : standing_ankle(bind_pose, hip, side);
    leg[0].position = hip;
    reach(leg, &bind_pose->figure->side[side].leg, ankle, vec3_cross(VEC3_RIGHT, vec3_sub(ankle, hip)), LEG_SLACK);
    leg[2] = (transform){ankle, QUAT_IDENTITY};
}

// ---- Arms ----

// With no hand to show it, the arm is straight, and passes its tracker.
static vec3 unseen_wrist(const bind_pose *bind_pose, vec3 shoulder, limber_side side) {
    const recorded_tracker *elbow = tracker_of(bind_pose, LIMBER_ROLE_LEFT_ELBOW + side);
    vec3 way = elbow ? vec3_sub(fitted_place(bind_pose->fit, elbow->pose.position), shoulder) : VEC3_DOWN;
    return vec3_add_scaled(shoulder, vec3_normalize((vec3){way.x, way.y, 0}), bind_pose->figure->side[side].arm.length);
}

static void pose_arm(bind_pose *bind_pose, limber_side side) {
    const figure_side *own = &bind_pose->figure->side[side];
    const limber_calibration *record = bind_pose->record;
    transform *arm = &bind_pose->bone[limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side)];
    vec3 collar_root = vec3_add(bind_pose->bone[LIMBER_BONE_UPPER_CHEST].position, own->collar_root);
    bind_pose->bone[limb_bone(LIMBER_BONE_LEFT_SHOULDER, side)] = (transform){collar_root, QUAT_IDENTITY};
    vec3 shoulder = vec3_add(collar_root, own->collar);
    if (!record->pose) { // Movement has shown where the elbow is on its tracker, but not how high the arm would be.
        arm[0] = (transform){shoulder, QUAT_IDENTITY};
        arm[1] = (transform){fitted_place(bind_pose->fit, record->joint[joint_on(JOINT_LEFT_ELBOW, side)].position),
                             QUAT_IDENTITY};
        return;
    }
    vec3 wrist = record->has_hand[side] ? fitted_place(bind_pose->fit, record->wrist[side].position)
                                        : unseen_wrist(bind_pose, shoulder, side);

    vec3 line = vec3_sub(wrist, shoulder);
    arm[0].position = shoulder;
    reach(arm, &own->arm, wrist, lb_elbow_pole(vec3_normalize(line), vec3_length(line) / own->arm.length, side),
          ARM_SLACK);
    if (record->has_hand[side])
        arm[1].rotation = quat_mul(arm[1].rotation, lb_forearm_roll(arm[1].rotation, record->wrist[side].rotation));
}

// ---- Mounts ----

static mount make_mount(const bind_pose *bind_pose, const recorded_tracker *tracker, uint64_t avatar) {
    mount made = {.bound = is_followed(tracker), .runtime_role = tracker->runtime_role};
    memcpy(made.name, tracker->name, sizeof made.name);
    made.bone = lb_tracker_bone(tracker);
    transform joint = {bind_pose->bone[lb_role_bone(tracker->role)].position, bind_pose->bone[made.bone].rotation};
    if (!bind_pose->record->pose && tracker->role < LIMBER_ROLE_LEFT_ELBOW)
        joint.position = at_users_depth(bind_pose, joint.position, lb_role_joint(tracker->role));
    transform trim = lb_record_trim(bind_pose->record, avatar, tracker->role);
    trim.position = vec3_scale(trim.position, bind_pose->fit.scale);
    transform device = {fitted_place(bind_pose->fit, tracker->pose.position), tracker->pose.rotation};
    made.joint = transform_mul(transform_inverse(device), transform_mul(joint, trim));
    return made;
}

void lb_body_bind(limber_body *body) {
    const limber_calibration *record = &body->calibration;
    binding *made = &body->binding;
    if (body->is_remote) {
        *made = lb_remote_binding(&body->player);
        body->remote_fit = lb_remote_fit(&body->player, body->rest);
        return;
    }
    *made = (binding){.calibrated = record->eye_height.metres > 0,
                      .has_trackers = record->tracker_count > 0,
                      .eye_height = record->eye_height.metres,
                      .arm_span = record->arm_span.metres};
    if (!made->calibrated)
        return;
    bind_pose bind_pose = {.record = record, .rest = body->rest, .figure = &body->figure};
    bind_pose.fit = lb_tracking_fit(made->eye_height, made->arm_span, body->rest, &body->prefs);
    pose_trunk(&bind_pose);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        (record->pose ? pose_leg : straighten_leg)(&bind_pose, side);
        pose_arm(&bind_pose, side);
    }
    uint64_t avatar = lb_avatar_key(body->rest);
    for (const recorded_tracker *tracker = record->tracker; tracker < record->tracker + record->tracker_count;
         tracker++)
        if (tracker->role != LIMBER_ROLE_UNKNOWN)
            made->mount[tracker->role] = make_mount(&bind_pose, tracker, avatar);
}

void limber_body_set_calibration(limber_body *body, const limber_calibration *calibration) {
    if (calibration)
        body->calibration = *calibration;
    else
        memset(&body->calibration, 0, sizeof body->calibration);
    if (body->is_remote) {
        lb_body_set_remote_state(body, (remote_state){0});
        body->is_remote = false;
        lb_body_apply_prefs(body);
    } else {
        lb_body_bind(body);
    }
    notify_observer(body, BODY_SET_CALIBRATION, NULL);
}
