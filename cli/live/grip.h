// Captures how the user holds their controllers, in two steps. A pose in which it is known how the hands lie gives the
// angles. Circling the hands then gives the wrists' positions, as the points that the controllers turn about.
#ifndef LIMBER_CLI_LIVE_GRIP_H
#define LIMBER_CLI_LIVE_GRIP_H

#include "live/pivot.h"
#include "live/user_files.h"

// Starts as zeros. The arrays are by side.
typedef struct grip_capture {
    enum { GRIP_IDLE, GRIP_POSING, GRIP_CIRCLING } step;
    double step_end;   // On the input's clock.
    quat rotations[2]; // Of each hand, in its controller's axes.
    pivot_fit wrists[2];
} grip_capture;

void grip_begin(grip_capture *capture, double time);

// Call it after each update of the solver, with the same input. A step that succeeds is applied and kept, and one that
// fails changes nothing. Either is said.
void grip_follow(grip_capture *capture, solver *solver, const limber_input *input, user_files *files);

#endif
