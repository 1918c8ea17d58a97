// The inside of a pose source, and what its kinds share.
#ifndef LIMBER_SOURCE_SOURCE_H
#define LIMBER_SOURCE_SOURCE_H

#include "io/recording.h"
#include "limber/source.h"
#include "source/origin.h"
#include "track/devices.h"
#include "track/hand_blend.h"

enum { MOST_NOTES = 32, NOTE_SIZE = 256 };

typedef struct pushed_fingers {
    bool are_given;
    limber_fingers fingers;
    transform joints[LIMBER_HAND_JOINT_COUNT];
} pushed_fingers;

typedef struct hand_history {
    limber_hand_pose pushed_kind; // What the newest pose was converted from.
    bool has_trail;
    wrist_trail trail; // In the space of the poses that are being pushed.
    double time;       // Of the trail's last sample.
    hand_blend blend;
} hand_history;

struct limber_source {
    limber_allocator allocator;
    limber_reader reader;
    preferences prefs;
    limber_source_report report;
    origin origin;

    // There are two frames, so that pushing leaves alone the one that the host holds.
    recorded_frame gathered, given;
    pushed_fingers fingers[SIDE_COUNT];
    bool has_new_hand[SIDE_COUNT];
    double hand_time[SIDE_COUNT];
    hand_history hands[SIDE_COUNT];
    limber_play_space play_space;

    uint32_t note_count;
    char notes[MOST_NOTES][NOTE_SIZE];

    _Alignas(8) char reader_state[];
};

// Makes a source whose reader's context is `state_size` zeroed bytes within it.
limber_status lb_source_create(limber_reader reader, size_t state_size, const limber_source_options *options,
                               limber_source **made, limber_error *error);

// Pushes one device of an input, with its fingers if it is a hand. `from` is the source that gave the input, or NULL.
limber_status lb_source_push_from(limber_source *into, const limber_device *device, const limber_input *input,
                                  const limber_source *from, limber_error *error);

// The first tracked device with this role, in an input that a source made, or NULL.
const limber_device *lb_find_tracked(const limber_input *input, limber_role role);

#endif
