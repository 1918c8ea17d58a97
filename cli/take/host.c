// A make-believe game around a recording.
#include "take/host.h"

#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"
#include "files/motion.h"

#include <stdlib.h>

#define CROUCH_DROP 0.31f  // How far a full crouch lowers the eyes, as a share of their height.
#define WALKING_DROP 0.06f // A head that is no lower than this is only bobbing.

static float yaw_of(quat rotation) {
    vec3 right = quat_rotate(rotation, VEC3_RIGHT);
    return atan2f(-right.z, right.x);
}

host host_create(const limber_rig *rig, const arguments *arguments) {
    host created = {.arguments = arguments, .plan = read_host_plan(arguments)};
    created.play_space = (limber_play_space){.pose.rotation.w = 1, .scale = 1};
    const char *path = created.plan.base_path;
    if (path) {
        limber_avatar *performer = load_avatar(path, NULL);
        created.clip = read_last_clip(performer, path);
        created.clip_scale = rig_info_of(rig).hips_height / rig_info_of(limber_avatar_get_rig(performer)).hips_height;
        created.base = create_pose();
        sample_upright(created.clip, limber_clip_get_key_time(created.clip, 0), created.base);
        created.clip_yaw = yaw_of(limber_pose_get_rotation(created.base, LIMBER_BONE_HIPS));
        limber_avatar_destroy(performer);
    }
    return created;
}

void host_destroy(host *host) {
    free(host->devices);
    limber_pose_destroy(host->base);
    limber_clip_destroy(host->clip);
}

static void sample_base(host *host) {
    double start = limber_clip_get_key_time(host->clip, 0);
    double duration = limber_clip_get_key_time(host->clip, UINT32_MAX) - start;
    bool has_looped = duration > 0 && host->time > duration + 1e-4; // A clip as long as the recording plays just once.
    sample_upright(host->clip, start + (has_looped ? fmod(host->time, duration) : host->time), host->base);
    limber_pose_set_hips(host->base, vec3_scale(limber_pose_get_hips(host->base), host->clip_scale));
}

// As a game plays a walk: under the player, and facing their way. `step` is how far the stick has just moved them.
static void place_base(host *host, const limber_body *body, vec3 step) {
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(body, &report);
    vec3 hips = limber_pose_get_hips(host->base);
    hips = vec3_scale((vec3){hips.x, hips.y - report.lift, hips.z}, 1 / report.scale); // To the user's scale.
    if (host->plan.has_locomotion) {
        vec3 under = vec3_add(vec3_scale(limber_pose_get_hips(limber_body_get_pose(body)), 1 / report.scale), step);
        quat rotation = limber_pose_get_rotation(host->base, LIMBER_BONE_HIPS);
        limber_pose_set_hips(host->base, (vec3){under.x, hips.y, under.z});
        limber_pose_set_rotation(host->base, LIMBER_BONE_HIPS,
                                 quat_mul(quat_about(VEC3_UP, report.yaw - host->clip_yaw), rotation));
    } else {
        limber_pose_set_hips(host->base, vec3_add(hips, host->play_space.pose.position));
    }
}

// Moves the play space, and all that is in it.
static void carry(host *host, vec3 step, limber_seat *seat) {
    limber_input *input = &host->input;
    vec3 shift = host->play_space.pose.position = vec3_add(host->play_space.pose.position, step);
    if (input->device_count > host->device_capacity) {
        free(host->devices);
        host->devices = allocate(host->device_capacity = input->device_count, sizeof *host->devices);
    }
    for (uint32_t i = 0; i < input->device_count; i++) {
        host->devices[i] = input->devices[i];
        host->devices[i].pose.position = vec3_add(input->devices[i].pose.position, shift);
    }
    input->devices = host->devices;
    input->play_space = &host->play_space;
    seat->hips.position = vec3_add(seat->hips.position, shift);
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        seat->foot[side].position = vec3_add(seat->foot[side].position, shift);
}

static const limber_device *find_head(const limber_input *input) {
    for (const limber_device *device = input->devices; device < input->devices + input->device_count; device++)
        if (device->role == LIMBER_ROLE_HEAD && !(device->flags & LIMBER_DEVICE_LOST) &&
            isfinite(vec3_length(transform_point(device->pose, VEC3_BACK))))
            return device;
    return NULL;
}

// The player is under the head and looks its way, and crouches by as much as it is below its highest so far.
static void follow_head(host *host, transform head) {
    vec3 gaze = quat_rotate(head.rotation, VEC3_FORWARD);
    host->standing_height = fmaxf(host->standing_height, fmaxf(head.position.y, 0.1f));
    float drop = 1 - head.position.y / host->standing_height;
    host->desktop = (limber_desktop){
        .size = sizeof host->desktop,
        .position = {head.position.x, 0, head.position.z},
        .yaw = atan2f(-gaze.x, -gaze.z),
        .pitch = atan2f(gaze.y, hypotf(gaze.x, gaze.z)),
        .crouch = fminf(fmaxf(fminf(drop, 2 * (drop - WALKING_DROP)), 0) / CROUCH_DROP, 1),
    };
}

static void use_desktop(host *host) {
    const limber_device *head = find_head(&host->input);
    if (head)
        follow_head(host, head->pose);
    host->input.device_count = 0;
    host->input.desktop = host->desktop.size ? &host->desktop : NULL;
}

const limber_input *host_prepare(host *host, limber_body *body, const limber_input *recorded, double time) {
    const host_plan *plan = &host->plan;
    limber_controls controls = plan->controls;
    limber_seat seat = plan->seat;
    controls.locomotion = is_stick_held(host->arguments, time);
    controls.seat = plan->has_seat ? &seat : NULL;
    controls.base = host->base;

    host->input = *recorded;
    host->input.travel = vec3_scale(plan->travel, controls.locomotion || !plan->has_locomotion ? 1 : 0);
    vec3 step = vec3_scale(host->input.travel, (float)(time - host->time));
    host->time = time;
    if (plan->has_travel)
        carry(host, step, &seat);
    if (plan->is_desktop)
        use_desktop(host);
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        host->input.fingers[side] = plan->has_fingers[side] ? &plan->fingers[side] : recorded->fingers[side];
    if (host->base) {
        sample_base(host);
        place_base(host, body, step);
    }
    limber_error error;
    require(limber_body_set_controls(body, &controls, &error), NULL, &error);
    return &host->input;
}
