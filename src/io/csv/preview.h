// What the first rows of a CSV recording show of its hands, units, axes and floor.
#ifndef LIMBER_IO_CSV_PREVIEW_H
#define LIMBER_IO_CSV_PREVIEW_H

#include "io/csv/device_table.h"

enum { HANDEDNESS_COUNT = LIMBER_HANDEDNESS_UNREAL + 1, TIME_UNIT_COUNT = LIMBER_TIME_UNIT_TICKS + 1 };
enum { PREVIEWED_ROLES = LIMBER_ROLE_RIGHT_HAND + 1 }; // Arrays by role have nothing at 0.
enum { FRAMES_PER_SAMPLE = 6, MOST_SAMPLES = 512 };    // About ten samples a second.

// Metres, as means over the frames.
#define LEAST_REACH 0.25f // From the eyes to a hand.
#define MOST_REACH 1.2f
#define LOWEST_EYES 0.9f // Of a seated child.
#define HIGHEST_EYES 2.2f

#define LONGEST_SLOW_STEP 5 // Times that rise by no more than this may be seconds, however slow a rate that is.

// Sums over the frames, with the file read in one handedness, and in its own unit.
typedef struct reading {
    float eye_height, upright;
    vec3 hands; // From the eyes, as the head is turned: x to each hand's own side, y up and z ahead.
} reading;

// One frame's head and hands, as the file has them. A sample always has the head.
typedef struct sample {
    bool has[PREVIEWED_ROLES];
    transform poses[PREVIEWED_ROLES];
} sample;

typedef struct preview {
    uint32_t frames, rises;                      // Frames whose time is not the last one's.
    uint32_t steps[TIME_UNIT_COUNT], slow_steps; // Of those, how many suit each unit, and how many could be seconds.
    uint32_t heads, hands[2], rotations, unit_rotations;
    uint32_t holds[PREVIEWED_ROLES];
    double last_time;
    vec3 last_place[PREVIEWED_ROLES], last_move;
    float travel, swerve; // Of the head: its moves from frame to frame, and the changes in those.
    float reach, largest_angle;
    reading as[HANDEDNESS_COUNT];
    uint32_t sample_count;
    sample samples[MOST_SAMPLES];
} preview;

// ---- Gathering ----

// Calls `visit` with each held row in the table's reader. A fault in Limber's own layout only ends the pass, so that
// the frames before it are still read.
typedef limber_status row_visitor(device_table *table, void *context, limber_error *error);
limber_status lb_visit_held_rows(device_table *table, row_visitor *visit, void *context, limber_error *error);

// Fills `seen` afresh.
limber_status lb_gather_preview(device_table *table, preview *seen, limber_error *error);

// Gives the hands' roles to devices with other names, and gathers the preview with those hands.
limber_status lb_find_hands(device_table *table, preview *seen, limber_error *error);

// ---- What a person's size and pose leave of each option. DETECT if that is not exactly one value. ----

limber_time_unit lb_detect_time_unit(const preview *seen);
limber_length_unit lb_detect_length_unit(const preview *seen, limber_handedness handedness);
limber_handedness lb_detect_handedness(const preview *seen, limber_length_unit unit);

// In the file's unit, above its origin.
float lb_mean_eye_height(const preview *seen, limber_handedness handedness);

// ---- How much like a person's the motion is, in one reading of its axes ----

// Each is from -1 to 1, and above 0 for most real motion.
typedef struct axes_fit {
    float upright;                // The head's up is up.
    float aside, below;           // The hands are on their own sides of the eyes, and under them.
    float pointing;               // The hands point away from the shoulders.
    float head_lever, hand_lever; // Each moves toward where it turns, being ahead of the joint that it turns on.
    float forward_travel;         // The head travels the way that it faces.
    float downward_gaze, bowing;  // It looks down more than up, and further down as it sinks.
} axes_fit;

// Right-handed with Z up and +Y forward, as in Blender. It can be scored, but is no value of the option.
enum { HANDEDNESS_BLENDER = HANDEDNESS_COUNT };

axes_fit lb_fit_axes(const device_table *table, const preview *seen, limber_handedness handedness, bool is_w_first);

// Higher for the likelier reading.
float lb_axes_score(axes_fit fit);

// Refuses quaternions that make far better sense with w first, in this handedness or, for DETECT, in any.
limber_status lb_check_w_last(const device_table *table, const preview *seen, limber_handedness handedness,
                              limber_error *error);

// ---- Verdicts ----

// Each settles the table's options, or names those that it cannot.
limber_status lb_detect_convention(device_table *table, const preview *seen, limber_error *error);
limber_status lb_check_convention(device_table *table, const preview *seen, limber_error *error);

// Adds a note such as "The log was read in cm and s, right-handed, with the floor at 0 m."
limber_error *lb_note_the_reading(device_table *table, const char *subject);

#endif
