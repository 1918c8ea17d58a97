// A host that was built for an earlier release. Every part of it must go on working, so add to it and change nothing.
// It asks for what was stored and for plausible poses, since a later release may solve better.
#ifndef LIMBER_TESTS_COMPAT_CLIENT_H
#define LIMBER_TESTS_COMPAT_CLIENT_H

#include <limber/limber.h>

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(claim) ((claim) ? (void)0 : give_up(#claim, __FILE__, __LINE__))
#define MUST(call) EXPECT((call) == LIMBER_OK)

extern limber_error error;
_Noreturn void give_up(const char *claim, const char *file, int line);

static inline float apart(limber_vec3 a, limber_vec3 b) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

// ---- The performer, who holds a T-pose and then sways, lowers the arms and lifts a foot ----

enum { RATE = 30, STILL_FRAMES = 3 * RATE, FRAMES = 5 * RATE, DEVICES = 6 };

// The head, both wrists, and trackers named "waist", "left" and "right" on the hips and the feet.
limber_input perform(const limber_rig *rig, int frame, limber_device devices[DEVICES]);
limber_clip *performed_clip(const limber_rig *rig);
limber_vec3 place_of(const limber_rig *rig, const limber_pose *pose, limber_bone bone);

// Whether the head, hands, hips and feet are near the performer's.
bool is_performing(const limber_rig *rig, const limber_pose *pose, int frame);

// `calibration` may be NULL.
limber_body *wrist_body(const limber_rig *rig, const limber_calibration *calibration);
limber_calibration *calibrated(const limber_rig *rig);

// ---- The parts ----

void use_tracking(const limber_rig *rig);
void use_game(const limber_rig *rig);
void open_samples(const limber_rig *rig); // From the working folder.

#endif
