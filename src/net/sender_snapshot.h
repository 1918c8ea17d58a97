// What a sender reads of its body.
#ifndef LIMBER_NET_SENDER_SNAPSHOT_H
#define LIMBER_NET_SENDER_SNAPSHOT_H

#include "body/body.h"
#include "net/snapshot.h"

// What the last update worked from. The snapshot's time, cuts and blocks are left at zero, and its play
// space is the host's own, with the world's metres in one of the user's.
void lb_snapshot_take(const limber_body *body, const limber_input *input, snapshot *snapshot);
void lb_setup_take(const limber_body *body, setup *setup);

#endif
