// Between a moment and a body. These alone know the body's state.
#ifndef LIMBER_NET_INSIDE_H
#define LIMBER_NET_INSIDE_H

#include "body/body.h"
#include "net/moment.h"

// What the last update worked from, and decided. The moment's time, cuts and blocks are left at zero.
void lb_observe_moment(const limber_body *body, const limber_input *input, moment *moment);
void lb_observe_setup(const limber_body *body, setup *setup);

// Updates a body to show a moment, `time` being the sender's. `was` is the head's strand as it was last shown.
void lb_drive(limber_body *body, const setup *setup, const moment *moment, const strand *was, double time);

// One hand's fingers, with room for what they point at.
typedef struct hand {
    limber_fingers fingers;
    transform joints[LIMBER_HAND_JOINT_COUNT];
} hand;

// Between a hand's input, which may be NULL, and its strands.
void lb_fingers_to_strands(const limber_fingers *fingers, strand strands[LIMBER_FINGER_COUNT]);
const limber_fingers *lb_fingers_from_strands(const strand strands[LIMBER_FINGER_COUNT], hand *made);

// The eye point as it was last shown, in steady space at the avatar's scale. Also while the headset is lost.
static inline transform shown_eyes(const limber_body *body, tracking_fit fit) {
    transform headset = body->state.observe.user.headset;
    headset.position = vec3_add_scaled((vec3){0, fit.lift, 0}, headset.position, fit.scale);
    return headset;
}

#endif
