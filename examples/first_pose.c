#include <limber/limber.h>
#include <stdio.h>

int main(int argc, char **argv) {
    limber_avatar *avatar = NULL;
    limber_body *body = NULL;
    limber_error error;
    limber_device head = {.size = sizeof head, .role = LIMBER_ROLE_HEAD, .pose = {{0, 1.6f, 0}, {0, 0, 0, 1}}};
    limber_input input = {.size = sizeof input, .devices = &head, .device_count = 1, .time = 0};

    int failed = limber_avatar_load_file(argc > 1 ? argv[1] : "avatar.vrm", NULL, &avatar, &error) ||
                 limber_body_create(limber_avatar_get_rig(avatar), NULL, &body, &error) ||
                 limber_body_update(body, &input, &error); // Once a frame, with the hands as two more devices.
    if (failed) {
        puts(error.message);
    } else {
        limber_transform bones[LIMBER_BONE_COUNT];
        limber_rig_locate_bones(limber_avatar_get_rig(avatar), limber_body_get_pose(body), bones, LIMBER_BONE_COUNT);
        printf("The left hand hangs %.2f m above the floor.\n", bones[LIMBER_BONE_LEFT_HAND].position.y);
    }
    limber_body_destroy(body);
    limber_avatar_destroy(avatar);
    return failed;
}
