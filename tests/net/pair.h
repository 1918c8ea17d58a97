// A local body and a remote one, joined by a seeded bad link, and how far apart they have been.
#ifndef LIMBER_TESTS_NET_PAIR_H
#define LIMBER_TESTS_NET_PAIR_H

#include "calibration/user.h"
#include "limber/net.h"

enum { MOST_IN_FLIGHT = 128, REMEMBERED_FRAMES = 256 };

typedef struct link {
    float loss, repeats;   // Shares of the packets.
    float burst;           // How many are lost in a row, on average. 0 loses each by itself.
    float latency, jitter; // Seconds. Each packet takes the latency, give or take up to the jitter.
    double offset, drift;  // The receiver's clock reads offset + (1 + drift) times the true time.
} link;

#define GOOD_LINK ((link){.latency = 0.03f, .offset = 5000})
#define BAD_LINK \
    ((link){.loss = 0.1f, .repeats = 0.02f, .latency = 0.1f, .jitter = 0.05f, .offset = 5000, .drift = 2e-4})

typedef struct parcel {
    uint8_t bytes[LIMBER_PACKET_CAPACITY];
    size_t count;
    double due;
} parcel;

// A body as a host would draw it: in the world, at the user's scale.
typedef struct picture {
    double time;
    vec3 joint[BODY_BONE_COUNT];
    bool planted[SIDE_COUNT];
} picture;

// Sums over the frames that were shown, against the sender's body at the moment that each showed.
typedef struct tally {
    double frames, error, foot_error, worst, delay;
    double pops, worst_pop;  // Jolts of the remote body that the sender's did not have.
    double jolts, own_jolts; // Frames with any jolt, of the remote body and of the sender's.
    double feet_differ;      // Feet that were planted in one body alone.
    double landings, own_landings;
    double skate, own_skate;     // How far planted feet moved.
    double untruth, own_untruth; // From the performer, for a test that knows them.
    double guessing;
    double bytes, seconds;
    size_t longest_frame, longest_setup;
} tally;

typedef struct pair {
    const limber_rig *rig, *remote_rig;
    limber_prefs *prefs;
    limber_body *local, *remote;
    limber_sender *sender;
    limber_receiver *receiver;
    limber_receiver_report report;

    link link;
    double remote_rate, remote_due; // A rate of 0 updates the remote body whenever the local one is.
    bool is_batched;                // The remote body is updated in a batch.
    dice dice;
    bool is_losing; // The last packet was lost.
    double now;     // The true time, which runs on whatever the sender's clock does.
    parcel in_flight[MOST_IN_FLIGHT];
    int in_flight_count;
    parcel last[2]; // The last frame that was sent, and the last setup.

    picture sent[REMEMBERED_FRAMES]; // A ring.
    int sent_count;
    picture shown[3], truth[3]; // The latest first.
    int shown_count;
    double error; // Of the last frame: the mean over the joints, but for those of untracked legs.
    tally tally;
} pair;

// Hands give wrist poses.
pair *pair_open(const limber_rig *rig, link link, uint64_t seed);
void pair_close(pair *pair);
void pair_set(pair *pair, const char *name, const char *value);

// Replaces the remote body and its receiver with new ones, which have heard nothing.
void pair_rejoin(pair *pair, const limber_rig *rig);

// Straps trackers on the user, and calibrates the local body in a T-pose.
void pair_calibrate(pair *pair, user *user, uint32_t roles);

// One frame of the local body, and those of the remote one that are due by then.
void pair_play(pair *pair, const limber_input *input);

// Starts the tally again.
void pair_clear(pair *pair);

picture picture_of(const limber_body *body, const limber_rig *rig);
void tally_add(tally *total, const tally *part);

static inline double mean_error(const tally *tally) {
    return tally->error / tally->frames;
}

#endif
