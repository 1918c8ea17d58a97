// Gathers one frame's input and controls. Everything is in Godot's world space.
#include "solver.h"

void frame_clear(frame *cleared) {
    for (uint32_t i = 0; i < cleared->device_count; i++)
        release((char *)cleared->devices[i].name);
    cleared->device_count = 0;
    cleared->input = (limber_input){.size = sizeof cleared->input, .devices = cleared->devices};
    limber_controls_init(&cleared->controls, sizeof cleared->controls);
}

static frame *frame_of(void *self) {
    return &((solver *)self)->frame;
}

METHOD(begin_frame) {
    frame *own = frame_of(self);
    frame_clear(own);
    own->input.time = double_at(given, 0);
}

METHOD(set_play_space) {
    frame *own = frame_of(self);
    limber_vec3 scale;
    own->play_space.pose = transform_from_godot(given[0], &scale);
    own->play_space.scale = scale.y;
    own->input.play_space = &own->play_space;
    own->input.travel = vector_at(given, 1);
}

METHOD(get_play_space) {
    const limber_play_space *space = frame_of(self)->input.play_space;
    godot_transform made = transform_to_godot(space ? space->pose : (limber_transform){.rotation.w = 1});
    for (size_t row = 0; space && row < COUNT_OF(made.basis); row++)
        made.basis[row] = limber_vec3_scale(made.basis[row], space->scale);
    *(godot_transform *)result = made;
}

METHOD(get_travel) {
    *(limber_vec3 *)result = frame_of(self)->input.travel;
}

METHOD(add_device) {
    frame *own = frame_of(self);
    if (own->device_count == MOST_DEVICES)
        return;
    own->devices[own->device_count] = (limber_device){.size = sizeof(limber_device),
                                                      .role = int_at(given, 0),
                                                      .pose = transform_at(given, 1),
                                                      .flags = (uint32_t)int_at(given, 2),
                                                      .name = string_to_text(given[3]),
                                                      .weight = float_at(given, 4)};
    own->input.device_count = ++own->device_count;
}

METHOD(set_ground) {
    frame *own = frame_of(self);
    own->ground[side_at(given, 0)] = (limber_ground){float_at(given, 1), vector_at(given, 2)};
    own->input.ground = own->ground;
}

static limber_fingers *give_fingers(frame *own, limber_side side) {
    own->fingers[side] = (limber_fingers){.size = sizeof(limber_fingers)};
    own->input.fingers[side] = &own->fingers[side];
    return &own->fingers[side];
}

METHOD(hold_controller) {
    limber_fingers *fingers = give_fingers(frame_of(self), side_at(given, 0));
    limber_fingers_hold_controller(fingers, float_at(given, 1), float_at(given, 2));
}

METHOD(set_finger_joint) {
    frame *own = frame_of(self);
    limber_side side = side_at(given, 0);
    uint32_t joint = (uint32_t)int_at(given, 1);
    if (joint < LIMBER_HAND_JOINT_COUNT)
        own->finger_joints[side][joint] = transform_at(given, 2);
    give_fingers(own, side)->joints = own->finger_joints[side];
}

METHOD(set_desktop) {
    frame *own = frame_of(self);
    own->desktop = (limber_desktop){sizeof own->desktop, vector_at(given, 0), float_at(given, 1), float_at(given, 2),
                                    float_at(given, 3)};
    own->input.desktop = &own->desktop;
}

METHOD(set_trunk_weights) {
    limber_controls *controls = &frame_of(self)->controls;
    controls->head_weight = float_at(given, 0);
    controls->spine_weight = float_at(given, 1);
    controls->hips_weight = float_at(given, 2);
}

METHOD(set_limbs) {
    limber_controls *controls = &frame_of(self)->controls;
    limber_side side = side_at(given, 0);
    controls->arm_weight[side] = float_at(given, 1);
    controls->leg_weight[side] = float_at(given, 2);
    controls->owns_hand[side] = bool_at(given, 3);
}

METHOD(set_locomotion) {
    frame_of(self)->controls.locomotion = bool_at(given, 0);
}

METHOD(set_seat) {
    frame *own = frame_of(self);
    own->seat = (limber_seat){.size = sizeof own->seat, .hips = transform_at(given, 0)};
    own->controls.seat = &own->seat;
}

METHOD(set_seat_foot) {
    limber_seat *seat = &frame_of(self)->seat;
    seat->foot[side_at(given, 0)] = transform_at(given, 1);
    seat->has_foot[side_at(given, 0)] = 1;
}

// clang-format off
const method frame_methods[] = {
    {"begin_frame", begin_frame, TYPE(NIL), {{"time", TYPE(FLOAT)}}},
    {"set_play_space", set_play_space, TYPE(NIL), {{"space", TYPE(TRANSFORM3D)}, {"travel", TYPE(VECTOR3)}}},
    {"get_play_space", get_play_space, TYPE(TRANSFORM3D), {{0}}},
    {"get_travel", get_travel, TYPE(VECTOR3), {{0}}},
    {"add_device", add_device, TYPE(NIL),
     {{"role", TYPE(INT)}, {"pose", TYPE(TRANSFORM3D)}, {"flags", TYPE(INT)}, {"name", TYPE(STRING)},
      {"weight", TYPE(FLOAT)}}},
    {"set_ground", set_ground, TYPE(NIL), {{"side", TYPE(INT)}, {"height", TYPE(FLOAT)}, {"normal", TYPE(VECTOR3)}}},
    {"hold_controller", hold_controller, TYPE(NIL),
     {{"side", TYPE(INT)}, {"trigger", TYPE(FLOAT)}, {"squeeze", TYPE(FLOAT)}}},
    {"set_finger_joint", set_finger_joint, TYPE(NIL),
     {{"side", TYPE(INT)}, {"joint", TYPE(INT)}, {"pose", TYPE(TRANSFORM3D)}}},
    {"set_desktop", set_desktop, TYPE(NIL),
     {{"position", TYPE(VECTOR3)}, {"yaw", TYPE(FLOAT)}, {"pitch", TYPE(FLOAT)}, {"crouch", TYPE(FLOAT)}}},
    {"set_trunk_weights", set_trunk_weights, TYPE(NIL),
     {{"head", TYPE(FLOAT)}, {"spine", TYPE(FLOAT)}, {"hips", TYPE(FLOAT)}}},
    {"set_limbs", set_limbs, TYPE(NIL),
     {{"side", TYPE(INT)}, {"arm_weight", TYPE(FLOAT)}, {"leg_weight", TYPE(FLOAT)}, {"owns_hand", TYPE(BOOL)}}},
    {"set_locomotion", set_locomotion, TYPE(NIL), {{"enabled", TYPE(BOOL)}}},
    {"set_seat", set_seat, TYPE(NIL), {{"hips", TYPE(TRANSFORM3D)}}},
    {"set_seat_foot", set_seat_foot, TYPE(NIL), {{"side", TYPE(INT)}, {"ankle", TYPE(TRANSFORM3D)}}},
    {0},
};
// clang-format on
