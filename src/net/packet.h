// The wire format, which docs/network.md lays out. Any change needs a new LIMBER_PACKET_VERSION.
#ifndef LIMBER_NET_PACKET_H
#define LIMBER_NET_PACKET_H

#include "net/coder.h"
#include "net/snapshot.h"

// A frame is a whole snapshot, with only some of the blocks. A setup has a snapshot's time and blocks alone.
typedef struct packet {
    bool is_setup;
    snapshot snapshot;
    setup setup;
} packet;

typedef struct packet_bytes {
    uint8_t bytes[LIMBER_PACKET_CAPACITY];
    size_t count;
} packet_bytes;

// What is out of the format's range is written as the nearest that is in it.
void lb_packet_write(const packet *packet, packet_bytes *written);
limber_status lb_packet_read(const void *bytes, size_t count, packet *packet, limber_error *error);

// The last byte of a packet, from those before it.
uint8_t lb_packet_checksum(const uint8_t *bytes, size_t count);

// Whether a block would be written any differently for one snapshot than for another.
bool lb_block_differs(const snapshot *a, const snapshot *b, block block);

void lb_code_frame(coder *coder, snapshot *snapshot);
void lb_code_block(coder *coder, snapshot *snapshot, block block);

// Of a place, in eye heights.
#define PLACE_STEP (1.0f / 2048)

// The trackers' part of a set of roles.
static inline uint32_t code_trackers(coder *coder, uint32_t roles) {
    return lb_code_bits(coder, roles >> LIMBER_ROLE_HIPS, CHANNEL_ROLES_END - LIMBER_ROLE_HIPS) << LIMBER_ROLE_HIPS;
}

#endif
