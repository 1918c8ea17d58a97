// Twist nodes, in each of the ways that rigs lay them out.
#include "rig/rig_check.h"

#include <stdio.h>

typedef enum layout { BRANCHES, NESTED, INLINE, BESIDE, LAYOUT_COUNT } layout;

// `count` nodes named `stem`0 and on, evenly along the segment from `bone` to `end`.
static void add_twists(skeleton *body, layout way, int count, const char *stem, const char *bone, const char *end) {
    skeleton_joint from = *skeleton_find(body, bone), to = *skeleton_find(body, end);
    char name[48], parent[48];
    (void)snprintf(parent, sizeof parent, "%s", way == BESIDE ? body->joints[from.parent].name : bone);
    for (int i = 0; i < count; i++) {
        (void)snprintf(name, sizeof name, "%s%d", stem, i);
        float along = way == BESIDE ? (float)i / (float)count : (float)(i + 1) / (float)(count + 1);
        skeleton_add(body, name, parent, vec3_lerp(from.position, to.position, along));
        if (way != BRANCHES)
            memcpy(parent, name, sizeof parent);
    }
    if (way == INLINE)
        skeleton_reparent(body, end, parent);
}

static skeleton twisted_body(layout way, int count) {
    skeleton body = skeleton_mannequin();
    add_twists(&body, way, count, "leftForeTwist", "leftLowerArm", "leftHand");
    add_twists(&body, way, count, "rightForeTwist", "rightLowerArm", "rightHand");
    add_twists(&body, way, count, "leftArmRoll", "leftUpperArm", "leftLowerArm");
    add_twists(&body, way, count, "rightArmRoll", "rightUpperArm", "rightLowerArm");
    skeleton_roll_axes(&body, &(dice){(uint64_t)count});
    return body;
}

// How a pose turns the skin on a node from the T-pose, in play space.
static quat skin_turn(const limber_rig *rig, skeleton *body, const limber_pose *pose, const char *stem, int index) {
    char name[48];
    (void)snprintf(name, sizeof name, index < 0 ? "%s" : "%s%d", stem, index);
    const skeleton_joint *joint = skeleton_find(body, name);
    transform locals[MOST_JOINTS];
    cr_assert_eq(limber_rig_write_locals(rig, pose, locals, (size_t)body->count), LIMBER_OK);
    quat world = QUAT_IDENTITY;
    for (int32_t node = (int32_t)(joint - body->joints); node != LIMBER_NONE; node = body->joints[node].parent)
        world = quat_mul(locals[node].rotation, world);
    return quat_mul(quat_mul(world, quat_inverse(joint->axes)), quat_about(VEC3_UP, PI));
}

static quat rolled(double degrees) {
    return quat_about(VEC3_RIGHT, (float)degrees * DEGREES);
}

Test(twist, each_node_takes_its_share_of_a_roll) {
    for (int variant = 0; variant < 3 * LAYOUT_COUNT; variant++) {
        int count = 1 + variant % 3;
        layout way = (layout)(variant / 3);
        skeleton body = twisted_body(way, count);
        limber_rig *rig = skeleton_rig(&body, NULL);
        limber_pose pose;
        lb_pose_clear(&pose);
        pose.rotation[LIMBER_BONE_LEFT_LOWER_ARM] = quat_about(VEC3_DOWN, 1);
        pose.rotation[LIMBER_BONE_LEFT_HAND] = quat_mul(rolled(-120), quat_about(VEC3_BACK, 0.7f));
        pose.rotation[LIMBER_BONE_RIGHT_UPPER_ARM] = quat_mul(quat_about(VEC3_UP, 1), rolled(120));
        for (int i = 0; i < count; i++) {
            double step = 120.0 / (count + 1);
            assert_below(degrees_between(skin_turn(rig, &body, &pose, "leftForeTwist", i),
                                         quat_mul(quat_about(VEC3_DOWN, 1), rolled(-step * (i + 1)))),
                         0.01);
            double upper = way == INLINE && i == count - 1 ? 120 : step * (i + 1 + (way == INLINE));
            assert_below(degrees_between(skin_turn(rig, &body, &pose, "rightArmRoll", i),
                                         quat_mul(quat_about(VEC3_UP, 1), rolled(upper))),
                         0.01);
        }
        limber_rig_destroy(rig);
    }
}

Test(twist, joints_stay_exact_and_reading_inverts_writing) {
    for (layout way = 0; way < LAYOUT_COUNT; way++) {
        skeleton body = twisted_body(way, 3);
        skeleton_nudge(&body, "leftForeTwist1", (vec3){0, 0.02f, 0.01f});
        skeleton_nudge(&body, "leftArmRoll1", (vec3){0, -0.01f, 0.02f});
        skeleton_lower_arms(&body, 40);
        skeleton_turn(&body, "rightLowerArm", VEC3_UP, 35);
        skeleton_insert_root(&body, quat_about(VEC3_RIGHT, -PI / 2), 0.01f);
        limber_rig *rig = skeleton_rig(&body, NULL);
        assert_poses_carry_over(rig);
        assert_rest_is_kept(rig);
        limber_rig_destroy(rig);
    }
}

Test(twist, an_upper_arm_spreads_smoothly_wherever_it_points) {
    skeleton body = twisted_body(BRANCHES, 1);
    limber_rig *rig = skeleton_rig(&body, NULL);
    dice dice = {4};
    limber_pose pose;
    lb_pose_clear(&pose);
    for (int path = 0; path < 12; path++) {
        quat *arm = &pose.rotation[LIMBER_BONE_LEFT_UPPER_ARM];
        quat step = quat_about(path == 0 ? VEC3_UP : roll_direction(&dice), DEGREES);
        *arm = path == 0 ? QUAT_IDENTITY : roll_rotation(&dice);
        quat was = skin_turn(rig, &body, &pose, "leftArmRoll", 0);
        for (int degrees = 0; degrees < 360; degrees++) {
            *arm = quat_scale(quat_mul(step, *arm), -1);
            quat now = skin_turn(rig, &body, &pose, "leftArmRoll", 0);
            assert_below(degrees_between(was, now), 6);
            was = now;
        }
    }
    limber_rig_destroy(rig);
}

// The right wrist is held ahead of the chest, and rolled about the forearm.
static const limber_pose *roll_hand(limber_body *solver, int frame, int degrees, quat *wanted) {
    quat wrist = quat_mul(quat_about(VEC3_RIGHT, 0.3f), quat_about(VEC3_FORWARD, (float)(degrees + 90) * DEGREES));
    limber_device devices[] = {
        {.size = sizeof *devices, .role = LIMBER_ROLE_HEAD, .pose = {{0, 1.61f, -0.085f}, QUAT_IDENTITY}},
        {.size = sizeof *devices, .role = LIMBER_ROLE_RIGHT_HAND, .pose = {{0.2f, 1.25f, -0.36f}, wrist}},
    };
    limber_input input = {.size = sizeof input, .device_count = 2, .devices = devices, .time = frame / 90.0};
    cr_assert_eq(limber_body_update(solver, &input, NULL), LIMBER_OK);
    *wanted = quat_mul(wrist, quat_about(VEC3_UP, PI / 2));
    return limber_body_get_pose(solver);
}

static limber_body *body_for(const limber_rig *rig) {
    limber_body *solver = NULL;
    limber_prefs *prefs = NULL;
    cr_assert(limber_body_create(rig, NULL, &solver, NULL) == LIMBER_OK &&
              limber_prefs_create(NULL, &prefs, NULL) == LIMBER_OK);
    cr_assert_eq(limber_prefs_set_text(prefs, "hands.pose", "wrist", NULL), LIMBER_OK);
    cr_assert_eq(limber_prefs_set_text(prefs, "body.hints", "off", NULL), LIMBER_OK); // The prior has a memory.
    // A pole keeps the upper arm from taking any of the roll.
    cr_assert_eq(limber_prefs_set(prefs, "body.pole.right.back", 1, NULL), LIMBER_OK);
    cr_assert_eq(limber_prefs_set(prefs, "body.pole.weight", 1, NULL), LIMBER_OK);
    limber_body_set_prefs(solver, prefs);
    limber_prefs_destroy(prefs);
    return solver;
}

// Degrees about the forearm, from one part of its skin to another.
static double roll_between(quat from, quat to) {
    quat turn = quat_align(quat_relative(from, to), QUAT_IDENTITY);
    return 2 * atan2((double)turn.x, (double)turn.w) / DEGREES;
}

// The elbow's hinge, the forearm, its twist nodes and the hand.
static void find_arm(const limber_rig *rig, skeleton *body, const limber_pose *pose, int count, quat *parts) {
    quat upper = skin_turn(rig, body, pose, "rightUpperArm", -1);
    parts[1] = skin_turn(rig, body, pose, "rightLowerArm", -1);
    parts[0] = quat_mul(quat_between(quat_right(upper), quat_right(parts[1])), upper);
    for (int i = 0; i < count; i++)
        parts[2 + i] = skin_turn(rig, body, pose, "rightForeTwist", i);
    parts[2 + count] = skin_turn(rig, body, pose, "rightHand", -1);
}

static void assert_roll_rises(const quat *parts, int count) {
    double whole = roll_between(parts[0], parts[2 + count]);
    for (int i = 0; i < 2 + count && fabs(whole) > 10 && fabs(whole) < 170; i++) {
        double share = roll_between(parts[i], parts[i + 1]) / whole;
        assert_above(share, i == 0 ? -0.01 : 0.02);
        if (fabs(whole) < 135)
            assert_below(share, i == 0 ? (count > 0 ? 0.01 : 0.51) : 1.01 / (count + 1));
    }
}

Test(twist, a_rolling_hand_is_followed_steadily_and_leaves_no_winding) {
    static const int counts[] = {0, 1, 3}, stops[] = {170, -170, 400, 0};
    for (size_t variant = 0; variant < COUNT_OF(counts); variant++) {
        int count = counts[variant], frame = 0, degrees = 0;
        skeleton body = twisted_body(BRANCHES, count);
        limber_rig *rig = skeleton_rig(&body, NULL);
        limber_body *solver = body_for(rig);
        quat first[6], was[6], now[6], wanted;
        while (frame < 300)
            find_arm(rig, &body, roll_hand(solver, frame++, 0, &wanted), count, first);
        memcpy(was, first, sizeof was);
        for (size_t stop = 0; stop < COUNT_OF(stops); stop++) {
            while (degrees != stops[stop]) {
                degrees += degrees < stops[stop] ? 1 : -1;
                find_arm(rig, &body, roll_hand(solver, frame++, degrees, &wanted), count, now);
                assert_below(degrees_between(now[2 + count], wanted), 0.1);
                assert_roll_rises(now, count);
                for (int i = 0; i < 3 + count; i++)
                    assert_below(degrees_between(was[i], now[i]), 5);
                memcpy(was, now, sizeof was);
            }
        }
        for (int wait = 0; wait < 300; wait++)
            find_arm(rig, &body, roll_hand(solver, frame++, 0, &wanted), count, now);
        for (int i = 0; i < 3 + count; i++)
            assert_below(degrees_between(first[i], now[i]), 0.5);
        limber_body_destroy(solver);
        limber_rig_destroy(rig);
    }
}

// The degrees by which the forearm's first twist node follows a hand that rolls 80.
static double first_share(skeleton *body, const char *name, const char *constrained, limber_twist twist) {
    limber_node nodes[MOST_JOINTS];
    bool is_constrained[MOST_JOINTS] = {false};
    skeleton_nodes(body, nodes);
    if (constrained)
        is_constrained[skeleton_find(body, constrained) - body->joints] = true;
    limber_rig_options options = {.size = sizeof options, .twist = twist};
    limber_rig *rig = NULL;
    cr_assert_eq(
        lb_rig_create(nodes, (size_t)body->count, &(rig_hints){.is_constrained = is_constrained}, &options, &rig, NULL),
        LIMBER_OK);
    limber_pose pose;
    lb_pose_clear(&pose);
    pose.rotation[LIMBER_BONE_LEFT_HAND] = rolled(80);
    double degrees = roll_between(QUAT_IDENTITY, skin_turn(rig, body, &pose, name, -1));
    limber_rig_destroy(rig);
    return degrees;
}

Test(twist, a_segment_with_a_constraint_is_left_to_it) {
    skeleton body = twisted_body(NESTED, 3);
    assert_near(first_share(&body, "leftForeTwist0", "leftHand", LIMBER_TWIST_DETECT), 20, 0.01);
    assert_near(first_share(&body, "leftForeTwist0", "leftArmRoll0", LIMBER_TWIST_DETECT), 20, 0.01);
    assert_near(first_share(&body, "leftForeTwist0", "leftForeTwist2", LIMBER_TWIST_DETECT), 0, 0.01);
    assert_near(first_share(&body, "leftForeTwist0", "leftForeTwist2", LIMBER_TWIST_ALL), 20, 0.01);
    assert_near(first_share(&body, "leftForeTwist0", NULL, LIMBER_TWIST_NONE), 0, 0.01);
}

Test(twist, only_twist_nodes_are_turned) {
    static const struct {
        const char *name;
        float off_line, degrees;
    } cases[] = {{"lowerarm_twist_01_l", 0, 40},
                 {"CC_Base_L_ForearmTwist01", 0, 40},
                 {"左手捩", 0, 40},
                 {"leftLowerArm.001", 0, 40},
                 {"J_Roll_L_LowerArm", 0, 40},
                 {"watch", 0, 0},
                 {"scroll", 0, 0},
                 {"sleeve_roll", 0, 0},
                 {"twist_end", 0, 0},
                 {"twist", 0.1f, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        skeleton body = skeleton_mannequin();
        vec3 middle =
            vec3_middle(skeleton_find(&body, "leftLowerArm")->position, skeleton_find(&body, "leftHand")->position);
        skeleton_add(&body, cases[i].name, "leftLowerArm", vec3_add_scaled(middle, VEC3_UP, cases[i].off_line));
        double degrees = first_share(&body, cases[i].name, NULL, LIMBER_TWIST_DETECT);
        cr_assert(fabs(degrees - cases[i].degrees) < 0.01, "%s turns %g", cases[i].name, degrees);
    }
}
