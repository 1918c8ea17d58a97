// What the fuzz targets share. scripts/fuzz.sh runs them.
#ifndef LIMBER_TESTS_FUZZ_H
#define LIMBER_TESTS_FUZZ_H

#include "base/scalar.h"
#include "limber/io.h"
#include "limber/limber.h"
#include "util/bytes.h"

// ---- Targets ----

// clang-format off
#define TARGETS(X) \
    X(gltf) X(bvh) X(csv) X(bsor) X(settings) X(calibration) X(state_map) X(capture) X(bones) X(packets) \
    X(body) X(calibrator) X(animator) X(character)
// clang-format on

#define DECLARE_TARGET(name) void fuzz_##name(span data);
TARGETS(DECLARE_TARGET)

// Writes the seeds that the library can make into FOLDER/TARGET, which must exist.
void write_seeds(const char *folder);

// ---- Checks ----

_Noreturn void fail(const char *file, int line, const char *what);
#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))

// Whether a call succeeded. It passes `&why`, where a failure must leave its status and a message.
extern limber_error why;
bool was_accepted(limber_status status);
#define ACCEPTS(call) (why = (limber_error){0}, was_accepted(call))
#define MUST(call) (ACCEPTS(call) ? (void)0 : fail(__FILE__, __LINE__, why.message))

bool is_finite_vector(limber_vec3 vector);

// The pose is finite, with unit rotations, and so is all that the rig makes of it.
void check_pose(const limber_rig *rig, const limber_pose *pose);
void check_body(const limber_rig *rig, const limber_body *body);
bool is_same_pose(const limber_pose *a, const limber_pose *b);
void check_saves_and_loads(const limber_calibration *calibration);

// ---- Fixtures ----

const limber_rig *mannequin(void);
buffer empty_buffer(void);
limber_stream_in stream_from(span *rest);
limber_stream_out stream_into(buffer *to);

// The mannequin's dance, which starts with three seconds of a T-pose. The input lasts until the next call.
limber_input dancer_input(int frame, int device_count);
void dancer_pose(int frame, limber_pose *pose);
const limber_calibration *dancer_calibration(void);
const limber_clip *dancer_clip(void);

// ---- Drawing values from a fuzzer's bytes, which give zeros once they run out ----

uint32_t draw(span *data, size_t size);
span draw_span(span *data, size_t size);

// Within `reach` of `usual`, or at times any float at all.
float draw_float(span *data, float usual, float reach);
limber_vec3 draw_vector(span *data, limber_vec3 usual, float reach);
limber_transform draw_transform(span *data, limber_transform usual);

// Sets one of the preferences whose names begin so, to either end of its range or between.
void draw_pref(span *data, limber_prefs *prefs, const char *prefix);

// A host that plays the dance, and strays from it as the bytes say.
enum { MOST_DEVICES = 16 };
typedef struct host {
    int frame, device_count;
    double clock_offset;
    bool is_in_world;
    limber_input input;
    limber_device devices[MOST_DEVICES];
    limber_ground ground[2];
    limber_play_space play_space;
    limber_fingers fingers;
    limber_transform joints[LIMBER_HAND_JOINT_COUNT];
    limber_desktop desktop;
} host;

host draw_host(span *data);
const limber_input *draw_input(span *data, host *host);

#define UNMOVED ((limber_transform){.rotation.w = 1})

#endif
