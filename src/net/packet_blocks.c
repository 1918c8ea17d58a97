// The parts of a packet that change seldom.
#include "net/packet.h"

#define WORLD_STEP (1.0f / 2048) // Metres.
#define TRAVEL_STEP (1.0f / 256) // Eye heights a second.
#define LEAST_BEND (-0.25f * PI)
#define MOST_BEND (0.75f * PI)

static vec3 code_vector(coder *coder, vec3 vector, float step) {
    vector.x = lb_code_number(coder, vector.x, step);
    vector.y = lb_code_number(coder, vector.y, step);
    vector.z = lb_code_number(coder, vector.z, step);
    return vector;
}

// Its rotation is finer than a joint's, since the player may be metres from its origin.
static void code_space(coder *coder, channel *space) {
    space->present = true;
    space->cuts = (uint8_t)lb_code_bits(coder, space->cuts, 2);
    space->place = code_vector(coder, space->place, WORLD_STEP);
    bool is_tilted = lb_code_flag(coder, fabsf(space->rotation.x) + fabsf(space->rotation.z) > 1e-5f);
    space->rotation = is_tilted ? lb_code_rotation(coder, space->rotation, 16)
                                : quat_about(VEC3_UP, lb_code_angle(coder, yaw_of(space->rotation), 16));
    float *scale = &space->value[SPACE_SCALE];
    *scale = lb_code_float(coder, space_scale(space));
    coder_require(coder, *scale >= LEAST_SCALE && *scale <= MOST_SCALE, "the play space's scale is out of range");
}

static void code_ground(coder *coder, snapshot *snapshot) {
    snapshot->has_ground = lb_code_flag(coder, snapshot->has_ground);
    for (limber_side side = 0; side < SIDE_COUNT && snapshot->has_ground; side++) {
        limber_ground *ground = &snapshot->ground[side].ground;
        ground->height = lb_code_number(coder, ground->height, PLACE_STEP);
        float x = (float)lb_code_clamped(coder, lb_round(127 * ground->normal.x), 8) / 127;
        float z = (float)lb_code_clamped(coder, lb_round(127 * ground->normal.z), 8) / 127;
        coder_require(coder, square(x) + square(z) < 1, "the ground is a wall");
        ground->normal = (vec3){x, root(1 - square(x) - square(z)), z};
    }
}

static void code_finger(coder *coder, channel *finger) {
    float *value = finger->value;
    if (finger->cuts == FINGER_BY_CURL) {
        value[0] = lb_code_between(coder, value[0], 0, 1, 6);
        value[1] = (float)lb_code_clamped(coder, lb_round(7 * value[1]), 4) / 7;
        return;
    }
    finger->rotation = lb_code_rotation(coder, finger->rotation, 6);
    value[0] = lb_code_between(coder, value[0], LEAST_BEND, MOST_BEND, 6);
    value[1] = lb_code_between(coder, value[1], LEAST_BEND, MOST_BEND, 6);
}

static void code_fingers(coder *coder, channel fingers[LIMBER_FINGER_COUNT]) {
    uint32_t present = 0;
    for (int i = 0; i < LIMBER_FINGER_COUNT; i++)
        present |= (uint32_t)fingers[i].present << i;
    if (!lb_code_flag(coder, present != 0))
        return;
    present = lb_code_bits(coder, present, LIMBER_FINGER_COUNT);
    uint8_t kind = lb_code_flag(coder, fingers[0].cuts == FINGER_BY_JOINTS) ? FINGER_BY_JOINTS : FINGER_BY_CURL;
    for (int i = 0; i < LIMBER_FINGER_COUNT; i++) {
        fingers[i].cuts = kind;
        fingers[i].present = (present >> i & 1U) != 0;
        if (fingers[i].present)
            code_finger(coder, &fingers[i]);
    }
}

static void code_travel(coder *coder, channel *travel) {
    travel->present = true;
    travel->place.x = lb_code_number(coder, travel->place.x, TRAVEL_STEP);
    if (coder->version > 1)
        travel->place.y = lb_code_number(coder, travel->place.y, TRAVEL_STEP);
    travel->place.z = lb_code_number(coder, travel->place.z, TRAVEL_STEP);
}

void lb_code_block(coder *coder, snapshot *snapshot, block block) {
    channel *channels = snapshot->channel;
    switch (block) {
    case BLOCK_POSITION:
        channels[LIMBER_ROLE_HEAD].place = code_vector(coder, channels[LIMBER_ROLE_HEAD].place, PLACE_STEP);
        break;
    case BLOCK_SPACE:
        code_space(coder, &channels[CHANNEL_SPACE]);
        break;
    case BLOCK_TRAVEL:
        code_travel(coder, &channels[CHANNEL_TRAVEL]);
        break;
    case BLOCK_GROUND:
        code_ground(coder, snapshot);
        break;
    default:
        code_fingers(coder, &channels[first_finger((limber_side)block - BLOCK_FINGERS)]);
    }
}
