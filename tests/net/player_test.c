// All that a player can do, as another player sees it.
#include "body/body.h"
#include "capture/tape.h"
#include "net/fixture.h"

#include "limber/controls.h"

TestSuite(player, .init = open_pair, .fini = close_pair);

static limber_play_space room = {{{0, 0, 0}, {0, 0, 0, 1}}, 1};

// Plays an input that is in play space, from the room as it now lies in the world.
static void play_in_room(limber_input input) {
    for (limber_device *device = player.devices; device < player.devices + input.device_count; device++)
        device->pose =
            transform_mul(room.pose, (transform){vec3_scale(device->pose.position, room.scale), device->pose.rotation});
    input.play_space = &room;
    pair_play(both, &input);
}

static double head_step(void) {
    return distance(both->shown[0].joint[LIMBER_BONE_HEAD], both->shown[1].joint[LIMBER_BONE_HEAD]);
}

// Returns in how many frames the remote head leapt.
static int stand_in_room(double seconds) {
    int leaps = 0;
    for (int frame = 0; frame < seconds * USER_RATE; frame++) {
        play_in_room(next_stand());
        leaps += both->shown_count > 1 && head_step() > 0.01;
    }
    return leaps;
}

static void settle_in_room(void) {
    stand_in_room(1.5);
    pair_clear(both);
}

static void assert_unmoved(void) {
    assert_below(both->error, 3 * MM);
    assert_below(both->tally.landings, 1);
}

Test(player, teleports_and_snap_turns_in_one_frame_with_no_step) {
    settle_in_room();
    for (int leap = 0; leap < 12; leap++) {
        if (leap % 2)
            room.pose.rotation = quat_mul(quat_about(VEC3_UP, 45 * DEGREES), room.pose.rotation);
        else
            room.pose.position = vec3_add(room.pose.position, (vec3){leap ? 60 : 0.5f, 3, 0});
        cr_assert_eq(stand_in_room(0.7), 1);
        assert_unmoved();
    }
}

Test(player, does_so_for_a_host_that_only_moves_the_devices) {
    stand(1.5);
    pair_clear(both);
    for (int leap = 0; leap < 6; leap++) {
        player.corner = transform_mul((transform){{20, 0, 0}, quat_about(VEC3_UP, 30 * DEGREES)}, player.corner);
        stand(0.7);
        assert_unmoved();
    }
}

Test(player, teleports_with_a_lone_head) {
    player.lacks_hand[LIMBER_LEFT] = player.lacks_hand[LIMBER_RIGHT] = true;
    stand(1.5);
    pair_clear(both);
    player.corner.position.x += 100;
    stand(0.7);
    assert_unmoved();
}

Test(player, rides_a_lift_and_a_turning_car) {
    room.pose.position = (vec3){300, 20, -200};
    settle_in_room();
    for (int frame = 0; frame < 6 * USER_RATE; frame++) {
        float time = (float)frame / USER_RATE;
        room.pose.rotation = quat_mul(quat_about(VEC3_UP, 0.05f * time * time), quat_about(VEC3_RIGHT, 0.02f * time));
        room.pose.position = vec3_add_scaled(room.pose.position, (vec3){3, 0.5f, 0}, time / USER_RATE);
        play_in_room(next_stand());
    }
    assert_alike(0.005);
    assert_below(both->tally.landings, 1);
}

Test(player, stays_put_far_from_the_origin_while_their_size_is_learned) {
    player.corner.position = (vec3){120, -0.3f, -80};
    stand(1.5);
    pair_clear(both);
    for (int frame = 0; frame < 6 * USER_RATE; frame++) {
        player.corner.position.y = -0.3f * smoothstep((float)frame, USER_RATE, 0);
        stand(0.01);
        vec3 miss = vec3_sub(both->shown[0].joint[LIMBER_BONE_HEAD], both->truth[0].joint[LIMBER_BONE_HEAD]);
        assert_below(vec3_length(vec3_flat(miss)), 5 * MM);
    }
    assert_below(both->tally.skate, both->tally.own_skate + 0.01);
    assert_below(both->tally.landings, both->tally.own_landings + 1);
}

Test(player, changes_size) {
    settle_in_room();
    room.scale = 3;
    stand_in_room(1);
    assert_below(both->error, 0.01);
    assert_above(both->shown[0].joint[LIMBER_BONE_HEAD].y, 4);
}

static void walk_by_stick(double seconds) {
    for (int frame = 0; frame < seconds * USER_RATE; frame++) {
        limber_input input = next_stand();
        input.travel = quat_rotate(player.corner.rotation, (vec3){0, 0, -1.3f * smoothstep((float)frame, 0, 20)});
        room.pose.position = vec3_add_scaled(room.pose.position, input.travel, 1.0f / USER_RATE);
        play_in_room(input);
    }
}

// Each takes its own steps, so their jolts need not come together.
static void assert_both_walk(void) {
    assert_below(mean_error(&both->tally), 0.01);
    assert_below(both->tally.jolts, both->tally.own_jolts + 1);
    assert_above(both->tally.own_landings, 8);
    assert_above(both->tally.landings, 8);
    assert_below(both->tally.skate, both->tally.own_skate + 0.03 * both->tally.seconds);
    cr_log_info("Longest frame: %zu bytes. Skate: %.3f m, and the sender's %.3f m.", both->tally.longest_frame,
                both->tally.skate, both->tally.own_skate);
}

Test(player, walks_by_stick) {
    settle_in_room();
    walk_by_stick(8);
    assert_both_walk();
    assert_below((double)both->tally.longest_frame, 50);
}

Test(player, walks_by_stick_on_tracked_feet) {
    pair_calibrate(both, &player, SIX_POINTS);
    settle_in_room();
    limber_controls controls;
    limber_controls_init(&controls, sizeof controls);
    controls.locomotion = 1;
    cr_assert_eq(limber_body_set_controls(both->local, &controls, NULL), LIMBER_OK);
    walk_by_stick(8);
    assert_both_walk();
}

Test(player, tucks_their_legs_in_a_jump_that_the_game_makes) {
    settle_in_room();
    int both_up = 0;
    for (int frame = 0; frame < 2 * USER_RATE; frame++) {
        limber_input input = next_stand();
        input.travel.y = frame < USER_RATE ? 4.9f - 9.8f * (float)frame / USER_RATE : 0;
        room.pose.position.y += input.travel.y / USER_RATE;
        play_in_room(input);
        both_up += !both->shown[0].planted[LIMBER_LEFT] && !both->shown[0].planted[LIMBER_RIGHT];
    }
    assert_near(both_up, USER_RATE, USER_RATE / 4.0);
    cr_assert(both->shown[0].planted[LIMBER_LEFT] && both->shown[0].planted[LIMBER_RIGHT]);
}

Test(player, plays_on_a_desktop) {
    limber_desktop desktop = {.size = sizeof desktop, .position = {100, 0, 50}};
    for (int frame = 0; frame < 12 * USER_RATE; frame++) {
        float time = (float)frame / USER_RATE;
        desktop.yaw = 1.5f * sine(0.6f * time);
        desktop.pitch = 0.6f * sine(time);
        desktop.crouch = smoothstep(time, 9, 9.5f);
        vec3 velocity = quat_rotate(quat_about(VEC3_UP, desktop.yaw),
                                    (vec3){0, 0, -1.4f * smoothstep(time, 1, 1.4f) * smoothstep(time, 8.4f, 8)});
        desktop.position = vec3_add_scaled(desktop.position, velocity, 1.0f / USER_RATE);
        pair_play(both, &(limber_input){.size = sizeof(limber_input), .time = time, .desktop = &desktop});
    }
    assert_both_walk();
    assert_below((double)both->tally.longest_frame, 19);
    assert_below(both->shown[0].joint[LIMBER_BONE_HEAD].y, 1.2);
}

Test(player, falls_a_long_way) {
    limber_desktop desktop = {.size = sizeof desktop};
    both->link.loss = 0.3f;
    for (int frame = 0; frame < 10 * USER_RATE; frame++) {
        float time = (float)frame / USER_RATE;
        desktop.position.y = 200 - 15 * soft_positive(time - 1, 1.5f);
        pair_play(both, &(limber_input){.size = sizeof(limber_input), .time = time, .desktop = &desktop});
    }
    assert_below(both->tally.worst, 1.5); // To mistake the period of a frame's height is to be 3 m out.
}

Test(player, sits_where_both_hosts_have_a_seat) {
    player.corner = TRANSFORM_IDENTITY;
    stand(1);
    limber_seat seat = {.hips = {{0, 0.55f, 0.1f}, QUAT_IDENTITY}};
    limber_controls controls;
    limber_controls_init(&controls, sizeof controls);
    controls.seat = &seat;
    limber_body_set_controls(both->local, &controls, NULL);
    limber_body_set_controls(both->remote, &controls, NULL);
    for (int frame = 0; frame < 3 * USER_RATE; frame++) {
        player.corner.position.y = -0.4f * smoothstep((float)frame, 0, 30);
        stand(0.01);
    }
    assert_below(both->error, 5 * MM);
    assert_below(distance(both->shown[0].joint[LIMBER_BONE_HIPS], seat.hips.position), 0.05);
}

static float stair_height(float z) {
    return 0.15f * floorf(maxf(-z, 0) / 0.3f);
}

Test(player, climbs_stairs) {
    player.corner = TRANSFORM_IDENTITY;
    stand(1);
    for (int frame = 0; frame < 8 * USER_RATE; frame++) {
        player.corner.position.z -= 0.5f / USER_RATE * smoothstep((float)frame, 0, 30);
        player.corner.position.y = 0.5f * soft_positive(-player.corner.position.z - 0.15f, 0.2f);
        limber_body_report report = {.size = sizeof report};
        limber_body_get_report(both->local, &report);
        limber_ground ground[] = {{stair_height(report.foothold[0].z), VEC3_UP},
                                  {stair_height(report.foothold[1].z), VEC3_UP}};
        limber_input input = next_stand();
        input.ground = ground;
        pair_play(both, &input);
    }
    assert_both_walk();
    assert_above(both->shown[0].joint[LIMBER_BONE_LEFT_FOOT].y, 1.3);
}

static void dance_with_flags(uint32_t device, uint32_t flags, vec3 shift, double seconds) {
    for (int frame = 0; frame < seconds * USER_RATE; frame++) {
        limber_input input = next_dance();
        player.devices[device].flags = flags;
        player.devices[device].pose.position = vec3_add(player.devices[device].pose.position, shift);
        pair_play(both, &input);
    }
}

static uint32_t device_of(limber_role role) {
    return (uint32_t)(role < LIMBER_ROLE_HIPS ? role - LIMBER_ROLE_HEAD
                                              : 3 + (user_strap(&player, role) - player.straps));
}

Test(player, loses_and_finds_each_device) {
    pair_calibrate(both, &player, ELEVEN_POINTS);
    dance(1);
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role <= LIMBER_ROLE_RIGHT_ELBOW; role++) {
        pair_clear(both);
        dance_with_flags(device_of(role), LIMBER_DEVICE_LOST, VEC3_ZERO, 3);
        cr_assert_eq(role_of(both->remote, role).drive, role_of(both->local, role).drive, "%s", limber_role_name(role));
        cr_assert_neq(role_of(both->remote, role).loss, LIMBER_LOSS_NONE);
        dance(1);
        cr_assert_eq(role_of(both->remote, role).drive, LIMBER_DRIVE_TRACKED);
        assert_alike(0.01);
        assert_below((double)both->tally.longest_frame, 106);
    }
}

Test(player, has_a_tracker_fly_off_or_keep_only_its_rotation) {
    pair_calibrate(both, &player, SIX_POINTS);
    dance(1);
    dance_with_flags(device_of(LIMBER_ROLE_LEFT_FOOT), 0, (vec3){5, 0, 0}, 1);
    cr_assert_eq(role_of(both->remote, LIMBER_ROLE_LEFT_FOOT).loss, LIMBER_LOSS_FLEW_OFF);
    dance_with_flags(device_of(LIMBER_ROLE_HIPS), LIMBER_DEVICE_POSITION_LOST, VEC3_ZERO, 1.5);
    cr_assert_eq(role_of(both->remote, LIMBER_ROLE_HIPS).loss, LIMBER_LOSS_ROTATION_ONLY);
    dance(1);
    assert_alike(0.01);
}

Test(player, loses_the_headset) {
    dance(1);
    dance_with_flags(device_of(LIMBER_ROLE_HEAD), LIMBER_DEVICE_LOST, VEC3_ZERO, 1);
    dance(1);
    assert_alike(AFTER_A_GAP);
}

static double finger_degrees(const limber_pose *a, const limber_pose *b) {
    double worst = 0;
    for (limber_bone bone = LIMBER_BONE_LEFT_THUMB_METACARPAL; bone < LIMBER_BONE_COUNT; bone++)
        worst = fmax(worst, degrees_between(a->rotation[bone], b->rotation[bone]));
    return worst;
}

Test(player, makes_gestures) {
    transform joints[LIMBER_HAND_JOINT_COUNT];
    for (int joint = 0; joint < LIMBER_HAND_JOINT_COUNT; joint++) {
        float bend = joint < 2 ? 0 : -0.1f * (float)((joint - 2) % 5 * joint % 7 + 2 * ((joint - 2) % 5));
        joints[joint].rotation = quat_mul(quat_about(VEC3_UP, 1), quat_about(VEC3_RIGHT, bend));
    }
    limber_fingers curled = {.size = sizeof curled, .curl = {0.3f, 0, 1, NAN, 0.6f}, .splay = {1, -0.5f}};
    limber_fingers tracked = {.size = sizeof tracked, .joints = joints};
    stand(1);
    limber_pose rest = *limber_body_get_pose(both->remote);
    for (int frame = 0; frame < 3 * USER_RATE; frame++) {
        limber_input input = next_stand();
        input.fingers[LIMBER_LEFT] = &curled;
        input.fingers[LIMBER_RIGHT] = &tracked;
        if (frame == USER_RATE) // Long enough for the frames to have stopped telling of them.
            pair_clear(both);
        pair_play(both, &input);
    }
    assert_above(finger_degrees(limber_body_get_pose(both->remote), &rest), 60);
    assert_below(finger_degrees(limber_body_get_pose(both->remote), limber_body_get_pose(both->local)), 3.2);
    assert_below((double)both->tally.longest_frame, 32);
    stand(1);
    assert_below(finger_degrees(limber_body_get_pose(both->remote), &rest), 0.01);
}

Test(player, holds_controllers_or_not_as_at_home) {
    const char *const poses[] = {"grip", "wrist"};
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        limber_pose before = *limber_body_get_pose(both->local);
        pair_set(both, "hands.pose", poses[i]);
        stand(2);
        assert_above(finger_degrees(limber_body_get_pose(both->local), &before), 30);
        assert_below(finger_degrees(limber_body_get_pose(both->remote), limber_body_get_pose(both->local)), 0.01);
    }
}

static void set_viewers(const char *name, const char *value) {
    limber_prefs *prefs = NULL;
    cr_assert_eq(limber_prefs_create(NULL, &prefs, NULL), LIMBER_OK);
    cr_assert_eq(limber_prefs_set_text(prefs, name, value, NULL), LIMBER_OK);
    limber_body_set_prefs(both->remote, prefs);
    limber_prefs_destroy(prefs);
}

Test(player, leaves_the_viewer_their_own_preferences) {
    const preferences *shown = &both->remote->prefs;
    set_viewers("body.detail", "low");
    pair_set(both, "body.yaw.rate", "5");
    pair_set(both, "body.reach", "0.5");
    stand(2);
    cr_assert(shown->detail == DETAIL_LOW && shown->yaw_rate == 5 && shown->reach == 0.5f);

    set_viewers("body.reach", "1");
    pair_set(both, "body.detail", "low");
    pair_set(both, "body.hints", "off");
    stand(2);
    cr_assert(shown->detail == DETAIL_FULL && shown->hints && shown->yaw_rate == 5 && shown->reach == 1);
}

Test(player, does_not_sit_because_the_viewer_does) {
    set_viewers("body.posture", "sitting");
    stand(2);
    cr_assert_eq(both->remote->frame.targets.posture, LIMBER_POSTURE_STANDING);
    assert_below(both->error, 3 * MM);
}

Test(player, leaves_a_body_that_can_serve_a_local_player) {
    pair_set(both, "body.head.z", "0.1");
    pair_set(both, "hands.pose", "grip");
    limber_controls controls;
    limber_controls_init(&controls, sizeof controls);
    controls.owns_hand[LIMBER_LEFT] = controls.locomotion = 1;
    cr_assert_eq(limber_body_set_controls(both->local, &controls, NULL), LIMBER_OK);
    dance(2);
    limber_body *fresh = NULL;
    cr_assert_eq(limber_body_create(mannequin, NULL, &fresh, NULL), LIMBER_OK);
    limber_body_set_calibration(both->remote, NULL);
    limber_body_reset(both->remote);
    for (int frame = 0; frame < USER_RATE; frame++) {
        limber_input input = next_stand();
        limber_body_update(both->remote, &input, NULL);
        limber_body_update(fresh, &input, NULL);
    }
    cr_assert_arr_eq(limber_body_get_pose(both->remote), limber_body_get_pose(fresh), sizeof(limber_pose));
    cr_assert(!both->remote->controls.owns_hand[LIMBER_LEFT] && !both->remote->controls.locomotion);
    limber_body_destroy(fresh);
}

Test(player, is_the_same_in_a_batch) {
    pair *twin = pair_open(mannequin, BAD_LINK, 7);
    twin->is_batched = true;
    for (int frame = 0; frame < 4 * USER_RATE; frame++) {
        limber_input input = next_dance();
        pair_play(both, &input);
        pair_play(twin, &input);
        cr_assert_arr_eq(limber_body_get_pose(both->remote), limber_body_get_pose(twin->remote), sizeof(limber_pose));
    }
    assert_alike(0.01);
    pair_close(twin);
}

Test(player, is_captured_bit_for_bit_from_the_start_or_later) {
    pair_calibrate(both, &player, SIX_POINTS);
    for (int run = 0; run < 2; run++) {
        tape tape = {0};
        limber_capture *capture = tape_record(&tape, both->remote);
        dance(1);
        pair_set(both, "scale.mode", run ? "height" : "armspan");
        limber_controls controls;
        limber_controls_init(&controls, sizeof controls);
        controls.owns_hand[run] = controls.locomotion = 1;
        cr_assert_eq(limber_body_set_controls(both->local, &controls, NULL), LIMBER_OK);
        dance(1);
        limber_body_set_prefs(both->remote, NULL);
        limber_body_set_rig(both->remote, mannequin);
        dance(1);
        tape_stop(capture);
        ending played = tape_play_all(&tape, NULL);
        cr_assert_eq(played.error.status, LIMBER_END);
        cr_assert_eq(played.report.update_count, (uint64_t)3 * USER_RATE);
        cr_assert_eq(played.report.difference_count, 0);
        free(tape.bytes);
    }
}

Test(player, sends_a_body_joint_with_its_weight) {
    for (int frame = 0; frame < 3 * USER_RATE; frame++) {
        limber_input input = next_stand();
        transform hips = {{0.1f, 0.9f, 0.1f}, quat_about(VEC3_UP, 0.5f)};
        player.devices[input.device_count++] = (limber_device){.size = sizeof(limber_device),
                                                               .role = LIMBER_ROLE_HIPS,
                                                               .pose = transform_mul(player.corner, hips),
                                                               .flags = LIMBER_DEVICE_JOINT,
                                                               .weight = 0.6f};
        pair_play(both, &input);
    }
    assert_near(both->remote->frame.seen.joint[LIMBER_ROLE_HIPS].weight, 0.6, 0.01);
    transform sent = role_of(both->local, LIMBER_ROLE_HIPS).target,
              shown = role_of(both->remote, LIMBER_ROLE_HIPS).target;
    assert_below(distance(sent.position, shown.position), 3 * MM);
    assert_below(degrees_between(sent.rotation, shown.rotation), 0.2);
    assert_below(both->error, 5 * MM);
}

Test(player, brings_their_own_settings_and_size) {
    player.corner.position.y = -0.2f;
    stand(1);
    picture before = both->shown[0];
    pair_set(both, "scale.mode", "armspan");
    pair_set(both, "body.pole.left.out", "1");
    pair_set(both, "body.head.z", "0.1");
    pair_set(both, "body.posture", "kneeling");
    pair_set(both, "hands.left.x", "0.1");
    stand(3);
    assert_above(distance(before.joint[LIMBER_BONE_HEAD], both->shown[0].joint[LIMBER_BONE_HEAD]), 0.05);
    assert_below(both->error, 5 * MM);
    limber_body_report local = {.size = sizeof local}, remote = local;
    limber_body_get_report(both->local, &local);
    limber_body_get_report(both->remote, &remote);
    cr_assert_eq(remote.posture, LIMBER_POSTURE_KNEELING);
    assert_near(remote.scale, local.scale, 0.001);
    assert_near(remote.lift, local.lift, MM);
}

Test(player, is_as_high_on_another_avatar_when_scaled_by_their_arms) {
    limber_avatar *other = NULL;
    cr_assert_eq(limber_avatar_load_file(shared_file("data/avatars/ue_sintel.glb"), NULL, &other, NULL), LIMBER_OK);
    pair_set(both, "scale.mode", "armspan");
    pair_rejoin(both, limber_avatar_get_rig(other));
    stand(3);
    double eyes[2];
    for (int i = 0; i < 2; i++) {
        limber_body_report report = {.size = sizeof report};
        limber_body_get_report(i ? both->remote : both->local, &report);
        eyes[i] = (report.camera.position.y - report.lift) / report.scale;
    }
    assert_near(eyes[1], eyes[0], 2 * MM);
    pair_rejoin(both, mannequin);
    limber_avatar_destroy(other);
}

Test(player, is_shown_on_another_avatar_in_the_same_place) {
    limber_avatar *other = NULL;
    cr_assert_eq(limber_avatar_load_file(shared_file("data/avatars/vrm0_godette.vrm"), NULL, &other, NULL), LIMBER_OK);
    pair_calibrate(both, &player, SIX_POINTS);
    room.pose.position = (vec3){40, 2, 0};
    settle_in_room();
    both->remote_rig = limber_avatar_get_rig(other);
    limber_body_set_rig(both->remote, both->remote_rig);
    stand_in_room(1);
    for (limber_role role = LIMBER_ROLE_HEAD; role <= LIMBER_ROLE_RIGHT_HAND; role++) {
        vec3 place[2];
        for (int i = 0; i < 2; i++) {
            limber_body_report report = {.size = sizeof report};
            limber_body_get_report(i ? both->remote : both->local, &report);
            place[i] = vec3_scale(role_of(i ? both->remote : both->local, role).target.position, 1 / report.scale);
        }
        assert_below(distance(place[0], place[1]), 2 * MM);
    }
    limber_body_set_rig(both->remote, mannequin);
    limber_avatar_destroy(other);
}
