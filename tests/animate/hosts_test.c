// An animator and a body together, as docs/animation.md has a host join them.
#include "animate/fixture.h"
#include "limber/controls.h"

typedef struct host {
    scene *scene;
    limber_body *body;
    limber_input input;
    limber_controls controls;
    limber_pose pose, before;
    int steps;
} host;

static host open_host(scene *scene) {
    host made = {.scene = scene, .input.size = sizeof made.input};
    limber_controls_init(&made.controls, sizeof made.controls);
    assert_ok(limber_body_create(scene->rig, NULL, &made.body, &error));
    return made;
}

static limber_body_report update_body(host *host) {
    host->input.time += FRAME;
    assert_ok(limber_body_set_controls(host->body, &host->controls, &error));
    assert_ok(limber_body_update(host->body, &host->input, &error));
    host->before = host->pose;
    host->pose = *limber_body_get_pose(host->body);
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(host->body, &report);
    host->steps += (report.foot_flags[0] & LIMBER_FOOT_CAME_DOWN) != 0;
    return report;
}

static vec3 left_foot(const host *host, const limber_pose *pose) {
    return locate(host->scene->rig, pose, LIMBER_BONE_LEFT_FOOT).position;
}

// Returns the widest turn of a bone in a frame.
static double walk_desktop(host *host, float seconds) {
    scene *scene = host->scene;
    double widest = 0;
    for (int frame = 0; (float)frame * FRAME < seconds; frame++) {
        limber_desktop desktop = {.size = sizeof desktop};
        desktop.position = vec3_add_scaled(scene->input.placement.position, scene->input.velocity, FRAME);
        host->input.desktop = &desktop;
        update_body(host);
        host->input.desktop = NULL;
        scene->input.fallback = limber_body_get_pose(host->body);
        widest = fmax(widest, run_for(scene, FRAME));
    }
    return widest;
}

Test(hosts, an_avatar_with_no_clips_walks_on_the_desktop_bodys_gait_until_they_load) {
    host host = open_host(open_scene(mannequin()));
    scene *scene = host.scene;
    scene->input.movement = LIMBER_MOVEMENT_WALK;
    scene->input.velocity.z = -1;
    cr_assert_eq(limber_bank_get_state_clip(scene->bank, LIMBER_MOVEMENT_WALK), LIMBER_NONE);
    walk_desktop(&host, 5);
    cr_assert_geq(host.steps, 3);
    cr_assert_eq(scene->report.clip_share, 0);
    assert_below(widest_turn(&scene->pose, &host.pose), 1e-3);
    assert_near(left_foot(&host, &scene->pose).z, -5, 0.5);

    add_clip(scene, "walk", gait_clip(WALK));
    assert_ok(limber_bank_suggest_map(scene->bank, &error));
    assert_below(walk_desktop(&host, 1), 15);
    cr_assert_eq(scene->report.clip_share, 1);
    assert_near(scene->pose.hips.y, 0.83, MM);

    scene->input.movement = LIMBER_MOVEMENT_IDLE; // Which still has no clip.
    scene->input.velocity.z = 0;
    assert_below(walk_desktop(&host, 1), 15);
    assert_below(widest_turn(&scene->pose, &host.pose), 1e-3);
    limber_body_destroy(host.body);
}

// The stick carries the play space, under a user who stands still with their head at the avatar's height.
static limber_body_report step_in_vr(host *host, vec3 stick) {
    scene *scene = host->scene;
    bool is_moving = vec3_length(stick) > 0;
    scene->input.movement = is_moving ? LIMBER_MOVEMENT_WALK : LIMBER_MOVEMENT_IDLE;
    scene->input.velocity = stick;
    step(scene);
    limber_play_space space = {scene->input.placement, 1};
    limber_device head = {.size = sizeof head, .role = LIMBER_ROLE_HEAD};
    head.pose = transform_mul(space.pose, (transform){{0, 1.55f, -0.09f}, QUAT_IDENTITY});
    host->input = (limber_input){.size = sizeof host->input,
                                 .devices = &head,
                                 .device_count = 1,
                                 .time = host->input.time,
                                 .play_space = &space,
                                 .travel = stick};
    host->controls.base = limber_animator_get_pose(scene->animator);
    host->controls.locomotion = is_moving;
    limber_body_report report = update_body(host);
    host->input = (limber_input){.time = host->input.time};
    return report;
}

static host open_vr_host(scene *scene) {
    host made = open_host(scene);
    limber_prefs *prefs = NULL;
    assert_ok(limber_prefs_create(NULL, &prefs, &error));
    assert_ok(limber_prefs_set_text(prefs, "scale.mode", "none", &error));
    limber_body_set_prefs(made.body, prefs);
    limber_prefs_destroy(prefs);
    return made;
}

Test(hosts, the_stick_hands_a_vr_bodys_legs_to_the_walk_and_back) {
    const vec3 sticks[] = {{0, 0, -1}, {0.8f, 0, 0}, {0, 0, 0.8f}};
    for (const vec3 *stick = sticks; stick < sticks + COUNT_OF(sticks); stick++) {
        host host = open_vr_host(open_walking_scene());
        step_in_vr(&host, VEC3_ZERO);
        double astray = 0;
        double fastest = 0;
        for (int frame = 0; frame < 7 * 90; frame++) {
            limber_body_report report = step_in_vr(&host, frame >= 90 && frame < 450 ? *stick : VEC3_ZERO);
            fastest = fmax(fastest, distance(left_foot(&host, &host.before), left_foot(&host, &host.pose)) / FRAME);
            assert_near(report.camera.position.y, 1.55, MM);
            vec3 gap = vec3_sub(left_foot(&host, &host.pose), left_foot(&host, &host.scene->pose));
            astray += frame >= 270 && frame < 450 ? vec3_length(gap) / 180 : 0;
        }
        assert_below(fastest, 6); // The clip's own swing reaches 3.8 m/s.
        assert_below(astray, 5 * MM);
        vec3 standing = vec3_sub(left_foot(&host, &host.pose), host.scene->input.placement.position);
        assert_near(standing.y, 0.075, 2 * MM);
        assert_below(hypotf(standing.x, standing.z), 0.25);
        assert_below(distance(left_foot(&host, &host.before), left_foot(&host, &host.pose)), 0.01 * MM);
        limber_body_destroy(host.body);
    }
}

// Others' seated poses depended on the stance and the gaze with which the seat was entered.
Test(hosts, an_animated_seat_is_the_same_however_it_was_entered) {
    limber_clip *sitting = NULL;
    limber_pose seated;
    lb_pose_clear(&seated);
    seated.hips.y = 0.545f;
    for (limber_bone thigh = LIMBER_BONE_LEFT_UPPER_LEG; thigh < BODY_BONE_COUNT; thigh += LIMB_BONE_COUNT) {
        seated.rotation[thigh] = quat_about(VEC3_RIGHT, PI / 2);
        seated.rotation[thigh + 1] = quat_about(VEC3_RIGHT, -PI / 2);
    }
    assert_ok(limber_clip_create(mannequin(), NULL, &sitting, &error));
    assert_ok(limber_clip_add_key(sitting, 0, &seated, &error));

    limber_pose first;
    for (int entry = 0; entry < 3 * 8; entry++) {
        host host = open_vr_host(open_walking_scene());
        add_clip(host.scene, "sit", sitting);
        limber_device devices[3];
        host.input.devices = devices;
        host.input.device_count = 3;
        host.controls.base = limber_animator_get_pose(host.scene->animator);
        transform from = {{0, 1.6f - 0.35f * (float)(entry % 3), 0}, quat_about(VEC3_UP, (float)(entry % 8) * PI / 4)};
        for (int frame = 0; frame < 6 * 90; frame++) {
            if (frame == 90)
                play(host.scene, LIMBER_LAYER_BASE, "sit", LIMBER_ENDING_HOLD);
            float sat = smoothstep((float)frame, 90, 150);
            transform head = transform_blend(from, (transform){{0, 1.19f, -0.1f}, QUAT_IDENTITY}, sat);
            for (int i = 0; i < 3; i++) {
                transform hand = {{i == 1 ? -0.2f : 0.2f, -0.45f, -0.25f}, QUAT_IDENTITY};
                devices[i] = (limber_device){.size = sizeof *devices,
                                             .role = LIMBER_ROLE_HEAD + i,
                                             .pose = i ? transform_mul(head, hand) : head};
            }
            host.controls.hips_weight = host.controls.leg_weight[0] = host.controls.leg_weight[1] = 1 - sat;
            step(host.scene);
            update_body(&host);
        }
        first = entry == 0 ? host.pose : first;
        assert_below(widest_turn(&first, &host.pose), 1);
        for (limber_bone bone = LIMBER_BONE_LEFT_UPPER_LEG; bone < BODY_BONE_COUNT; bone++)
            assert_below(degrees_between(host.pose.rotation[bone], host.scene->pose.rotation[bone]), 1e-4);
        limber_body_destroy(host.body);
    }
    limber_clip_destroy(sitting);
}
