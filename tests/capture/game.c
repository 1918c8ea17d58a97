#include "capture/game.h"

#include "support/skeleton.h"

#include <stdlib.h>

static limber_rig *make_other_rig(void) {
    skeleton body = skeleton_mannequin();
    skeleton_remove(&body, "upperChest");
    skeleton_remove(&body, "leftEye");
    skeleton_remove(&body, "rightEye");
    skeleton_nudge(&body, "leftLowerLeg", (vec3){0.01f, 0.02f, 0.03f});
    skeleton_nudge(&body, "rightLowerArm", (vec3){0.02f, 0.01f, -0.02f});
    skeleton_lower_arms(&body, 40);
    skeleton_transform(&body, QUAT_IDENTITY, 0.7f);
    return skeleton_rig(&body, NULL);
}

static void calibrate(game *game) {
    limber_calibrator *calibrator = NULL;
    assert_ok(limber_calibrator_create(NULL, &calibrator, &error));
    limber_pose pose = user_pose(&game->user, T_POSE);
    for (int frame = 0; frame < 2 * USER_RATE; frame++)
        assert_ok(limber_calibrator_update(calibrator, user_show(&game->user, &pose), &error));
    assert_ok(limber_calibration_create(NULL, &game->calibration, &error));
    limber_calibration_copy(game->calibration, limber_calibrator_get_calibration(calibrator));
    limber_calibrator_destroy(calibrator);
    transform trim = {{0.01f, 0.02f, -0.03f}, quat_about(VEC3_UP, 0.2f)};
    assert_ok(limber_calibration_set_trim(game->calibration, game->rig, LIMBER_ROLE_HIPS, &trim, &error));
}

game *game_open(int act_frames) {
    game *made = calloc(1, sizeof *made);
    made->act_frames = act_frames;
    made->other_rig = make_other_rig();
    made->saved_state = malloc(limber_body_get_state_size());
    assert_ok(limber_rig_create_mannequin(NULL, &made->rig, &error));
    assert_ok(limber_body_create(made->rig, NULL, &made->body, &error));
    made->user = user_make(made->rig, 7);
    user_wear(&made->user, ELEVEN_POINTS, STRAP_USUAL);
    calibrate(made);
    return made;
}

void game_close(game *game) {
    limber_body_destroy(game->body);
    limber_calibration_destroy(game->calibration);
    limber_rig_destroy(game->other_rig);
    limber_rig_destroy(game->rig);
    free(game->saved_state);
    free(game);
}

// Every number and switch is moved off its default.
static void change_prefs(game *game) {
    limber_prefs *prefs = NULL;
    assert_ok(limber_prefs_create(NULL, &prefs, &error));
    limber_pref_info info = {.size = sizeof info};
    for (uint32_t i = 0; limber_prefs_describe(i, &info) == LIMBER_OK; i++) {
        float nudged = info.default_value + (info.maximum - info.default_value) / 97;
        if (info.type != LIMBER_PREF_CHOICE)
            assert_ok(limber_prefs_set(prefs, info.name,
                                       info.type == LIMBER_PREF_NUMBER ? nudged : 1 - info.default_value, &error));
    }
    assert_ok(limber_prefs_set_text(prefs, "hands.pose", "wrist", &error));
    assert_ok(limber_prefs_set_text(prefs, "scale.mode", "blend", &error));
    limber_body_set_prefs(game->body, prefs);
    limber_prefs_destroy(prefs);
}

static void begin_act(game *game, act act) {
    if (act == ACT_PREFS)
        change_prefs(game);
    if (act == ACT_TRACKERS || act == ACT_RESET)
        limber_body_set_calibration(game->body, act == ACT_TRACKERS ? game->calibration : NULL);
    if (act == ACT_LOCOMOTION)
        assert_ok(limber_body_save_state(game->body, game->saved_state, limber_body_get_state_size(), &error));
    if (act == ACT_ROLLBACK)
        assert_ok(limber_body_restore_state(game->body, game->saved_state, limber_body_get_state_size(), &error));
    if (act == ACT_SWAP)
        limber_body_set_rig(game->body, game->other_rig);
    if (act == ACT_RESET)
        limber_body_reset(game->body);
}

static void set_controls(game *game, act act, double time) {
    limber_controls controls;
    limber_controls_init(&controls, sizeof controls);
    limber_pose base = user_dance(&game->user, time + 5);
    quat turned = {0.01f, 0.3f, 0.02f, 0.97f}; // Not quite of unit length.
    limber_seat seat = {
        sizeof seat, {{0.1f, 0.5f, 0.2f}, turned}, {{{0, 0.2f, -0.3f}, turned}, TRANSFORM_IDENTITY}, {1, 0}};
    controls.owns_hand[LIMBER_RIGHT] = act == ACT_OWNED_HANDS;
    controls.locomotion = act == ACT_LOCOMOTION;
    controls.base = act == ACT_WEIGHTS || act == ACT_LOCOMOTION ? &base : NULL;
    controls.seat = act == ACT_SEAT ? &seat : NULL;
    float *weights[] = {&controls.head_weight,   &controls.spine_weight,  &controls.hips_weight,
                        &controls.arm_weight[0], &controls.arm_weight[1], &controls.leg_weight[0],
                        &controls.leg_weight[1]};
    for (int i = 0; i < 7 && act == ACT_WEIGHTS; i++)
        *weights[i] = (float)i / 7;
    assert_ok(limber_body_set_controls(game->body, &controls, &error));
}

// What an input points at.
typedef struct extras {
    limber_device devices[3 + MOST_STRAPS];
    limber_ground ground[SIDE_COUNT];
    limber_play_space space;
    limber_fingers fingers[SIDE_COUNT];
    transform joints[LIMBER_HAND_JOINT_COUNT];
    limber_desktop desktop;
} extras;

static void spoil_devices(limber_input *input, limber_device *devices) {
    for (uint32_t i = 0; i < input->device_count; i++) {
        devices[i].flags = i % 3 == 0 ? LIMBER_DEVICE_TIMED : 0;
        devices[i].time = input->time - 0.004;
    }
    devices[1].pose.position.x = NAN;
    devices[4].flags = LIMBER_DEVICE_POSITION_LOST;
    input->device_count--;
}

static void add_extras(limber_input *input, extras *extras, act act, float time) {
    *extras = (struct extras){
        .ground = {{0.05f, {0.1f, 0.99f, 0}}, {0.02f, {0, 1, 0}}},
        .space = {{{time, 0.1f, 0}, quat_about(VEC3_UP, time)}, 1.1f},
        .fingers = {{sizeof(limber_fingers), {0.1f, 0.3f, 0.5f, 0.7f, 0.9f}, {-1, -0.5f, 0, 0.5f, 1}, NULL},
                    {.size = sizeof(limber_fingers), .joints = extras->joints}},
        .desktop = {sizeof(limber_desktop), {time, 0.01f, 2}, time, -0.3f, 0.4f},
    };
    for (int i = 0; i < LIMBER_HAND_JOINT_COUNT; i++)
        extras->joints[i] = (transform){{0, 0, -0.01f * (float)i}, quat_about(VEC3_RIGHT, -0.03f * (float)i)};
    input->devices = memcpy(extras->devices, input->devices, input->device_count * sizeof *input->devices);
    if (act == ACT_BAD_DEVICES)
        spoil_devices(input, extras->devices);
    if (act == ACT_LATE)
        extras->devices[0].pose.position.y += 0.01f;
    input->ground = act == ACT_GROUND ? extras->ground : NULL;
    input->play_space = act == ACT_WORLD ? &extras->space : NULL;
    input->travel = act == ACT_WORLD ? (vec3){1, 0, 0} : VEC3_ZERO;
    input->desktop = act == ACT_DESKTOP ? &extras->desktop : NULL;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        input->fingers[side] = act == ACT_FINGERS ? &extras->fingers[side] : NULL;
}

static void keep_pose(game *game) {
    cr_assert_lt(game->update_count, MOST_UPDATES);
    game->poses[game->update_count++] = *limber_body_get_pose(game->body);
}

static void play_frame(game *game, act act) {
    double time = (double)game->frame / USER_RATE;
    if (game->frame % game->act_frames == 0)
        begin_act(game, act);
    if (act >= ACT_OWNED_HANDS && act <= ACT_TARGETS)
        set_controls(game, act, time);
    limber_pose pose = user_dance(&game->user, time);
    limber_input input = *user_show(&game->user, &pose);
    extras extras;
    add_extras(&input, &extras, act, (float)time);
    assert_ok((act == ACT_TARGETS ? limber_body_update_targets : limber_body_update)(game->body, &input, &error));
    keep_pose(game);
    if (act == ACT_LATE) {
        for (uint32_t i = 0; i < input.device_count; i++)
            extras.devices[i].pose.position.x += 0.01f;
        assert_ok(limber_body_update_late(game->body, &input, &error));
        keep_pose(game);
    }
}

void game_play_until(game *game, act end) {
    for (; game->frame < (int)end * game->act_frames; game->frame++)
        play_frame(game, (act)(game->frame / game->act_frames));
}

tape game_tape(int act_frames) {
    tape made = {0};
    game *game = game_open(act_frames);
    limber_capture *capture = tape_record(&made, game->body);
    game_play_until(game, ACT_COUNT);
    tape_stop(capture);
    game_close(game);
    return made;
}

bool is_same_pose(const limber_pose *a, const limber_pose *b) {
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}
