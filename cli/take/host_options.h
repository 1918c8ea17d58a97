// The options that stand in for a game: what it would tell a body besides the tracking.
#ifndef LIMBER_CLI_TAKE_HOST_OPTIONS_H
#define LIMBER_CLI_TAKE_HOST_OPTIONS_H

#include "common/options.h"
#include "limber/controls.h"

extern const option own_hands_option, base_option, weight_option, locomotion_option, travel_option, seat_option,
    footrest_option, desktop_option, curl_option, splay_option;
#define HOST_OPTIONS                                                                                   \
    &own_hands_option, &base_option, &weight_option, &locomotion_option, &travel_option, &seat_option, \
        &footrest_option, &desktop_option, &curl_option, &splay_option

// What they ask for. Its controls point at nothing yet.
typedef struct host_plan {
    limber_controls controls;
    const char *base_path; // NULL for none.
    bool has_seat, has_locomotion, has_travel, has_fingers[2], is_desktop;
    limber_seat seat;
    limber_vec3 travel;
    limber_fingers fingers[2];
} host_plan;

// Dies on a value that is not allowed.
host_plan read_host_plan(const arguments *arguments);

// Whether a --locomotion covers this time.
bool is_stick_held(const arguments *arguments, double time);

#endif
