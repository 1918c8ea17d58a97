// Remote players. A sender turns what drives a body into small packets, and a receiver drives another body with them.
// The host carries the packets, by any means: they may be lost, repeated, late or out of order. docs/network.md has
// the wire format.
#ifndef LIMBER_NET_H
#define LIMBER_NET_H

#include "limber/body.h"

enum {
    LIMBER_PACKET_VERSION = 2,    // What this library sends. It also takes every earlier version.
    LIMBER_PACKET_CAPACITY = 512, // No packet of any version has more bytes.
};

// Wherever these are taken, NULL means the defaults.
typedef struct limber_net_options {
    uint32_t size;
    const limber_prefs *prefs; // NULL for the defaults. Only those that begin "net." count.
    const limber_allocator *allocator;
} limber_net_options;

LIMBER_API void limber_net_options_init(limber_net_options *options, size_t size);

// ---- The sender ----

// One for each local body. Its packets serve any number of receivers. Use each from one thread at a time.
typedef struct limber_sender limber_sender;

// The body must outlive the sender, which only reads it.
LIMBER_API limber_status limber_sender_create(const limber_body *body, const limber_net_options *options,
                                              limber_sender **sender, limber_error *error);
LIMBER_API void limber_sender_destroy(limber_sender *sender);
LIMBER_API void limber_sender_set_prefs(limber_sender *sender, const limber_prefs *prefs);

// Call it after each update of the body, with the same input. Packets that were not taken by then are dropped.
// Fails, changing nothing, only for an input that the body refuses too.
LIMBER_API limber_status limber_sender_update(limber_sender *sender, const limber_input *input, limber_error *error);

// Takes the next packet that is due, and sets `count` to its length. Returns LIMBER_END when there is none, as after
// most updates. One that does not fit is an error, and is kept.
LIMBER_API limber_status limber_sender_take_packet(limber_sender *sender, void *bytes, size_t capacity, size_t *count,
                                                   limber_error *error);

// Sends the measurements and settings with the next frames, so that one who has just joined need not wait for them.
LIMBER_API void limber_sender_introduce(limber_sender *sender);

// ---- The receiver ----

// One for each remote player. Use each from one thread at a time.
typedef struct limber_receiver limber_receiver;

typedef int32_t limber_receiver_state;
enum {
    LIMBER_RECEIVER_WAITING = 0,  // For the first packets. The pose is not yet the player's, so hide the avatar.
    LIMBER_RECEIVER_PLAYING = 1,  // Between two frames.
    LIMBER_RECEIVER_GUESSING = 2, // Past the newest frame: the motion carries on, and slows.
    LIMBER_RECEIVER_STALLED = 3,  // Half a second or more past it: the body holds still.
};

typedef struct limber_receiver_report {
    uint32_t size;
    limber_receiver_state state;
    double sender_time; // The moment that the body shows, on the clock of the sender's inputs.
    float delay;        // Seconds from when a typical frame arrives to when it is shown.
    float silence;      // Seconds since the last packet that was not refused.

    // Counts since creation: packets that were used, repeats, those that came too late or too soon, and the malformed.
    uint32_t used, repeated, untimely, refused;
} limber_receiver_report;

// The body must outlive the receiver, and its avatar need not be the sender's. It takes the sender's size, `owns_hand`
// and `locomotion`, and the sender's values for the preferences that the host has left at their defaults.
// "body.detail" and "body.hints" are always the host's. To use the body for a local player afterwards, call
// limber_body_set_calibration.
LIMBER_API limber_status limber_receiver_create(limber_body *body, const limber_net_options *options,
                                                limber_receiver **receiver, limber_error *error);
LIMBER_API void limber_receiver_destroy(limber_receiver *receiver);
LIMBER_API void limber_receiver_set_prefs(limber_receiver *receiver, const limber_prefs *prefs);

// Copies a packet that arrived at `time`, in seconds on any steady clock of the receiver's. One that is malformed or
// of a newer version is refused, and changes nothing but the report's count of such packets.
LIMBER_API limber_status limber_receiver_give_packet(limber_receiver *receiver, const void *bytes, size_t count,
                                                     double time, limber_error *error);

// Gives the body's input for this frame, to pass to limber_body_update or a batch. `time` is on that same clock, and
// must be finite. The input belongs to the receiver, and its address never changes. A host that can probe its own
// world may pass a copy with another `ground`.
LIMBER_API limber_status limber_receiver_read(limber_receiver *receiver, double time, const limber_input **input,
                                              limber_error *error);

// Does that, and updates the body.
LIMBER_API limber_status limber_receiver_update(limber_receiver *receiver, double time, limber_error *error);

LIMBER_API void limber_receiver_get_report(const limber_receiver *receiver, limber_receiver_report *report);

#endif
