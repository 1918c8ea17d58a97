// An avatar walks, with clips if it has any and on the desktop body's gait if not.
// Usage: animated_walk [AVATAR [CLIPS [STATE_MAP]]]
#include <limber/attach.h>
#include <limber/limber.h>
#include <stdio.h>

typedef struct player {
    limber_avatar *avatar, *library;
    limber_bank *bank;
    limber_animator *animator;
    limber_body *body;
} player;

static int load(player *player, int argc, char **argv, limber_error *error) {
    if (argc > 1 ? limber_avatar_load_file(argv[1], NULL, &player->avatar, error)
                 : limber_avatar_create_mannequin(NULL, &player->avatar, error))
        return 1;
    const limber_rig *rig = limber_avatar_get_rig(player->avatar);
    return (argc > 2 && limber_avatar_load_file(argv[2], NULL, &player->library, error)) ||
           limber_bank_create(rig, NULL, &player->bank, error) ||
           limber_bank_add_avatar(player->bank, argc > 2 ? player->library : player->avatar, NULL, NULL, error) ||
           (argc > 3 ? limber_bank_load_map_file(player->bank, argv[3], error)
                     : limber_bank_suggest_map(player->bank, error)) ||
           limber_animator_create(player->bank, NULL, &player->animator, error) ||
           limber_body_create(rig, NULL, &player->body, error);
}

static int walk(const player *player, limber_error *error) {
    limber_animator_input input;
    limber_animator_input_init(&input, sizeof input);
    input.seconds = 1.0f / 60;
    input.movement = LIMBER_MOVEMENT_WALK;
    input.velocity = (limber_vec3){0, 0, -1.2f};
    input.look_parts = LIMBER_LOOK_HEAD;
    input.look_target = (limber_vec3){2, 1.5f, -8};
    input.fallback = limber_body_get_pose(player->body); // Shown for any state that has no clip.

    for (int frame = 1; frame <= 180; frame++) {
        input.placement.position.z += input.velocity.z * input.seconds;
        limber_desktop desktop = {.size = sizeof desktop, .position = input.placement.position};
        limber_input tracking = {.size = sizeof tracking, .time = frame / 60.0, .desktop = &desktop};
        if (limber_body_update(player->body, &tracking, error) ||
            limber_animator_update(player->animator, &input, error))
            return 1;
    }

    limber_transform hat;
    limber_attach_to_bone(limber_avatar_get_rig(player->avatar), limber_animator_get_pose(player->animator),
                          LIMBER_BONE_HEAD, &(limber_transform){{0, 0.18f, 0}, {0, 0, 0, 1}}, &hat);
    const char *clip =
        limber_bank_get_clip_name(player->bank, limber_bank_get_state_clip(player->bank, input.movement));
    printf("After 3 s of %s, the hat is %.2f m up and %.2f m ahead.\n", clip ? clip : "the desktop body's gait",
           hat.position.y, -hat.position.z);
    return 0;
}

int main(int argc, char **argv) {
    player player = {0};
    limber_error error;
    int failed = load(&player, argc, argv, &error) || walk(&player, &error);
    if (failed)
        puts(error.message);
    limber_body_destroy(player.body);
    limber_animator_destroy(player.animator);
    limber_bank_destroy(player.bank);
    limber_avatar_destroy(player.library);
    limber_avatar_destroy(player.avatar);
    return failed;
}
