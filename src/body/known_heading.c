// A heading that is known rather than inferred.
#include "body/body.h"

// Moves `heading` toward that of a rotation, and returns how far.
static float heed(quat rotation, float weight, vec3 gaze, float *heading) {
    vec3 way = heading_of(rotation);
    float share = weight * ease(vec3_length(way), 0.15f, 0.7f);
    *heading += wrap_angle(angle_from(gaze, way) - *heading) * share;
    return share;
}

float lb_known_heading(const limber_body *body, const frame *frame, vec3 gaze, float *heading) {
    float share = 0;
    bool by_hips = has_rotation(&frame->devices, LIMBER_ROLE_HIPS);
    if (by_hips || is_tracked(&frame->devices, LIMBER_ROLE_CHEST)) {
        const tracker_state *tracker =
            by_hips ? &body->state.hips_rotation : &body->state.tracker[LIMBER_ROLE_CHEST - LIMBER_ROLE_HIPS];
        quat rotation = frame->room[by_hips ? LIMBER_ROLE_HIPS : LIMBER_ROLE_CHEST].rotation;
        share = heed(rotation, frame->first ? 1 : tracker->weight, gaze, heading);
    }
    return frame->pin.share > 0 ? greater(share, heed(frame->pin.hips.rotation, frame->pin.share, gaze, heading))
                                : share;
}
