// The protocol's messages, and which bones are sent.
#include "osc.h"
#include "unity.h"

#include <math.h>

#define RESTING_COSINE 0.999999f // Of half the angle, a sixth of a degree, within which a bone is at rest.

// The parts that a receiver may be moving by itself, from a camera, a microphone or a hand sensor.
enum { BODY, EYES, JAW, LEFT_FINGERS, RIGHT_FINGERS, PART_COUNT };

struct limber_vmc {
    limber_allocator allocator;
    unity_avatar avatar;
    osc_link link;
    unity_name names[LIMBER_BONE_COUNT];
    limber_quat rest[LIMBER_BONE_COUNT];
    bool was_driven[PART_COUNT];
};

// ---- Making ----

limber_status limber_vmc_create(const limber_rig *rig, const limber_vmc_options *options, limber_vmc **vmc,
                                limber_error *error) {
    *vmc = NULL;
    limber_vmc_options chosen;
    read_sized(&chosen, sizeof chosen, options);
    if (!rig || !chosen.host || !*chosen.host || chosen.port < 1 || chosen.port > UINT16_MAX)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a VMC sender needs a rig, a host, and a port from 1 to 65535");
    if (chosen.bones != LIMBER_VMC_BONES_RAW && chosen.bones != LIMBER_VMC_BONES_NORMALISED)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "VMC's bones must be raw or normalised");
    limber_allocator allocator = allocator_or_default(chosen.allocator);
    limber_vmc *made = allocate(allocator, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    made->allocator = allocator;
    limber_status status = lb_unity_open(&made->avatar, rig, &chosen, error);
    if (status == LIMBER_OK)
        status = lb_osc_open(&made->link, chosen.host, (uint16_t)chosen.port, error);
    if (status != LIMBER_OK) {
        limber_vmc_destroy(made);
        return status;
    }
    limber_rig_get_rest_pose(rig, made->avatar.pose);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        made->names[bone] = lb_unity_name(bone);
        made->rest[bone] = limber_pose_get_rotation(made->avatar.pose, bone);
    }
    *vmc = made;
    return LIMBER_OK;
}

void limber_vmc_destroy(limber_vmc *vmc) {
    if (!vmc)
        return;
    lb_osc_close(&vmc->link);
    lb_unity_close(&vmc->avatar, vmc->allocator);
    release(vmc->allocator, vmc);
}

// ---- Sending ----

static int part_of(limber_bone bone) {
    if (bone == LIMBER_BONE_LEFT_EYE || bone == LIMBER_BONE_RIGHT_EYE)
        return EYES;
    if (bone >= LIMBER_BONE_LEFT_THUMB_METACARPAL)
        return bone < LIMBER_BONE_RIGHT_THUMB_METACARPAL ? LEFT_FINGERS : RIGHT_FINGERS;
    return bone == LIMBER_BONE_JAW ? JAW : BODY;
}

// A part is sent while the pose moves it, and in one frame more, so that it is not left as it last was.
static void choose_parts(limber_vmc *vmc, const limber_pose *pose, const limber_vmc_input *input,
                         bool is_sent[PART_COUNT]) {
    bool is_driven[PART_COUNT] = {[BODY] = true};
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        limber_quat rotation = limber_pose_get_rotation(pose, bone);
        is_driven[part_of(bone)] |= fabsf(quat_dot(rotation, vmc->rest[bone])) < RESTING_COSINE;
    }
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        is_driven[LEFT_FINGERS + side] &= !input->has_idle_fingers[side];
    for (int part = 0; part < PART_COUNT; part++) {
        is_sent[part] = is_driven[part] || vmc->was_driven[part];
        vmc->was_driven[part] = is_driven[part];
    }
}

static void add_transform(limber_vmc *vmc, const char *address, const char *name, limber_transform transform) {
    limber_vec3 p = transform.position;
    limber_quat q = transform.rotation;
    lb_osc_add(&vmc->link, address, ",sfffffff", name, (const float[]){p.x, p.y, p.z, q.x, q.y, q.z, q.w});
}

static int32_t protocol_state(limber_calibrator_state state) {
    enum { UNCALIBRATED, WAITING, CALIBRATING, CALIBRATED };
    switch (state) {
    case LIMBER_CALIBRATOR_WAITING:
        return WAITING;
    case LIMBER_CALIBRATOR_HOLDING:
        return CALIBRATING;
    case LIMBER_CALIBRATOR_READY:
        return CALIBRATED;
    default:
        return UNCALIBRATED;
    }
}

limber_status limber_vmc_send(limber_vmc *vmc, const limber_pose *pose, const limber_vmc_input *input,
                              limber_error *error) {
    enum { LOADED = 1, NORMAL_MODE = 0 };
    if (!pose)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no pose to send");
    if (input && input->size < offsetof(limber_vmc_input, has_idle_fingers)) // Its size in release 1.0.0.
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the input's size must be sizeof(limber_vmc_input)");
    limber_vmc_input whole = {.calibration = LIMBER_CALIBRATOR_READY, .is_tracked = 1};
    if (input)
        read_sized(&whole, sizeof whole, input);
    lb_osc_add(&vmc->link, "/VMC/Ext/OK", ",iiii", NULL,
               (const int32_t[]){LOADED, protocol_state(whole.calibration), NORMAL_MODE, whole.is_tracked != 0});
    lb_osc_add(&vmc->link, "/VMC/Ext/T", ",f", NULL, &whole.time);

    limber_transform bones[LIMBER_BONE_COUNT];
    bool is_sent[PART_COUNT];
    add_transform(vmc, "/VMC/Ext/Root/Pos", "root", lb_unity_pose(&vmc->avatar, pose, whole.wrist_offset, bones));
    choose_parts(vmc, pose, &whole, is_sent);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        limber_bone posed_by = vmc->avatar.is_mirrored ? vmc->avatar.twin[bone] : bone;
        if (is_sent[part_of(posed_by)] && limber_rig_get_bone_node(vmc->avatar.rig, bone) != LIMBER_NONE)
            add_transform(vmc, "/VMC/Ext/Bone/Pos", vmc->names[bone].text, bones[bone]);
    }
    return lb_osc_flush(&vmc->link, error);
}
