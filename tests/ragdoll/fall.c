#include "ragdoll/fall.h"

#include "base/quat.h"

static int32_t build(void *context, const limber_ragdoll_part *parts, uint32_t count) {
    fall *fall = context;
    cr_assert(fall->count == 0 && count <= MOST_PARTS);
    if (fall->refuses || (fall->engine.build && fall->engine.build(fall->engine.context, parts, count)))
        return -1;
    for (fall->count = 0; fall->count < count; fall->count++) {
        fall->parts[fall->count] = parts[fall->count];
        fall->places[fall->count] = parts[fall->count].place;
    }
    return 0;
}

static void locate(void *context, uint32_t part, limber_transform *place) {
    fall *fall = context;
    cr_assert(part < fall->count);
    if (fall->engine.locate)
        fall->engine.locate(fall->engine.context, part, &fall->places[part]);
    *place = fall->places[part];
}

static void remove_parts(void *context) {
    fall *fall = context;
    cr_assert(fall->count > 0);
    if (fall->engine.remove)
        fall->engine.remove(fall->engine.context);
    fall->count = 0;
}

void fall_open(fall *fall, const limber_rig *rig, const limber_ragdoll_physics *engine) {
    *fall = (struct fall){.rig = rig, .report.size = sizeof fall->report};
    if (engine)
        fall->engine = *engine;
    limber_ragdoll_physics physics = {sizeof physics, fall, build, locate, remove_parts};
    cr_assert_eq(limber_ragdoll_create(rig, &physics, NULL, &fall->ragdoll, NULL), LIMBER_OK);
    cr_assert_eq(limber_prefs_create(NULL, &fall->prefs, NULL), LIMBER_OK);
    cr_assert_eq(limber_pose_create(NULL, &fall->pose, NULL), LIMBER_OK);
    limber_rig_get_rest_pose(rig, fall->pose);
    limber_ragdoll_input_init(&fall->input, sizeof fall->input);
    fall->input.pose = fall->pose;
}

void fall_close(fall *fall) {
    limber_ragdoll_destroy(fall->ragdoll);
    cr_assert_eq(fall->count, 0);
    limber_prefs_destroy(fall->prefs);
    limber_pose_destroy(fall->pose);
}

void fall_set(fall *fall, const char *name, float value) {
    limber_error error;
    cr_assert_eq(limber_prefs_set(fall->prefs, name, value, &error), LIMBER_OK, "%s", error.message);
    limber_ragdoll_set_prefs(fall->ragdoll, fall->prefs);
}

void fall_bend(fall *fall, limber_bone bone, limber_vec3 axis, float degrees) {
    limber_pose_set_rotation(fall->pose, bone, quat_about(axis, degrees * DEGREES));
}

void fall_stand_easy(fall *fall) {
    fall_bend(fall, LIMBER_BONE_LEFT_UPPER_ARM, VEC3_BACK, 72);
    fall_bend(fall, LIMBER_BONE_RIGHT_UPPER_ARM, VEC3_BACK, -68);
    fall_bend(fall, LIMBER_BONE_LEFT_LOWER_ARM, VEC3_UP, -15);
    fall_bend(fall, LIMBER_BONE_RIGHT_LOWER_ARM, VEC3_UP, 25);
    fall_bend(fall, LIMBER_BONE_LEFT_UPPER_LEG, VEC3_RIGHT, 8);
    fall_bend(fall, LIMBER_BONE_LEFT_LOWER_LEG, VEC3_RIGHT, -10);
}

static void place_in_world(const fall *fall, const limber_pose *pose, vec3 joints[LIMBER_BONE_COUNT]) {
    place_joints(fall->rig, pose, joints);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        joints[bone] = transform_point(fall->input.model, vec3_scale(joints[bone], fall->input.scale));
}

static void observe(fall *fall) {
    limber_ragdoll_get_report(fall->ragdoll, &fall->report);
    place_in_world(fall, limber_ragdoll_get_pose(fall->ragdoll), fall->joint);
}

void fall_start(fall *fall) {
    limber_error error;
    cr_assert_eq(limber_ragdoll_start(fall->ragdoll, &fall->input, &error), LIMBER_OK, "%s", error.message);
    observe(fall);
}

void fall_update(fall *fall, float seconds) {
    limber_error error;
    fall->input.seconds = seconds;
    if (limber_ragdoll_update(fall->ragdoll, &fall->input, &error) != LIMBER_OK)
        cr_assert_fail("%s", error.message);
    observe(fall);
}

uint32_t fall_part(const fall *fall, limber_bone bone) {
    uint32_t part = 0;
    while (part < fall->count && fall->parts[part].bone != bone)
        part++;
    cr_assert(part < fall->count, "no part turns %s", limber_bone_name(bone));
    return part;
}

// The joint's frame on the child, as seen from that on the parent.
static transform joint_of(const fall *fall, uint32_t part) {
    const limber_ragdoll_part *child = &fall->parts[part];
    return transform_mul(transform_inverse(transform_mul(fall->places[child->parent], child->joint.in_parent)),
                         transform_mul(fall->places[part], child->joint.in_child));
}

double fall_gap(const fall *fall, uint32_t part) {
    return distance(joint_of(fall, part).position, VEC3_ZERO);
}

double fall_excess(const fall *fall, uint32_t part) {
    const limber_ragdoll_joint *joint = &fall->parts[part].joint;
    quat turn = quat_align(joint_of(fall, part).rotation, QUAT_IDENTITY);
    double twist = 2 * atan2(fabs((double)turn.x), turn.w);
    vec3 axis = quat_right(turn);
    double off = hypotf(axis.y, axis.z) + 1e-12, swing = atan2(off, axis.x);
    double rim = joint->swing_y > 0 ? off / hypotf(axis.z / joint->swing_y, axis.y / joint->swing_z) : 0;
    return fmax(twist - joint->twist, swing > 1e-3 ? swing - rim : 0) / DEGREES;
}

static vec3 along(const fall *fall, uint32_t part, int step) {
    return transform_point(fall->places[part], (vec3){0, fall->parts[part].cylinder * (float)step / 20, 0});
}

double fall_overlap(const fall *fall, uint32_t a, uint32_t b) {
    double nearest = INFINITY;
    for (int i = -10; i <= 10; i++)
        for (int j = -10; j <= 10; j++)
            nearest = fmin(nearest, distance(along(fall, a, i), along(fall, b, j)));
    return fall->parts[a].radius + fall->parts[b].radius - nearest;
}

double fall_distance_from_input(const fall *fall) {
    vec3 given[LIMBER_BONE_COUNT];
    place_in_world(fall, fall->pose, given);
    double farthest = 0;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        double apart = distance(given[bone], fall->joint[bone]);
        farthest = apart <= farthest ? farthest : apart; // NaN wins.
    }
    return farthest;
}
