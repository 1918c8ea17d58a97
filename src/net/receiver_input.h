// From a snapshot to a body's input.
#ifndef LIMBER_NET_RECEIVER_INPUT_H
#define LIMBER_NET_RECEIVER_INPUT_H

#include "body/remote.h"
#include "net/fingers.h"

// An input, with all that it points at. Zeroed at first.
typedef struct receiver_input {
    limber_input input;
    limber_device devices[CHANNEL_ROLES_END];
    limber_ground ground[SIDE_COUNT];
    ground_sample nearest[SIDE_COUNT]; // Of those that the sender has lately given, to each of this body's feet.
    limber_play_space space;
    limber_desktop desktop;
    hand_input hands[SIDE_COUNT];
} receiver_input;

// `time` is the sender's. `worn` has a bit for each of its trackers.
void lb_receiver_input_fill(receiver_input *made, const snapshot *snapshot, double time, uint32_t worn,
                            const remote_view *view);

#endif
