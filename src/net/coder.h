// Numbers as bits, least significant first. Each function reads or writes as the coder does, so that one description
// of a packet serves both ways. A value that is written is left as it will be read.
#ifndef LIMBER_NET_CODER_H
#define LIMBER_NET_CODER_H

#include "base/quat.h"
#include "limber/net.h"

typedef struct coder {
    uint8_t bytes[LIMBER_PACKET_CAPACITY]; // Zero at first, to write.
    size_t at, end;                        // In bits.
    bool reading;
    int version;       // Of the packet. Only the newest is written.
    const char *fault; // The first thing that was wrong, or NULL.
} coder;

static inline void coder_require(coder *coder, bool holds, const char *fault) {
    if (!holds && !coder->fault)
        coder->fault = fault;
}

static inline size_t coder_length(const coder *coder) {
    return (coder->at + 7) / 8;
}

// The nearest whole number, within 2^30 of zero. NaN gives the least.
int32_t lb_round(float value);

// These take the value to write, and return the one that is coded. `count` is at most 32.
uint32_t lb_code_bits(coder *coder, uint32_t value, unsigned count);
bool lb_code_flag(coder *coder, bool value);

// Two's complement, keeping the low bits of a value that does not fit.
int32_t lb_code_wrapped(coder *coder, int32_t value, unsigned count);

// Likewise, taking the nearest value that does.
int32_t lb_code_clamped(coder *coder, int32_t value, unsigned count);

// A multiple of `step`, in as many bits as it needs, after five for their count.
float lb_code_number(coder *coder, float value, float step);

// From `low` to `high` in even steps, with both ends exact.
float lb_code_between(coder *coder, float value, float low, float high, unsigned count);
float lb_code_angle(coder *coder, float angle, unsigned count);

// IEEE 754's single format.
float lb_code_float(coder *coder, float value);

// Which component is largest, in two bits, and then the others over it, in `count` each.
quat lb_code_rotation(coder *coder, quat rotation, unsigned count);

#endif
