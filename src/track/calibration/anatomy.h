// The user's body as a calibration record describes it, with an average body's proportions for what is not measured.
#ifndef LIMBER_TRACK_CALIBRATION_ANATOMY_H
#define LIMBER_TRACK_CALIBRATION_ANATOMY_H

#include "track/calibration/record.h"

#define EYE_HEIGHT_PER_HEIGHT 0.936f
#define SEATED_SHARE 0.74f // Seated eye height divided by standing eye height.

// In eye heights.
#define AVERAGE_ARM 0.335f      // From the shoulder to the wrist.
#define AVERAGE_SHOULDER 0.112f // From the body's midline to the shoulder.

// Where the eyes would be if the head were level. `size` is the eye height.
vec3 lb_level_eyes(transform head, float size);

// Fills the joints with an average body's, from the record's eye height, head and wrists.
void lb_anatomy_fill_average(limber_calibration *record);

// Makes up a calibration pose for a record that has none: an average body of the record's size, in a T-pose.
void lb_anatomy_make_t_pose(limber_calibration *record);

// The position of the joint that a tracker's role names, and the canonical rotation of the bone that carries the
// tracker. Both are in calibration space.
transform lb_anatomy_bone(const limber_calibration *record, const recorded_tracker *tracker);

// The pose that a tracker of `from` would have in the calibration pose of `to`, with the same mount on its bone.
transform lb_anatomy_transfer_mount(const limber_calibration *from, const recorded_tracker *tracker,
                                    const limber_calibration *to);

// The wrist-to-wrist span, from the record's wrists, corrected for arms that were not horizontal.
limber_measure lb_anatomy_arm_span(const limber_calibration *record);

// How well a coordinate is known, from its standard deviation in metres: 0 at 2 cm or more, and 1 at 1.2 cm or less.
static inline float certainty(float sigma) {
    return smoothstep(sigma, 0.02f, 0.012f);
}

#define MEASURED_CERTAINTY 0.5f // Above this certainty, a length counts as measured and not estimated.

// Sets `sag` to the metres by which the hips were below their standing height in the calibration pose, because of bent
// knees or spread feet. Returns the certainty of that, from 0 to 1.
float lb_anatomy_sag(const limber_calibration *record, float *sag);

#endif
