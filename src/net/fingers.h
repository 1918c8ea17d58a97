// Between a hand's input and its channels.
#ifndef LIMBER_NET_FINGERS_H
#define LIMBER_NET_FINGERS_H

#include "net/snapshot.h"

// One hand's fingers, with room for what they point at.
typedef struct hand_input {
    limber_fingers fingers;
    transform joints[LIMBER_HAND_JOINT_COUNT];
} hand_input;

// Either `fingers` or the result may be NULL, for a hand that has none.
void lb_fingers_to_channels(const limber_fingers *fingers, channel channels[LIMBER_FINGER_COUNT]);
const limber_fingers *lb_fingers_from_channels(const channel channels[LIMBER_FINGER_COUNT], hand_input *made);

#endif
