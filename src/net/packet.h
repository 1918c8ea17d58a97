// The wire format, which docs/network.md lays out. It is frozen: any change needs a new LIMBER_PACKET_VERSION.
#ifndef LIMBER_NET_PACKET_H
#define LIMBER_NET_PACKET_H

#include "net/coder.h"
#include "net/moment.h"

// A frame is a whole moment, with those blocks that it tells. A setup has a moment's time and blocks alone.
typedef struct packet {
    bool is_setup;
    moment moment;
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

// Whether a block would be written any differently for one moment than for another.
bool lb_block_differs(const moment *a, const moment *b, block block);

void lb_code_frame(coder *coder, moment *moment);
void lb_code_block(coder *coder, moment *moment, block block);

// Of a place, in eye heights.
#define PLACE_STEP (1.0f / 2048)

// The trackers' part of a set of roles.
static inline uint32_t code_trackers(coder *coder, uint32_t roles) {
    return lb_code_bits(coder, roles >> LIMBER_ROLE_HIPS, STRAND_ROLES_END - LIMBER_ROLE_HIPS) << LIMBER_ROLE_HIPS;
}

#endif
