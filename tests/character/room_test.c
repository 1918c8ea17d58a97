// Room scale, and a character that carries a VR body.
#include "character/stage.h"
#include "support/skeleton.h"

enum { FOOTING = LIMBER_CHARACTER_FOOTING, CRAMPED = LIMBER_CHARACTER_CRAMPED };

static limber_transform head;

static void put_on_headset(v3 soles) {
    head = (limber_transform){{0.5f, 1.6f, 0.5f}, {0, 0, 0, 1}};
    stage.input.head = &head;
    stage.frame = 1.0f / 90;
    spawn(soles);
    play(0.1f);
}

static v3 head_in_world(void) {
    v3 offset = turn_point(stage.now.play_space.rotation, head.position), origin = stage.now.play_space.position;
    return (v3){origin.x + offset.x, origin.y + offset.y, origin.z + offset.z};
}

// Over a second. Returns the farthest that the play space moved.
static double move_head(v3 by) {
    v3 origin = stage.now.play_space.position, from = head.position;
    double moved = 0;
    for (int i = 1; i <= 90; i++) {
        float t = (float)i / 90;
        head.position = (v3){from.x + by.x * t, from.y + by.y * t, from.z + by.z * t};
        frame();
        moved = fmax(moved, distance(stage.now.play_space.position, origin));
    }
    return moved;
}

SCENE(the_capsule_follows_the_headset_and_its_height) {
    add_floor();
    put_on_headset((v3){3, 0, 0});
    assert_below(distance(head_in_world(), (v3){3, 1.6f, 0}), 0.2 * MM);
    assert_below(move_head((v3){1, -0.5f, -2}), 0.2 * MM);
    assert_below(distance(stage.now.position, (v3){4, 0, -2}), 1.5 * MM);
    assert_near(stage.now.height, 1.25, 0.006);
    assert_below(distance(stage.now.travel, (v3){0}), 0.001);
    cr_assert_eq(stage.now.movement, LIMBER_MOVEMENT_IDLE);
}

SCENE(a_turn_is_about_the_head_and_the_stick_follows_the_gaze) {
    add_floor();
    put_on_headset((v3){0});
    stage.input.look_yaw = 1.5707963f;
    frame();
    stage.input.look_yaw = 0;
    assert_below(distance(head_in_world(), (v3){0, 1.6f, 0}), 0.2 * MM);
    head.rotation = turn_about((v3){0, 1, 0}, 90);
    stick(0, 1);
    play(1);
    assert_below(distance(stage.now.travel, (v3){0, 0, 4}), 0.001);
    assert_below(distance(head_in_world(), (v3){0, 1.6f, stage.now.position.z}), 0.2 * MM);
    cr_assert(has(LIMBER_CHARACTER_TRAVELLING));
}

SCENE(leaning_over_a_table_does_not_push_back) {
    add_floor();
    add_ledge(0.9f);
    put_on_headset((v3){0, 0, -1.67f});
    assert_below(move_head((v3){0, -0.3f, -0.45f}), 0.2 * MM);
    assert_near(stage.now.position.z, -1.675, 1 * MM);
    cr_assert_eq(stage.now.head_depth, 0);
    assert_below(move_head((v3){0, 0.3f, 0.45f}), 0.2 * MM);
}

SCENE(a_head_in_a_wall_is_reported_and_at_last_pushed_back) {
    add_floor();
    add_block((v3){-5, 0, -2.05f}, (v3){5, 3, -2});
    put_on_headset((v3){0, 0, -1});
    assert_below(move_head((v3){0, 0, -0.85f}), 0.2 * MM);
    cr_assert_eq(stage.now.head_depth, 0);
    assert_below(move_head((v3){0.5f, 0, -0.35f}), 0.2 * MM);
    assert_near(stage.now.head_depth, 0.3, 1 * MM); // It is right through.
    assert_below(distance(stage.now.position, (v3){0.5f, 0, -1.675f}), 2 * MM);

    assert_near(move_head((v3){0, 0, -0.9f}), 0.825, 2 * MM);
    assert_below(distance(stage.now.correction, (v3){0, 0, 0.01f}), 0.2 * MM);
}

SCENE(a_head_cannot_grow_the_capsule_into_a_roof) {
    piece_add_terrain(stage.scene, (v3){0}, 20, 1, 0);
    add_block((v3){-5, 1.2f, -3}, (v3){5, 1.3f, -1});
    put_on_headset((v3){0});
    move_head((v3){0, -0.7f, 0});
    move_head((v3){0, 0, -2});
    for (int i = 0; i < 2000; i++) {
        head.position.y = i % 2 ? 1.6f : 0.9f;
        play(1.0f / 45);
        assert_near(stage.now.position.y, 0, 0.2 * MM);
        assert_below(stage.now.centre.y + stage.now.height / 2, 1.2);
        cr_assert_eq(has(CRAMPED), i % 2);
        assert_near(stage.now.head_depth, i % 2 ? 0.5 : 0, 1 * MM);
    }
    move_head((v3){0, 0, -2});
    cr_assert_not(has(CRAMPED));
    assert_near(stage.now.height, 1.75, 0.006);
}

static void add_stairs(void) {
    add_floor();
    for (int i = 0; i < 10; i++)
        add_block((v3){-2, 0, -20}, (v3){2, 0.18f * (float)(i + 1), -1 - 0.3f * (float)i});
}

SCENE(stairs_are_smoothed_for_the_view) {
    add_stairs();
    put_on_headset((v3){0});
    stick(0, 0.3f);
    double capsule = 0, view = 0;
    for (int i = 0; i < 450; i++) {
        limber_character_report before = stage.now;
        frame();
        capsule = fmax(capsule, fabsf(stage.now.position.y - before.position.y));
        view = fmax(view, fabsf(stage.now.play_space.position.y - before.play_space.position.y));
    }
    assert_below(view, 0.5 * capsule);
    assert_below(view * 90, 1.5 * 1.2 * 0.6); // Half as much again as the stairs' mean rate of climb.
    assert_near(stage.now.play_space.position.y, 1.8, 1 * MM);

    stick(0, 0);
    move_head((v3){0, 0, 3});
    move_head((v3){0, 0, 3});
    move_head((v3){0});
    assert_near(stage.now.play_space.position.y, 0, 1 * MM);
}

// ---- With a body ----

typedef struct player {
    limber_rig *rig;
    limber_body *body;
    limber_body_report report;
    double time;
    int steps;
} player;

static player player_create(void) {
    player made = {.report = {.size = sizeof made.report}};
    cr_assert_eq(limber_rig_create_mannequin(NULL, &made.rig, NULL), LIMBER_OK);
    cr_assert_eq(limber_body_create(made.rig, NULL, &made.body, NULL), LIMBER_OK);
    return made;
}

static void player_destroy(player *player) {
    limber_body_destroy(player->body);
    limber_rig_destroy(player->rig);
}

// One frame of a VR host, as docs/character.md shows it, for a user who looks straight ahead.
static void player_frame(player *player, const limber_pose *walk) {
    frame();
    limber_ground ground[2];
    for (int side = 0; side < 2; side++)
        limber_character_find_ground(stage.character, player->report.foothold[side], &ground[side].height,
                                     &ground[side].normal);
    limber_play_space space = {stage.now.play_space, 1};
    limber_device headset = {
        .size = sizeof headset, .role = LIMBER_ROLE_HEAD, .pose = {head_in_world(), stage.now.play_space.rotation}};
    player->time += (double)stage.frame;
    limber_input input = {.size = sizeof input, .device_count = 1, .devices = &headset, .time = player->time};
    input.ground = ground;
    input.play_space = &space;
    input.travel = stage.now.travel;

    limber_controls controls;
    limber_controls_init(&controls, sizeof controls);
    controls.base = walk;
    controls.locomotion = walk && has(LIMBER_CHARACTER_TRAVELLING);
    cr_assert_eq(limber_body_set_controls(player->body, &controls, NULL), LIMBER_OK);
    cr_assert_eq(limber_body_update(player->body, &input, NULL), LIMBER_OK);
    limber_body_get_report(player->body, &player->report);
    for (int side = 0; side < 2; side++)
        player->steps += (player->report.foot_flags[side] & LIMBER_FOOT_CAME_DOWN) != 0;
}

SCENE(the_body_walks_up_the_stairs_that_the_stick_takes_it_over) {
    add_stairs();
    put_on_headset((v3){0});
    player player = player_create();
    int planted[2] = {0, 0};
    for (int i = 0; i < 720; i++) {
        stick(0, i > 90 && i < 560 ? 0.25f : 0);
        player_frame(&player, NULL);
        for (int side = 0; side < 2; side++) {
            // The body eases a foot onto its ground, so it takes a tenth of a second to settle, and trails a climb.
            v3 foot = player.report.foothold[side];
            planted[side] = player.report.foot_flags[side] & LIMBER_FOOT_PLANTED ? planted[side] + 1 : 0;
            if (planted[side] > 9)
                assert_near(foot.y, 0.18 * fmin(fmax(ceil((-1 - foot.z) / 0.3), 0), 10), 0.02);
        }
    }
    cr_assert_geq(player.steps, 10, "it took %d steps", player.steps);
    assert_below(distance(player.report.foothold[0], stage.now.position), 0.3);
    player_destroy(&player);
}

SCENE(the_body_takes_no_steps_on_a_lift) {
    limber_solid lift = add_piece(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){-3, -0.2f, -3}, (v3){3, 0, 3});
    put_on_headset((v3){2, 0, 0});
    player player = player_create();
    for (int i = 0; i < 900; i++) {
        if (i % 90 == 0 && i > 0)
            set_motion(lift, (v3){1, i / 90 % 2 ? 5.0f : -5.0f, 0}, (v3){0, 1.5707963f, 0});

        player_frame(&player, NULL);
        player.steps = i < 90 ? 0 : player.steps;
    }
    cr_assert_eq(player.steps, 0);
    cr_assert(stage.seen.always & FOOTING);
    player_destroy(&player);
}

// The host's walk, of one leg swung ahead and the other behind, under the headset.
static void swing_legs(limber_pose *walk, const player *player) {
    limber_rig_get_rest_pose(player->rig, walk);
    v3 under = head_in_world();
    limber_pose_set_hips(walk, (v3){under.x, stage.now.position.y + limber_pose_get_hips(walk).y - 0.03f, under.z});
    for (int side = 0; side < 2; side++) {
        float phase = 6.2831853f * ((float)player->time + 0.5f * (float)side);
        limber_bone thigh = side ? LIMBER_BONE_RIGHT_UPPER_LEG : LIMBER_BONE_LEFT_UPPER_LEG;
        float lift = fmaxf(cosf(phase), 0);
        limber_pose_set_rotation(walk, thigh, turn_about((v3){1, 0, 0}, 15 * sinf(phase) + 40 * lift));
        limber_pose_set_rotation(walk, thigh + 1, turn_about((v3){1, 0, 0}, -80 * lift));
    }
}

static v3 ankle_of(const player *player) {
    v3 joints[LIMBER_BONE_COUNT];
    place_joints(player->rig, limber_body_get_pose(player->body), joints);
    return joints[LIMBER_BONE_LEFT_FOOT];
}

SCENE(the_hosts_walk_has_the_legs_while_the_stick_is_pushed_and_only_then) {
    add_block((v3){-9, 4, -30}, (v3){9, 5, 9});
    put_on_headset((v3){3, 5, 0});
    player player = player_create();
    limber_pose *walk = NULL;
    cr_assert_eq(limber_pose_create(NULL, &walk, NULL), LIMBER_OK);
    for (int part = 0; part < 3; part++) {
        stick(0, part == 1 ? 0.25f : 0);
        double highest = 0;
        for (int i = 0; i < 360; i++) {
            v3 before = ankle_of(&player);
            swing_legs(walk, &player);
            player_frame(&player, walk);
            v3 ankle = ankle_of(&player);
            player.steps = i < 90 ? 0 : player.steps;
            highest = i < 90 ? 0 : fmax(highest, ankle.y - 5);
            assert_above(ankle.y, 5.05);
            assert_below(distance(ankle, stage.now.position), 0.7);
            if (part + i > 0)
                assert_below(distance(ankle, before), 0.07);
        }
        cr_assert_eq(player.steps, part == 1 ? 6 : 0, "%d steps in part %d", player.steps, part);
        assert_near(highest, part == 1 ? 0.25 : 0.08, 0.03); // No step of the body's own is so high.
    }
    limber_pose_destroy(walk);
    player_destroy(&player);
}
