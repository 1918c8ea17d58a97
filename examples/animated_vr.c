// A VR player pushes the stick for two seconds. The headset keeps the head, and the legs pass to a walk clip and back.
// With no clips, the body's own steps carry on.
// Usage: animated_vr [CLIPS]
#include <limber/aim.h>
#include <limber/limber.h>
#include <stdio.h>

typedef struct player {
    limber_rig *rig;
    limber_avatar *library;
    limber_bank *bank;
    limber_animator *animator;
    limber_pose *walk;
    limber_body *body;
    limber_play_space space;
} player;

static int load(player *player, const char *clips, limber_error *error) {
    return limber_rig_create_mannequin(NULL, &player->rig, error) ||
           limber_bank_create(player->rig, NULL, &player->bank, error) ||
           (clips && (limber_avatar_load_file(clips, NULL, &player->library, error) ||
                      limber_bank_add_avatar(player->bank, player->library, NULL, NULL, error))) ||
           limber_bank_suggest_map(player->bank, error) ||
           limber_animator_create(player->bank, NULL, &player->animator, error) ||
           limber_pose_create(NULL, &player->walk, error) ||
           limber_body_create(player->rig, NULL, &player->body, error);
}

// The walk plays under the body's hips, at the avatar's scale, and faces as the body does.
static int animate(const player *player, limber_vec3 stick, float seconds, limber_error *error) {
    limber_body_report body = {.size = sizeof body};
    limber_body_get_report(player->body, &body);
    limber_animator_input input;
    limber_animator_input_init(&input, sizeof input);
    input.seconds = seconds;
    input.movement = stick.x != 0 || stick.z != 0 ? LIMBER_MOVEMENT_WALK : LIMBER_MOVEMENT_IDLE;
    input.velocity = (limber_vec3){stick.x * body.scale, 0, stick.z * body.scale};
    limber_vec3 hips = limber_pose_get_hips(limber_body_get_pose(player->body));
    input.placement.position = (limber_vec3){hips.x + input.velocity.x * seconds, player->space.pose.position.y,
                                             hips.z + input.velocity.z * seconds};
    input.placement.rotation = limber_aim_at_heading(body.yaw, 0);
    if (limber_animator_update(player->animator, &input, error))
        return 1;

    // A base pose's hips are given at the user's scale.
    limber_pose_copy(player->walk, limber_animator_get_pose(player->animator));
    hips = limber_pose_get_hips(player->walk);
    limber_pose_set_hips(player->walk, (limber_vec3){hips.x / body.scale, hips.y / body.scale, hips.z / body.scale});
    limber_controls controls;
    limber_controls_init(&controls, sizeof controls);
    controls.locomotion = input.movement != LIMBER_MOVEMENT_IDLE;
    if (limber_bank_get_state_clip(player->bank, LIMBER_MOVEMENT_WALK) != LIMBER_NONE)
        controls.base = player->walk;
    return limber_body_set_controls(player->body, &controls, error);
}

static int play(player *player, limber_error *error) {
    int steps = 0;
    for (int frame = 0; frame < 4 * 90; frame++) {
        limber_vec3 stick = {0, 0, frame >= 90 && frame < 270 ? -1.3f : 0};
        player->space.pose.position.z += stick.z / 90;
        limber_device head = {.size = sizeof head, .role = LIMBER_ROLE_HEAD, .pose = player->space.pose};
        head.pose.position.y += 1.6f;
        limber_input input = {.size = sizeof input,
                              .devices = &head,
                              .device_count = 1,
                              .time = frame / 90.0,
                              .play_space = &player->space,
                              .travel = stick};
        if (animate(player, stick, 1.0f / 90, error) || limber_body_update(player->body, &input, error))
            return 1;
        limber_body_report report = {.size = sizeof report};
        limber_body_get_report(player->body, &report);
        for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
            steps += (report.foot_flags[side] & LIMBER_FOOT_CAME_DOWN) != 0;
    }
    printf("The body took %d steps in %.1f m.\n", steps, -player->space.pose.position.z);
    return 0;
}

int main(int argc, char **argv) {
    player player = {.space = {.pose.rotation.w = 1, .scale = 1}};
    limber_error error;
    int failed = load(&player, argc > 1 ? argv[1] : NULL, &error) || play(&player, &error);
    if (failed)
        puts(error.message);
    limber_body_destroy(player.body);
    limber_pose_destroy(player.walk);
    limber_animator_destroy(player.animator);
    limber_bank_destroy(player.bank);
    limber_avatar_destroy(player.library);
    limber_rig_destroy(player.rig);
    return failed;
}
