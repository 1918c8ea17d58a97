// A hand's fingers go as the host gave them, so that they make the same gesture on any avatar.
#include "net/fingers.h"

#include "track/input.h"

// In OpenXR's joints. Each finger has three that matter in a row: the thumb's from its metacarpal, and the others'
// from their knuckles.
enum { WRIST_JOINT = 1, THUMB_JOINT = 2, JOINTS_PER_FINGER = 5, BENDS = 2 };

static channel from_joints(const transform *joints, int finger) {
    const transform *first = &joints[THUMB_JOINT + finger * JOINTS_PER_FINGER];
    channel made = {.rotation = QUAT_IDENTITY, .cuts = FINGER_BY_JOINTS};
    made.present = is_rotation(joints[WRIST_JOINT].rotation) && is_rotation(first[0].rotation) &&
                   is_rotation(first[1].rotation) && is_rotation(first[2].rotation);
    if (!made.present)
        return made;
    made.rotation = quat_normalize(quat_relative(joints[WRIST_JOINT].rotation, first->rotation));
    for (int i = 0; i < BENDS; i++) {
        quat joint = quat_relative(first[i].rotation, first[i + 1].rotation);
        made.value[i] = wrap_angle(-2 * arc_tangent(joint.x, joint.w));
    }
    return made;
}

void lb_fingers_to_channels(const limber_fingers *fingers, channel channels[LIMBER_FINGER_COUNT]) {
    if (!fingers)
        return;
    for (int finger = 0; finger < LIMBER_FINGER_COUNT; finger++) {
        float splay = isfinite(fingers->splay[finger]) ? fingers->splay[finger] : 0;
        channels[finger] = fingers->joints ? from_joints(fingers->joints, finger)
                                           : (channel){.rotation = QUAT_IDENTITY,
                                                       .value = {fingers->curl[finger], splay},
                                                       .present = isfinite(fingers->curl[finger]),
                                                       .cuts = FINGER_BY_CURL};
    }
}

// A finger that is not present is left with no curl and no rotations, which a body passes over.
const limber_fingers *lb_fingers_from_channels(const channel channels[LIMBER_FINGER_COUNT], hand_input *made) {
    const limber_fingers *found = NULL;
    made->fingers.size = sizeof made->fingers;
    made->joints[WRIST_JOINT] = TRANSFORM_IDENTITY;
    for (int finger = 0; finger < LIMBER_FINGER_COUNT; finger++) {
        const channel *own = &channels[finger];
        made->fingers.curl[finger] = own->present ? own->value[0] : NAN;
        made->fingers.splay[finger] = own->value[1];
        found = own->present ? &made->fingers : found;
        if (!own->present || own->cuts != FINGER_BY_JOINTS)
            continue;
        made->fingers.joints = made->joints;
        transform *first = &made->joints[THUMB_JOINT + finger * JOINTS_PER_FINGER];
        first->rotation = own->rotation;
        for (int i = 0; i < BENDS; i++)
            first[i + 1].rotation = quat_mul(first[i].rotation, quat_about(VEC3_RIGHT, -own->value[i]));
    }
    return found;
}
