// The eyes, jaw and fingers: the input's fingers, else the base pose's, else as modelled.
#include "body/body.h"
#include "solve/fingers.h"

void lb_details_pose(limber_body *body, const limber_input *input) {
    body->has_details = wants_details(body, input);
    limber_pose rest;
    if (!body->controls.base)
        limber_rig_get_rest_pose(body->rig, &rest);
    const limber_pose *under = body->controls.base ? &body->base : &rest;
    memcpy(&body->pose.rotation[BODY_BONE_COUNT], &under->rotation[BODY_BONE_COUNT],
           (LIMBER_BONE_COUNT - BODY_BONE_COUNT) * sizeof(quat));
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        if (input->fingers[side])
            lb_fingers_pose(body->rest, input->fingers[side], side, &body->pose);
}
