// Takes in a frame's devices and ground, in steady space and at the user's scale.
#include "body/observe/steps.h"

#define STEEPEST_GROUND 0.5f // The least Y of a unit normal: 60 degrees.
#define FARTHEST_PROBE 0.25f // The user's metres from its foothold at which a probe of the ground still counts.

static void keep_surroundings(const limber_input *input, surroundings *kept) {
    kept->has_ground = input->ground != NULL;
    kept->has_play_space = input->play_space != NULL;
    kept->has_desktop = input->desktop != NULL;
    if (input->play_space)
        kept->play_space = *input->play_space;
    if (input->desktop) {
        kept->desktop = (limber_desktop){.size = sizeof kept->desktop};
        sized_copy(&kept->desktop, input->desktop);
    }
}

// `foothold` is in the host's world.
static limber_ground steady_ground(const space *space, limber_ground given, vec3 foothold) {
    if (!(fabsf(given.height) < FARTHEST))
        return (limber_ground){0, VEC3_UP};
    float height = height_from_world(space, given.height, foothold);
    vec3 normal = vec3_normalize(vector_from_world(space, given.normal));
    if (!(normal.y > 0)) // Also for NaN and for no normal at all.
        return (limber_ground){height, VEC3_UP};
    vec3 slope = vec3_limit(vec3_flat(normal), root(1 - square(STEEPEST_GROUND)));
    return (limber_ground){height, {slope.x, maxf(normal.y, STEEPEST_GROUND), slope.z}};
}

// The sender has judged its devices already, and a curve across lost frames can look like a jump or a flyaway.
static void take_remote_joints(const limber_input *input, uint32_t flown, tracking *tracking) {
    devices *devices = &tracking->devices;
    tracking->space = space_of(input);
    devices->joints = devices->switched = 0;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        devices->loss[role] = LIMBER_LOSS_ABSENT;
    for (uint32_t i = 0; i < input->device_count; i++) {
        const limber_device *device = sized_element(input->devices, i);
        limber_role role = device->role;
        if (role < LIMBER_ROLE_HEAD || role >= LIMBER_ROLE_COUNT)
            continue;
        devices->loss[role] =
            flown & role_bit(role) ? LIMBER_LOSS_FLEW_OFF : lb_device_read(device, &devices->pose[role]);
        devices->weight[role] = weight_of(device);
        if (has_rotation(devices, role))
            devices->pose[role] = pose_from_world(&tracking->space, devices->pose[role]);
    }
}

void lb_read_input(const observe_setup *setup, const limber_input *input, float seconds, bool is_new,
                   user_memory *memory, tracking *tracking) {
    space was_in = lb_last_space(memory);
    keep_surroundings(input, &memory->given);
    follow_setup how = {setup->binding, setup->prefs, seconds, owned_roles(setup->controls)};
    if (!setup->remote)
        lb_follow_devices(&memory->followers, &memory->teleports, input, &how, &tracking->devices, &tracking->space);
    else if (input->device_count > 0 || is_new) // A change of avatar gives none, and the last ones stand.
        take_remote_joints(input, setup->remote->flown, tracking);

    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        if (!input->ground) {
            memory->ground[side] = (limber_ground){0, VEC3_UP};
            continue;
        }
        // After a teleport, the host has probed where the foot no longer is.
        vec3 foothold = point_to_world(&tracking->space, memory->foothold[side]);
        float moved = vec3_distance(foothold, point_to_world(&was_in, memory->foothold[side]));
        if (is_new || moved <= FARTHEST_PROBE * tracking->space.scale)
            memory->ground[side] = steady_ground(&tracking->space, input->ground[side], foothold);
    }
    float floor = floor_under_user(input, memory->ground[LIMBER_LEFT].height, memory->ground[LIMBER_RIGHT].height);
    if (tracking->devices.joints)
        lb_joint_heights_learn(&memory->followers.joint_heights, &tracking->devices, floor, seconds);
    tracking->devices.joint_heights = memory->followers.joint_heights;
}

space lb_last_space(const user_memory *memory) {
    return steady_space(memory->given.has_play_space ? &memory->given.play_space : NULL, &memory->teleports);
}
