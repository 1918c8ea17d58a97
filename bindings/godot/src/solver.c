// Makes and updates the body, whether from devices or from packets.
#include "solver.h"

#include "preferences.h"

#include <stdlib.h>

static void start(void *self) {
    solver *own = self;
    const limber_allocator *allocator = &godot_allocator;
    limber_body_options body = {.size = sizeof body, .allocator = allocator};
    limber_calibrator_options calibrator = {.size = sizeof calibrator, .allocator = allocator};
    limber_net_options net = {.size = sizeof net, .allocator = allocator};
    // With these arguments, only memory can fail.
    if (limber_prefs_create(allocator, &own->defaults, NULL) || limber_pose_create(allocator, &own->base_pose, NULL) ||
        limber_rig_create_mannequin(allocator, &own->rig, NULL) ||
        limber_body_create(own->rig, &body, &own->body, NULL) ||
        limber_calibrator_create(&calibrator, &own->calibrator, NULL) ||
        limber_sender_create(own->body, &net, &own->sender, NULL))
        abort();
    frame_clear(&own->frame);
}

static void finish(void *self) {
    solver *own = self;
    frame_clear(&own->frame);
    limber_receiver_destroy(own->receiver);
    limber_sender_destroy(own->sender);
    limber_calibrator_destroy(own->calibrator);
    limber_body_destroy(own->body);
    limber_rig_destroy(own->rig);
    limber_pose_destroy(own->base_pose);
    limber_prefs_destroy(own->defaults);
    release(own->locals);
    release(own->animated);
    release(own->rest);
}

METHOD(set_preferences) {
    solver *own = self;
    const preferences *resource = instance_of(object_at(given, 0), &preferences_class);
    const limber_prefs *prefs = resource ? resource->prefs : own->defaults;
    if (own->receiver)
        limber_receiver_set_prefs(own->receiver, prefs);
    limber_body_set_prefs(own->body, prefs);
    limber_calibrator_set_prefs(own->calibrator, prefs);
    limber_sender_set_prefs(own->sender, prefs);
}

static limber_status calibrate(solver *own, limber_error *error) {
    limber_status status = limber_calibrator_update(own->calibrator, &own->frame.input, error);
    limber_calibrator_report report = {.size = sizeof report};
    limber_calibrator_get_report(own->calibrator, &report);
    if (report.events & LIMBER_CALIBRATOR_EVENT_LIVE_CHANGED)
        limber_body_set_calibration(own->body, limber_calibrator_get_live(own->calibrator));
    return status;
}

METHOD(update) {
    solver *own = self;
    const limber_input *input = &own->frame.input;
    limber_error error;
    limber_status status = limber_body_set_controls(own->body, &own->frame.controls, &error);
    if (status == LIMBER_OK && !own->receiver && !input->desktop)
        status = calibrate(own, &error);
    if (status == LIMBER_OK)
        status = limber_body_update(own->body, input, &error);
    string_report(result, status, &error);
}

METHOD(update_late) {
    solver *own = self;
    limber_error error;
    string_report(result, limber_body_update_late(own->body, &own->frame.input, &error), &error);
}

// ---- Packets ----

METHOD(update_sender) {
    solver *own = self;
    (void)limber_sender_update(own->sender, &own->frame.input, NULL); // The body has accepted this input.
}

METHOD(take_packet) {
    uint8_t bytes[LIMBER_PACKET_CAPACITY];
    size_t count = 0;
    if (limber_sender_take_packet(((solver *)self)->sender, bytes, sizeof bytes, &count, NULL) == LIMBER_OK)
        bytes_append(result, bytes, count);
}

METHOD(introduce) {
    limber_sender_introduce(((solver *)self)->sender);
}

METHOD(become_receiver) {
    solver *own = self;
    limber_net_options options = {.size = sizeof options, .allocator = &godot_allocator};
    if (!own->receiver && limber_receiver_create(own->body, &options, &own->receiver, NULL))
        abort();
}

METHOD(give_packet) {
    solver *own = self;
    size_t count = 0;
    const uint8_t *bytes = bytes_read(given[0], &count);
    limber_error error;
    if (own->receiver)
        string_report(result, limber_receiver_give_packet(own->receiver, bytes, count, double_at(given, 1), &error),
                      &error);
}

// Makes the receiver's input the frame's.
METHOD(read_receiver) {
    solver *own = self;
    const limber_input *input = NULL;
    if (own->receiver && limber_receiver_read(own->receiver, own->frame.input.time, &input, NULL) == LIMBER_OK)
        own->frame.input = *input;
}

METHOD(has_received) {
    solver *own = self;
    limber_receiver_report report = {.size = sizeof report};
    if (own->receiver)
        limber_receiver_get_report(own->receiver, &report);
    *(GDExtensionBool *)result = report.state != LIMBER_RECEIVER_WAITING;
}

static const method methods[] = {
    {"set_preferences", set_preferences, TYPE(NIL), {{"preferences", TYPE(OBJECT)}}},
    {"update", update, TYPE(STRING), {{0}}},
    {"update_late", update_late, TYPE(STRING), {{0}}},
    {"update_sender", update_sender, TYPE(NIL), {{0}}},
    {"take_packet", take_packet, TYPE(PACKED_BYTE_ARRAY), {{0}}},
    {"introduce", introduce, TYPE(NIL), {{0}}},
    {"become_receiver", become_receiver, TYPE(NIL), {{0}}},
    {"give_packet", give_packet, TYPE(STRING), {{"packet", TYPE(PACKED_BYTE_ARRAY)}, {"time", TYPE(FLOAT)}}},
    {"read_receiver", read_receiver, TYPE(NIL), {{0}}},
    {"has_received", has_received, TYPE(BOOL), {{0}}},
    {0},
};

static const method *const lists[] = {methods,        skeleton_methods,    frame_methods,
                                      report_methods, calibration_methods, NULL};

const class_table solver_class = {"LimberSolver", "RefCounted", sizeof(solver), start, finish, lists};
