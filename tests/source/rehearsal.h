// What the tests of every source share: a recording to play, and a body and a calibrator to play it to.
#ifndef LIMBER_TESTS_SOURCE_REHEARSAL_H
#define LIMBER_TESTS_SOURCE_REHEARSAL_H

#include "source/stage.h"
#include "support/check.h"

#include <string.h>

enum { RATE = 60, POSING_FRAMES = 3 * RATE, DANCE_FRAMES = 8 * RATE };

#define assert_refused(call, part)                                                              \
    do {                                                                                        \
        limber_error error = {0};                                                               \
        cr_assert_gt(call, LIMBER_END);                                                         \
        cr_assert(strstr(error.message, part), "\"%s\" is not in \"%s\"", part, error.message); \
    } while (0)

#define assert_at(pose, truth)                                                  \
    do {                                                                        \
        assert_below(distance((pose).position, (truth).position), 0.05 * MM);   \
        assert_below(degrees_between((pose).rotation, (truth).rotation), 0.01); \
    } while (0)

// The mannequin with trackers on its hips and feet: a T-pose for POSING_FRAMES, and then a dance.
void write_dance_csv(const char *path, int frames);
void load_dance(stage *stage);

// The first device with this role or name. Fails the test if there is none.
limber_device device_with(const limber_input *input, limber_role role);
limber_device device_named(const limber_input *input, const char *name);
int count_with(const limber_input *input, limber_role role);

limber_source_report report_of(const limber_source *source);

// NULL if no note holds this.
const char *note_with(const limber_source *source, const char *part);

typedef struct wearer {
    limber_rig *rig;
    limber_body *body;
    limber_calibrator *calibrator;
    int poses_taken;
} wearer;

wearer wearer_create(void);
void wearer_destroy(wearer *wearer);
void wearer_update(wearer *wearer, const limber_input *input);
limber_transform wearer_bone(const wearer *wearer, limber_bone bone);
limber_role_report wearer_role(const wearer *wearer, limber_role role);
limber_tracker_info wearer_tracker(const wearer *wearer, const char *name);

// 2 m and 90 degrees.
#define RECENTRE ((transform){{1.2f, 0, -1.6f}, {0, 0.70710678f, 0, 0.70710678f}})
enum { RECENTRE_FRAME = 5 * RATE };

// Gives the dance's frames in turn from a new source, which is in the space RECENTRE from RECENTRE_FRAME on if asked.
typedef const limber_input *dance_reader(int frame, bool is_recentred);

// Plays it both ways, with and without trackers. The bodies must be the same but for the change of space: every joint
// within 1 mm, the same steps, the same devices followed, and one calibration.
void check_recentring(dance_reader *read);

// An allocator that refuses its nth block, and counts those that are out.
typedef struct meter {
    int made, live, refuse_at;
} meter;

limber_allocator allocator_on(meter *meter);

#endif
