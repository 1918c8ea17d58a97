// Sends OSC 1.0 messages over UDP, gathered into bundles.
#ifndef LIMBER_VMC_OSC_H
#define LIMBER_VMC_OSC_H

#include "common/adapter.h"

enum {
    OSC_PACKET_BYTES = 1400, // With its IP and UDP headers, this fits a 1,500-byte frame even through a tunnel.
    OSC_ADDRESS_BYTES = 16,  // Of a struct sockaddr_in.
};

typedef struct osc_link {
    bool is_open;
    intptr_t socket;
    _Alignas(8) char address[OSC_ADDRESS_BYTES];
    int failure; // The system's code for the first packet since the last flush that could not be sent, or 0.
    size_t size;
    char packet[OSC_PACKET_BYTES];
} osc_link;

// Even after a failure, the link is to be closed.
limber_status lb_osc_open(osc_link *link, const char *host, uint16_t port, limber_error *error);
void lb_osc_close(osc_link *link);

// `types` is a comma, then 's' if there is a `name`, then 'i' or 'f' for each of the four-byte `numbers`. A bundle that
// has no room for the message is sent first.
void lb_osc_add(osc_link *link, const char *address, const char *types, const char *name, const void *numbers);

// Sends the last bundle. Fails if that, or one since the last flush, could not be sent.
limber_status lb_osc_flush(osc_link *link, limber_error *error);

#endif
