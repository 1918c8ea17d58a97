// The protocol's messages, bundled into packets. They are built once, and each frame writes new values into them.
#include "unity.h"

#include <lo/lo.h>

enum {
    PACKET_BYTES = 1400, // With its IP and UDP headers, this fits a 1,500-byte frame even through a tunnel.
    MOST_PACKETS = 8,
    ELEMENT_HEADER_BYTES = 4,
    TRANSFORM_VALUES = 7,
};

struct limber_vmc {
    limber_allocator allocator;
    unity_avatar avatar;
    lo_address address;
    lo_bundle packets[MOST_PACKETS];
    int packet_count;
    lo_message status, time, bones[LIMBER_BONE_COUNT]; // These belong to the packets. NULL for a bone that is lacking.
};

// ---- Building ----

static bool make_room(limber_vmc *vmc, size_t bytes) {
    if (vmc->packet_count > 0 && lo_bundle_length(vmc->packets[vmc->packet_count - 1]) + bytes <= PACKET_BYTES)
        return true;
    lo_bundle packet = vmc->packet_count < MOST_PACKETS ? lo_bundle_new(LO_TT_IMMEDIATE) : NULL;
    if (packet)
        vmc->packets[vmc->packet_count++] = packet;
    return packet != NULL;
}

// `types` has an 's' for the name, and an 'i' or an 'f' for each number. NULL if there is no memory.
static lo_message add_message(limber_vmc *vmc, const char *address, const char *types, const char *name) {
    lo_message message = lo_message_new();
    bool is_whole = message != NULL;
    for (; *types && is_whole; types++) {
        if (*types == 's')
            is_whole = lo_message_add_string(message, name) == 0;
        else
            is_whole = (*types == 'i' ? lo_message_add_int32(message, 0) : lo_message_add_float(message, 0)) == 0;
    }
    if (is_whole && lo_message_get_argv(message) &&
        make_room(vmc, ELEMENT_HEADER_BYTES + lo_message_length(message, address)) &&
        lo_bundle_add_message(vmc->packets[vmc->packet_count - 1], address, message) == 0)
        return message;
    if (message)
        lo_message_free(message);
    return NULL;
}

// Every number is four bytes.
static void set_numbers(lo_message message, int first, const void *numbers, int count) {
    lo_arg **arguments = lo_message_get_argv(message);
    for (int i = 0; i < count; i++)
        memcpy((char *)arguments[first + i], (const char *)numbers + (size_t)i * sizeof(float), sizeof(float));
}

static void set_transform(lo_message message, limber_transform transform) {
    limber_vec3 p = transform.position;
    limber_quat q = transform.rotation;
    set_numbers(message, 1, (const float[TRANSFORM_VALUES]){p.x, p.y, p.z, q.x, q.y, q.z, q.w}, TRANSFORM_VALUES);
}

static bool add_messages(limber_vmc *vmc) {
    vmc->status = add_message(vmc, "/VMC/Ext/OK", "iiii", NULL);
    vmc->time = add_message(vmc, "/VMC/Ext/T", "f", NULL);
    lo_message root = add_message(vmc, "/VMC/Ext/Root/Pos", "sfffffff", "root");
    if (!vmc->status || !vmc->time || !root)
        return false;
    set_transform(root, (limber_transform){.rotation.w = 1}); // The hips carry all the motion.
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        if (limber_rig_get_bone_node(vmc->avatar.rig, bone) == LIMBER_NONE)
            continue;
        vmc->bones[bone] = add_message(vmc, "/VMC/Ext/Bone/Pos", "sfffffff", lb_unity_name(bone).text);
        if (!vmc->bones[bone])
            return false;
    }
    return true;
}

static limber_status set_up(limber_vmc *vmc, const limber_rig *rig, const limber_vmc_options *options,
                            limber_error *error) {
    TRY(lb_unity_open(&vmc->avatar, rig, options, error));
    char port[16];
    (void)snprintf(port, sizeof port, "%u", (unsigned)options->port);
    vmc->address = lo_address_new(options->host, port);
    return vmc->address && add_messages(vmc) ? LIMBER_OK : FAIL_MEMORY(error);
}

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
    limber_status status = set_up(made, rig, &chosen, error);
    if (status == LIMBER_OK)
        *vmc = made;
    else
        limber_vmc_destroy(made);
    return status;
}

void limber_vmc_destroy(limber_vmc *vmc) {
    if (!vmc)
        return;
    for (int i = 0; i < vmc->packet_count; i++)
        lo_bundle_free_recursive(vmc->packets[i]);
    if (vmc->address)
        lo_address_free(vmc->address);
    lb_unity_close(&vmc->avatar, vmc->allocator);
    release(vmc->allocator, vmc);
}

// ---- Sending ----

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
    limber_vmc_input whole = {.calibration = LIMBER_CALIBRATOR_READY, .is_tracked = 1};
    if (input)
        read_sized(&whole, sizeof whole, input);
    set_numbers(vmc->status, 0,
                (const int32_t[]){LOADED, protocol_state(whole.calibration), NORMAL_MODE, whole.is_tracked != 0}, 4);
    set_numbers(vmc->time, 0, &whole.time, 1);

    limber_transform bones[LIMBER_BONE_COUNT];
    lb_unity_pose(&vmc->avatar, pose, bones);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        if (vmc->bones[bone])
            set_transform(vmc->bones[bone], bones[bone]);

    for (int i = 0; i < vmc->packet_count; i++) {
        if (lo_send_bundle(vmc->address, vmc->packets[i]) >= 0)
            continue;
        const char *cause = lo_address_errstr(vmc->address);
        return FAIL(error, LIMBER_ERROR_IO, "cannot send to %s:%s: %s", lo_address_get_hostname(vmc->address),
                    lo_address_get_port(vmc->address), cause ? cause : "the network refused");
    }
    return LIMBER_OK;
}
