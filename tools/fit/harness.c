// Lets the fitting scripts read clips, and run the real body with their own constants and coefficients.
// harness.py has the twin of each struct.
#include "body/body.h"
#include "limber/limber.h"

typedef struct clip_shape {
    vec3 offset[BODY_BONE_COUNT];
    vec3 hips, eye;
    vec3 standing[SIDE_COUNT]; // Each foot's place from the head joint.
    float size, stride, frame_seconds;
} clip_shape;

typedef struct frame_trace {
    predictor_input input;
    torso_turns plain;
    vec3 origin, velocity;
    quat facing;
    float upright, head_yaw;
} frame_trace;

typedef struct run_settings {
    const tuning *tuning;
    const predictor *predictor; // NULL for the plain rules.
    float frame_seconds, shoulder_strength;
    int32_t points;
} run_settings;

static const struct {
    limber_role role;
    limber_bone bone;
} worn[] = {{LIMBER_ROLE_HEAD, LIMBER_BONE_HEAD},
            {LIMBER_ROLE_LEFT_HAND, LIMBER_BONE_LEFT_HAND},
            {LIMBER_ROLE_RIGHT_HAND, LIMBER_BONE_RIGHT_HAND},
            {LIMBER_ROLE_HIPS, LIMBER_BONE_HIPS},
            {LIMBER_ROLE_LEFT_FOOT, LIMBER_BONE_LEFT_FOOT},
            {LIMBER_ROLE_RIGHT_FOOT, LIMBER_BONE_RIGHT_FOOT}};

// Returns the clip's number of frames, or -1 with the cause in `error`.
LIMBER_API int32_t fit_open(const char *path, limber_avatar **avatar, limber_clip **clip, clip_shape *shape,
                            limber_error *error) {
    if (limber_avatar_load_file(path, NULL, avatar, error) || limber_avatar_read_clip(*avatar, 0, clip, error))
        return -1;
    const rest_body *rest = lb_rig_rest_body(limber_avatar_get_rig(*avatar));
    figure figure;
    lb_figure_make(rest, &figure);
    *shape = (clip_shape){.hips = rest->hips, .eye = rest->eye, .size = figure.size, .stride = figure.stride};
    shape->frame_seconds = (float)(limber_clip_get_key_time(*clip, 1) - limber_clip_get_key_time(*clip, 0));
    memcpy(shape->offset, rest->offset, sizeof shape->offset);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        shape->standing[side] = vec3_flat(vec3_sub(figure.side[side].stance, figure.head));
    return (int32_t)limber_clip_get_key_count(*clip);
}

// Fills the hips' position and the body bones' local rotations for each frame, and destroys the clip.
LIMBER_API void fit_take_poses(limber_clip *clip, vec3 *hips, quat (*rotations)[BODY_BONE_COUNT]) {
    for (uint32_t i = 0; i < limber_clip_get_key_count(clip); i++) {
        limber_pose pose;
        limber_clip_sample(clip, limber_clip_get_key_time(clip, i), &pose);
        hips[i] = pose.hips;
        memcpy(rotations[i], pose.rotation, sizeof rotations[i]);
    }
    limber_clip_destroy(clip);
}

static void trace_frame(const limber_body *body, const frame *frame, frame_trace *trace) {
    *trace = (frame_trace){.plain = frame->plain,
                           .origin = frame->origin,
                           .velocity = frame->motion.head[PACE_BRISK],
                           .facing = frame->facing,
                           .upright = frame->stance.upright,
                           .head_yaw = frame->head_yaw};
    lb_hints_describe(body, frame, &trace->input);
}

// Solves frames of exact poses for the first `points` of `worn`. `joints` and `traces` may each be NULL.
LIMBER_API limber_status fit_run(const limber_avatar *avatar, const run_settings *settings,
                                 const transform (*poses)[COUNT_OF(worn)], int32_t count,
                                 vec3 (*joints)[BODY_BONE_COUNT], frame_trace *traces) {
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    limber_body *body = NULL;
    limber_status status = limber_body_create(rig, NULL, &body, NULL);
    if (status != LIMBER_OK)
        return status;
    body->tuning = settings->tuning;
    body->predictor = settings->predictor;
    body->prefs.hints = settings->predictor != NULL;
    body->prefs.scale_mode = SCALE_NONE;
    body->prefs.shoulder_strength = settings->shoulder_strength;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        body->wrist_on_device[side] = (transform){VEC3_ZERO, QUAT_IDENTITY};

    body->binding.calibrated = true;
    body->binding.eye_height = body->rest->eye_height;
    body->binding.arm_span = body->rest->arm_span;
    limber_device devices[COUNT_OF(worn)];
    for (size_t d = 0; d < COUNT_OF(worn); d++) {
        devices[d] = (limber_device){.size = sizeof *devices, .role = worn[d].role};
        body->binding.mount[worn[d].role] = (mount){true, worn[d].role, "", worn[d].bone, {VEC3_ZERO, QUAT_IDENTITY}};
    }

    for (int32_t i = 0; i < count; i++) {
        for (size_t d = 0; d < COUNT_OF(worn); d++)
            devices[d].pose = poses[i][d];
        limber_input input = {.size = sizeof input,
                              .device_count = (uint32_t)settings->points,
                              .devices = devices,
                              .time = i * (double)settings->frame_seconds};
        lb_body_run(body, &input);
        if (traces)
            trace_frame(body, &body->frame, &traces[i]);
        if (!joints)
            continue;
        transform bones[BODY_BONE_COUNT];
        limber_rig_locate_bones(rig, &body->pose, bones, BODY_BONE_COUNT);
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
            joints[i][bone] = bones[bone].position;
    }
    limber_body_destroy(body);
    return LIMBER_OK;
}

// Describes one tuned constant, or returns NULL past the last.
LIMBER_API const char *fit_describe_constant(uint32_t index, float range[4]) {
#define ROW(name, points, start, least, most) {#name, {points, start, least, most}},
    static const struct {
        const char *name;
        float range[4];
    } table[] = {TUNING_TABLE(ROW)};
    if (index >= COUNT_OF(table))
        return NULL;
    memcpy(range, table[index].range, sizeof table[index].range);
    return table[index].name;
}

LIMBER_API void fit_describe_network(int32_t sizes[6]) {
    const int32_t ours[6] = {EVEN_INPUTS, ODD_INPUTS, FIRST_PAIRS, SECOND_PAIRS, EVEN_OUTPUTS, ODD_OUTPUTS};
    memcpy(sizes, ours, sizeof ours);
}
