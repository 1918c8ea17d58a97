// The real loader, Khronos's validation layer and the fake runtime, round a test.
#ifndef LIMBER_TESTS_OPENXR_FIXTURE_H
#define LIMBER_TESTS_OPENXR_FIXTURE_H

#include "limber/openxr.h"
#include "openxr/fake.h"
#include "source/rehearsal.h"

// The test's own, which `finish` destroys.
extern limber_source *source;

void prepare(void);

// Makes `source` a new headless one, and reads it with the stage at this time.
void open_source(void);
const limber_input *read_at(double time);

// Every test ends with this. It fails if the layer complained, or a handle is left.
void finish(void);

// What the layer has said since the last call.
const char *take_complaints(void);

// The head and the trackers are where the stage has them, and the hands are its grips.
void assert_shows_stage(const limber_input *input, double time);

#endif
