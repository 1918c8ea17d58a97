// Small files made in code. Text and bytes from here last as long as the test, and need no freeing.
#ifndef LIMBER_TESTS_IO_SAMPLES_H
#define LIMBER_TESTS_IO_SAMPLES_H

#include "base/error.h"
#include "support/skeleton.h"
#include "util/bytes.h"

#define CSV_HEADER "time,device,px,py,pz,qx,qy,qz,qw"

// An empty buffer, and its contents as text.
buffer scratch(void);
const char *as_text(buffer *from);

const char *text_of(const char *format, ...) PRINTF_LIKE(1);

// Replaces every `from`, of which there must be one.
const char *replace(const char *text, const char *from, const char *to);

// A T-pose facing +Z, in centimetres. A frame is the hips' position and ZXY angles, then the left arm's XYZ angles.
const char *sample_bvh(const char *frames);

// The mannequin without its eyes, jaw and fingers: joint i is bone i.
skeleton small_body(void);

// `more` is empty, or further items of the root, each after a comma.
const char *sample_gltf(const skeleton *body, bool has_matrices, const char *more);

// The root's "buffers" and "bufferViews", with these bytes in a data URI and one view of them all.
const char *embedded_data(const void *bytes, size_t size);

// An item of "accessors" on that view.
const char *float_accessor(const char *type, int first_float, int count);

// The root's "extensions" for small_body. `more` is as above.
const char *vrm_1_extension(const char *more);
const char *vrm_0_extension(const char *more_bones, const char *more);

// The frame at each time has the head at (time, 1.7, 2), and the sabers at their start-up zeros.
span sample_replay(const char *player, uint32_t stated_name_length, const float *times, uint32_t count);

#endif
