// What a record says of the user's body, and what an average body suggests where it says nothing.
#ifndef LIMBER_TRACK_CALIBRATION_ANATOMY_H
#define LIMBER_TRACK_CALIBRATION_ANATOMY_H

#include "track/calibration/record.h"

#define EYE_HEIGHT_PER_HEIGHT 0.936f
#define SEATED_SHARE 0.74f // Of the standing eye height.

// In eye heights.
#define AVERAGE_ARM 0.335f      // From the shoulder to the wrist.
#define AVERAGE_SHOULDER 0.112f // From the middle.

// Where the eyes would be if the head were level. `size` is the eye height.
vec3 lb_level_eyes(transform head, float size);

// Fills the joints with an average body's, from the record's eye height, head and wrists.
void lb_anatomy_guess(limber_calibration *record);

// Gives a record that has no pose the stance of an average body of its size, in a T-pose.
void lb_anatomy_make_stance(limber_calibration *record);

// In the stance: the joint that a tracker's role names, and the canonical rotation of the bone that carries it.
transform lb_anatomy_bone(const limber_calibration *record, const recorded_tracker *tracker);

// Where a tracker of one record would be in another's stance, if it were strapped on alike.
transform lb_anatomy_restate(const limber_calibration *from, const recorded_tracker *tracker,
                             const limber_calibration *to);

// From the wrists of a pose, as if the arms had been level.
limber_measure lb_anatomy_arm_span(const limber_calibration *record);

// How far movement has shown something whose standard deviation is `spread`, from 0 to 1.
static inline float certainty(float spread) {
    return smoothstep(spread, 0.02f, 0.012f);
}

// How much higher the user's hips are when they stand straight than they were in the pose. Returns its certainty.
float lb_anatomy_sag(const limber_calibration *record, float *sag);

#endif
