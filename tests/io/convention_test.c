// Files with a row for each device, in other conventions and with other names for the hands. Each reads as the motion
// that it was written from, or is refused with what settles it.
#include "io/frames.h"

#include "limber/source.h"

#include <stdio.h>

enum { FRAMES = 180, RATE = 60, DEVICES = 3 };

typedef transform motion(int frame, int device);

static transform on_lever(vec3 joint, quat rotation, float length) {
    return (transform){vec3_add(joint, quat_rotate(rotation, (vec3){0, 0, -length})), rotation};
}

// Looks about, and swings arms that hang, so that the hands are never ahead of the eyes.
static transform swinging(int frame, int device) {
    float swing = sinf(4 * (float)frame / RATE + (float)device), side = device == 1 ? -1 : 1;
    transform own =
        device == 0 ? on_lever((vec3){0, 1.6f, 0},
                               quat_mul(quat_about(VEC3_UP, 0.4f * swing), quat_about(VEC3_RIGHT, 0.1f * swing)), 0.1f)
                    : on_lever((vec3){0.2f * side, 1.4f, 0}, quat_about(VEC3_RIGHT, 0.4f * swing - 1.5f), 0.55f);
    quat heading = quat_about(VEC3_UP, 2);
    return (transform){vec3_add(quat_rotate(heading, own.position), (vec3){0.5f, 0, -1}),
                       quat_mul(heading, own.rotation)};
}

static transform still(int frame, int device) {
    (void)frame;
    return swinging(0, device);
}

static transform lying(int frame, int device) {
    transform pose = swinging(frame, device), eyes = swinging(0, 0);
    quat back = quat_about(quat_right(eyes.rotation), PI / 2);
    return (transform){vec3_add(quat_rotate(back, vec3_sub(pose.position, eyes.position)), (vec3){0, 0.35f, 0}),
                       quat_mul(back, pose.rotation)};
}

static transform hands_behind(int frame, int device) {
    (void)frame;
    float side = device == 1 ? -1 : 1;
    return device == 0 ? (transform){{0, 1.6f, 0}, QUAT_IDENTITY}
                       : (transform){{0.08f * side, 1, 0.3f}, quat_about(VEC3_UP, side * PI / 2)};
}

// The controllers lie far off on a desk, pointing back at their user.
static transform put_down(int frame, int device) {
    return device == 0 ? swinging(frame, 0) : (transform){{0.1f * (float)device, 0.7f, -4}, quat_about(VEC3_UP, PI)};
}

static transform left_on_the_floor(int frame, int device) {
    return (transform){{0.2f * (float)device, 0.04f + 0.0001f * (float)(frame % 5), 0}, QUAT_IDENTITY};
}

// Carries a tray, so the hands do not swing, and hardly point. Metres a second, and radians.
static transform carrying(int frame, int device, float speed, float pitch) {
    vec3 eyes = {0, 1.6f, -speed * (float)frame / RATE}, hand = {device == 1 ? -0.2f : 0.2f, -0.5f, -0.1f};
    return device == 0 ? (transform){eyes, quat_about(VEC3_RIGHT, pitch)}
                       : (transform){vec3_add(eyes, hand), QUAT_IDENTITY};
}

static transform watching_the_way(int frame, int device) {
    return carrying(frame, device, 1.5f, -0.5f);
}

static transform backing_away(int frame, int device) {
    return carrying(frame, device, -1.5f, 0);
}

static transform facing_ahead(int frame, int device) {
    return carrying(frame, device, 0, 0);
}

static transform gazing_up(int frame, int device) {
    return carrying(frame, device, 0, PI / 4);
}

// Zeros mean the documented convention.
typedef struct style {
    motion *motion;
    const char *hands[2]; // "" leaves one out.
    double per_metre, per_second, floor;
    limber_handedness handedness;
    bool is_w_first, is_blenders;
    int first_hands; // The frame at which they are switched on.
} style;

static void write_row(buffer *text, const style *as, int frame, int device, const char *name) {
    transform pose = (as->motion ? as->motion : swinging)(frame, device);
    vec3 p = vec3_add(pose.position, (vec3){0, (float)as->floor, 0});
    quat q = pose.rotation;
    p = vec3_scale(p, as->per_metre > 0 ? (float)as->per_metre : 1);
    if (as->handedness == LIMBER_HANDEDNESS_LEFT)
        p = (vec3){p.x, p.y, -p.z}, q = (quat){-q.x, -q.y, q.z, q.w};
    if (as->handedness == LIMBER_HANDEDNESS_UNREAL)
        p = (vec3){-p.z, p.x, p.y}, q = (quat){q.z, -q.x, -q.y, q.w};
    if (as->is_blenders)
        p = (vec3){p.x, -p.z, p.y}, q = (quat){q.x, -q.z, q.y, q.w};
    q = as->is_w_first ? (quat){q.w, q.x, q.y, q.z} : q;
    double time = (as->per_second > 0 ? as->per_second : 1) * frame / RATE;
    char row[256];
    (void)snprintf(row, sizeof row, "%f,%s,%f,%f,%f,%f,%f,%f,%f\n", time, name, p.x, p.y, p.z, q.x, q.y, q.z, q.w);
    lb_buffer_append_text(text, row);
}

static const char *file_in(style as) {
    buffer text = scratch();
    lb_buffer_append_text(&text, CSV_HEADER "\n");
    const char *names[] = {"head", as.hands[0] ? as.hands[0] : "left_hand", as.hands[1] ? as.hands[1] : "right_hand"};
    for (int frame = 0; frame < as.first_hands + FRAMES; frame++)
        for (int device = 0; device < (frame < as.first_hands ? 1 : DEVICES); device++)
            if (*names[device])
                write_row(&text, &as, frame, device, names[device]);
    return as_text(&text);
}

static bool is_true_to(const limber_device *device, motion *truth, int frame) {
    transform pose = truth(frame, device->role - LIMBER_ROLE_HEAD);
    return distance(device->pose.position, pose.position) < 0.01 * MM &&
           degrees_between(device->pose.rotation, pose.rotation) < 0.1;
}

// The refusal, or "misread", or "true" and then the notes.
static const char *verdict(const char *text, motion *truth, limber_recording_options options) {
    span bytes = span_of_text(text);
    limber_stream_in stream = stream_from(&bytes);
    limber_recording *recording = NULL;
    limber_error error;
    options.size = sizeof options;
    limber_status status = limber_recording_open(&stream, &options, &recording, &error);
    const limber_input *input = NULL;
    bool is_true = true;
    for (int frame = 0; status == LIMBER_OK && (status = limber_recording_read(recording, &input, &error)) == LIMBER_OK;
         frame++)
        for (const limber_device *device = input->devices; device < input->devices + input->device_count; device++)
            is_true = is_true && fabs(input->time * RATE - frame) < 0.001 && device->role &&
                      is_true_to(device, truth ? truth : swinging, frame);
    const char *said = status != LIMBER_END ? text_of("%s", error.message) : is_true ? "true" : "misread";
    for (uint32_t i = 0; status == LIMBER_END && limber_recording_get_note(recording, i); i++)
        said = text_of("%s. %s", said, limber_recording_get_note(recording, i));
    limber_recording_destroy(recording);
    return said;
}

#define STYLE(...) ((style){__VA_ARGS__})
#define OPTIONS(...) ((limber_recording_options){.allocator = NULL, __VA_ARGS__})

static const char *read_with(style as, limber_recording_options options) {
    return verdict(file_in(as), as.motion, options);
}

static const char *read_as(style as) {
    return read_with(as, OPTIONS(.size = 0));
}

Test(convention, the_documented_one_is_read_as_it_is_whatever_the_user_does) {
    motion *const motions[] = {swinging,         still,        lying,    hands_behind, put_down, left_on_the_floor,
                               watching_the_way, backing_away, gazing_up};
    for (size_t i = 0; i < COUNT_OF(motions); i++) {
        cr_assert_str_eq(read_as(STYLE(.motion = motions[i])), "true", "motion %zu", i);
        cr_assert_str_eq(read_as(STYLE(.motion = motions[i], .hands = {"", ""})), "true", "motion %zu", i);
    }
}

Test(convention, a_slow_loggers_seconds_stay_seconds) {
    const char *text = CSV_HEADER;
    for (int i = 0; i < 20; i++)
        text = text_of("%s\n%d,head,%g,1.6,0,0,0,0,1", text, 2 * i, swinging(120 * i, 0).position.x);
    assert_has(frames_of(text), "\n38: head");
}

Test(convention, other_units_are_told) {
    assert_has(read_as(STYLE(.per_metre = 100)), "true. The recording was read in cm and s");
    assert_has(read_as(STYLE(.per_metre = 1000, .per_second = 1000)), "true. The recording was read in mm and ms");
    assert_has(read_as(STYLE(.per_metre = 100, .motion = lying)), "true");
    assert_has(read_as(STYLE(.per_metre = 100, .hands = {"", ""})), "true");
    assert_has(read_as(STYLE(.per_second = 1000, .motion = still)), "true");
    assert_has(read_as(STYLE(.per_second = 1e6)), "true");
    assert_has(read_as(STYLE(.per_second = 1e9)), "true");
}

Test(convention, what_is_in_doubt_is_asked_for_and_the_option_settles_it) {
    const struct {
        style as;
        const char *question;
        limber_recording_options answer;
    } cases[] = {
        {{.per_metre = 1 / 0.0254}, "option length_unit", {.length_unit = LIMBER_LENGTH_UNIT_INCHES}},
        {{.per_metre = 1 / 0.3048}, "option length_unit", {.length_unit = LIMBER_LENGTH_UNIT_FEET}},
        {{.per_second = 1e7}, "option time_unit", {.time_unit = LIMBER_TIME_UNIT_TICKS}},
        {{.handedness = LIMBER_HANDEDNESS_LEFT},
         "as in Unity: give the option handedness",
         {.handedness = LIMBER_HANDEDNESS_LEFT}},
        {{.handedness = LIMBER_HANDEDNESS_LEFT, .motion = still},
         "option handedness",
         {.handedness = LIMBER_HANDEDNESS_LEFT}},
        {{.handedness = LIMBER_HANDEDNESS_LEFT, .motion = watching_the_way},
         "option handedness",
         {.handedness = LIMBER_HANDEDNESS_LEFT}},
        {{.handedness = LIMBER_HANDEDNESS_UNREAL, .per_metre = 100},
         "as in Unreal: give the option handedness",
         {.handedness = LIMBER_HANDEDNESS_UNREAL}},
        {{.floor = -1.6}, "option floor", {.has_floor = 1, .floor = -1.6f}},
        {{.floor = -1.6, .hands = {"", ""}}, "option floor", {.has_floor = 1, .floor = -1.6f}},
        {{.floor = -1.6, .per_metre = 100}, "option floor", {.has_floor = 1, .floor = -1.6f}},
        {{.floor = 8}, "option floor", {.has_floor = 1, .floor = 8}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_has(read_as(cases[i].as), cases[i].question);
        assert_has(read_with(cases[i].as, cases[i].answer), "true");
    }
    assert_has(read_as(STYLE(.per_second = RATE)), "if they count frames");
}

Test(convention, blenders_axes_are_refused_with_the_conversion) {
    assert_has(read_as(STYLE(.is_blenders = true)), "as in Blender: write each position as x,z,-y");
    assert_has(read_as(STYLE(.is_blenders = true, .motion = still)), "as in Blender");
    assert_has(read_as(STYLE(.is_blenders = true, .motion = facing_ahead)), "as in Blender");
}

Test(convention, w_first_is_refused_until_the_header_says_so) {
    const char *text = file_in(STYLE(.is_w_first = true));
    assert_has(verdict(text, NULL, OPTIONS(.size = 0)), "such as qw,qx,qy,qz");
    cr_assert_str_eq(verdict(replace(text, "qx,qy,qz,qw", "qw,qx,qy,qz"), NULL, OPTIONS(.size = 0)), "true");
    style both = {.is_w_first = true, .handedness = LIMBER_HANDEDNESS_LEFT};
    assert_has(read_as(both), "w first");
    assert_has(read_with(both, OPTIONS(.handedness = LIMBER_HANDEDNESS_LEFT)), "w first");
}

Test(convention, a_file_that_states_its_version_or_that_limber_recorded_is_not_doubted) {
    const char *text = file_in(STYLE(.floor = -1.6, .is_w_first = true));
    assert_has(frames_of(replace(text, CSV_HEADER, "# limber-recording 1\n" CSV_HEADER)), "\n2.98333: head");

    buffer recorded = scratch();
    limber_stream_out stream = stream_into(&recorded);
    limber_recorder *recorder = NULL;
    assert_ok(limber_recorder_create(&stream, NULL, &recorder, &error));
    limber_device head = {.size = sizeof head, .role = LIMBER_ROLE_HEAD, .pose = {{0, -2, 0}, {1, 0, 0, 0}}};
    limber_input input = {.size = sizeof input, .device_count = 1, .devices = &head};
    for (int frame = 0; frame < 20; frame++) {
        input.time = 10 * frame;
        assert_ok(limber_recorder_add(recorder, &input, &error));
    }
    limber_recorder_destroy(recorder);
    assert_has(frames_of(as_text(&recorded)), "\n190: head 0 -2 0 1 0 0 0;");
}

Test(convention, hands_are_found_by_any_name_or_else_by_their_sides) {
    const char *const names[][2] = {{"LH", "RH"},
                                    {"L", "R"},
                                    {"lh_1", "right_hand"},
                                    {"Oculus Touch (L)", "Oculus Touch (R)"},
                                    {"vive_wand_left", "vive_wand_right"},
                                    {"controller_1", "controller_2"},
                                    {"Controller 2", "Controller 1"},
                                    {"left_hand", "controller_1"},
                                    {"", "controller_1"},
                                    {"LHR-B", "LHR-A"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *said = read_as(STYLE(.hands = {names[i][0], names[i][1]}));
        assert_has(said, "true. \"");
        assert_has(said, "was taken for the");
    }
    assert_has(read_as(STYLE(.hands = {"hand2", "hand1"}, .per_metre = 100)), "true");
}

Test(convention, hands_whose_sides_are_unclear_are_asked_for) {
    style as = {.motion = put_down, .hands = {"controller_1", "controller_2"}};
    assert_has(read_as(as), "which hand \"controller_1\" is: name the hands' devices with the option left_hand");
    cr_assert_str_eq(read_with(as, OPTIONS(.left_hand = "controller_1", .right_hand = "CONTROLLER_2")), "true");
    assert_has(read_with(as, OPTIONS(.left_hand = "controller_1", .right_hand = "wand")), "is named \"wand\"");
    as = STYLE(.hands = {"right_hand", "left_hand"});
    cr_assert_str_eq(read_with(as, OPTIONS(.left_hand = "right_hand", .right_hand = "left_hand")), "true");
}

Test(convention, hands_that_are_switched_on_late_are_found_too) {
    enum { PAST_THE_SURVEY = 16000 };
    assert_has(read_as(STYLE(.hands = {"LH", "RH"}, .first_hands = PAST_THE_SURVEY)), "true. \"LH\" was taken");
    assert_has(read_as(STYLE(.hands = {"hand_a", "hand_b"}, .first_hands = PAST_THE_SURVEY)), "option left_hand");
}

static transform on_the_feet(int frame, int device) {
    transform pose = swinging(frame, device);
    pose.position.y = device == 0 ? pose.position.y : 0.1f;
    return pose;
}

Test(convention, trackers_are_not_taken_for_hands) {
    assert_has(read_as(STYLE(.motion = on_the_feet, .hands = {"LHR-A", "LHR-B"})), "\"LHR-A\" is read as a tracker");
    assert_has(frames_of(replace(file_in(STYLE(.floor = 0)), "qw\n", "qw\n0,LH,0,1,0,0,0,0,1\n")), "0: ?LH ");
}
