// A host's controls in a capture, with the base pose and the seat that they point at.
#include "io/capture/contents.h"

#include "base/error.h"

enum { CONTROLS_BASE = 8, CONTROLS_SEAT = 9 };
static const field_row controls_fields[] = {
    ROW(1, FIELD_WORDS, limber_controls, owns_hand),    ROW(2, FIELD_WORDS, limber_controls, head_weight),
    ROW(3, FIELD_WORDS, limber_controls, spine_weight), ROW(4, FIELD_WORDS, limber_controls, hips_weight),
    ROW(5, FIELD_WORDS, limber_controls, arm_weight),   ROW(6, FIELD_WORDS, limber_controls, leg_weight),
    ROW(7, FIELD_WORDS, limber_controls, locomotion),   {0},
};

static const field_row base_fields[] = {
    ROW(1, FIELD_WORDS, limber_pose, hips),
    ROW(2, FIELD_WORDS, limber_pose, rotation),
    {0},
};

static const field_row seat_fields[] = {
    ROW(1, FIELD_WORDS, limber_seat, hips),
    ROW(2, FIELD_WORDS, limber_seat, foot),
    ROW(3, FIELD_WORDS, limber_seat, has_foot),
    {0},
};

void lb_capture_put_controls(buffer *to, const limber_controls *controls) {
    lb_fields_put(to, controls_fields, controls);
    if (controls->base)
        lb_field_put_group(to, CONTROLS_BASE, base_fields, controls->base);
    if (controls->seat)
        lb_field_put_group(to, CONTROLS_SEAT, seat_fields, controls->seat);
}

limber_status lb_capture_get_controls(span fields, held_controls *held, limber_error *error) {
    limber_controls *controls = &held->controls;
    limber_controls_init(controls, sizeof *controls);
    lb_pose_clear(&held->base);
    held->seat = (limber_seat){.size = sizeof held->seat};
    span base, seat;
    controls->base = lb_field_find(fields, CONTROLS_BASE, &base) ? &held->base : NULL;
    controls->seat = lb_field_find(fields, CONTROLS_SEAT, &seat) ? &held->seat : NULL;
    bool is_valid = lb_fields_get(fields, controls_fields, controls) && lb_fields_get(base, base_fields, &held->base) &&
                    lb_fields_get(seat, seat_fields, &held->seat);
    return is_valid ? LIMBER_OK : REFUSE_FIELDS(error, "the controls");
}
