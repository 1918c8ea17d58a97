// The steps of lb_observe, in the order in which it takes them.
#ifndef LIMBER_BODY_OBSERVE_STEPS_H
#define LIMBER_BODY_OBSERVE_STEPS_H

#include "body/observe/observe.h"

#define FASTEST_SPRINT 12.0f // An adult's metres a second.
#define RETURN_SECONDS 0.18f // The longest that a device takes to glide back.

// Follows the devices and reads the ground, in steady space.
void lb_read_input(const observe_setup *setup, const limber_input *input, float seconds, bool is_new,
                   user_memory *memory, tracking *tracking);

// The headset of a desktop player, in steady space.
transform lb_desktop_headset(const figure *figure, const limber_desktop *desktop, const space *space,
                             const last_frame *last, float seconds, fitting_memory *memory);

// `floor` is the height of the ground under the user, in steady space.
void lb_user_start(const observe_setup *setup, float floor, user_memory *memory, tracking *tracking);
void lb_user_fit(const observe_setup *setup, const observe_memory *memory, tracking *tracking);
void lb_user_learn(const observe_setup *setup, const tracking *tracking, const last_frame *last, float floor,
                   float seconds, observe_memory *memory);

// Whether they are on the host's seat, or have been found on a real one.
bool lb_user_sits(const observe_setup *setup, const user_memory *memory);

// Sets the travel, the climb, the turn, and whether the body is falling.
void lb_observe_stick(const figure *figure, const limber_input *input, const tracking *tracking, stick_memory *memory,
                      observation *seen);

// Gives each role its weight, and holds those that are lost.
void lb_weigh_joints(const observe_setup *setup, const tracking *tracking, const last_frame *last,
                     fitting_memory *memory, observation *seen);

// Lays the host's seat, walk and base pose over them.
void lb_impose_controls(const observe_setup *setup, const tracking *tracking, const last_frame *last,
                        observe_memory *memory, observation *seen);

// Advances a device's clock, and returns how much of its own pose to show in place of the held one.
static inline float advance_dropout(dropout *dropout, bool is_tracked, float seconds) {
    if (!is_tracked) {
        dropout->lost_for = (dropout->returned > 0 ? 0 : dropout->lost_for) + seconds;
        dropout->returned = 0;
    } else if (dropout->returned < 1) {
        // After a blink there is little to make up, and lag would show.
        float duration = minf(dropout->lost_for, RETURN_SECONDS);
        dropout->returned = minf(dropout->returned + (seconds + TINY) / (duration + TINY), 1);
    }
    return smoothstep(dropout->returned, 0, 1);
}

#endif
