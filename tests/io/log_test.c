// Logs with a column for each device's axis, written here from one known motion in each convention.
#include "io/frames.h"

#include "base/text.h"

enum { ROWS = 40, DEVICES = 3 };

// In Limber's space: someone who has turned away, looks down and holds both controllers out.
static vec3 true_angles(int row, int device) { // Pitch, yaw and roll, in degrees.
    return (vec3){-20.0f + (float)(5 * device), 100.0f + (float)row, 10.0f - (float)(7 * device)};
}

static transform true_pose(int row, int device) {
    vec3 angles = vec3_scale(true_angles(row, device), DEGREES);
    quat tilt = quat_mul(quat_about(VEC3_RIGHT, angles.x), quat_about(VEC3_BACK, angles.z));
    const vec3 offsets[] = {{0, 0, 0}, {-0.2f, -0.45f, -0.3f}, {0.25f, -0.4f, -0.35f}};
    vec3 eyes = {0.5f + 0.003f * (float)row, 1.6f, -1};
    quat yaw = quat_about(VEC3_UP, angles.y);
    return (transform){vec3_add(eyes, quat_rotate(yaw, offsets[device])), quat_mul(yaw, tilt)};
}

typedef struct style {
    const char *time, *devices[DEVICES], *position, *rotation; // The last two are formats of a device and an axis.
    const char *axes[4];                                       // The rotation's, in the file's order.
    limber_handedness handedness;
    double per_metre, per_second, start, per_degree, floor; // `per_degree` is 0 for quaternions.
} style;

static const style UNITY = {"Time",
                            {"Head", "LeftHand", "RightHand"},
                            "%sPos%s",
                            "%sRot%s",
                            {"X", "Y", "Z", "W"},
                            LIMBER_HANDEDNESS_LEFT,
                            1,
                            1,
                            0,
                            0,
                            0};

static double rotation_part(const style *as, int row, int device, const char *axis) {
    bool is_left = as->handedness == LIMBER_HANDEDNESS_LEFT, is_unreal = as->handedness == LIMBER_HANDEDNESS_UNREAL;
    int index = strlen(axis) > 1 ? (int)strcspn("pyr", (char[]){lower_case(*axis), 0})
                                 : (int)strcspn("xyzw", (char[]){lower_case(*axis), 0});
    if (as->per_degree > 0) { // Unity's pitch is down and its yaw to the right. Unreal's are up and to the right.
        vec3 a = true_angles(row, device);
        const float angles[] = {is_left ? 360 - a.x : a.x, is_left || is_unreal ? 360 - a.y : a.y,
                                is_unreal ? -a.z : a.z};
        return as->per_degree * angles[index];
    }
    quat q = true_pose(row, device).rotation;
    const float parts[][4] = {{q.x, q.y, q.z, q.w}, {-q.x, -q.y, q.z, q.w}, {q.z, -q.x, -q.y, q.w}};
    return parts[as->handedness - 1][index];
}

static void write_row(buffer *text, const style *as, int row) {
    lb_buffer_append_text(text, row < 0 ? as->time : text_of("%.4f", as->start + as->per_second * row / 50));
    for (int device = 0; device < DEVICES && as->devices[device]; device++) {
        vec3 p = vec3_add(true_pose(row, device).position, (vec3){0, (float)as->floor, 0});
        const float places[][3] = {{p.x, p.y, p.z}, {p.x, p.y, -p.z}, {-p.z, p.x, p.y}};
        for (int i = 0; i < 7 && (i < 3 || as->axes[i - 3]); i++) {
            const char *axis = i < 3 ? (const char *[]){"X", "Y", "Z"}[i] : as->axes[i - 3];
            const char *name = replace(i < 3 ? as->position : as->rotation, "%s", "@");
            size_t first = strcspn(name, "@"), second = first + 1 + strcspn(name + first + 1, "@");
            double value = i < 3 ? as->per_metre * places[as->handedness - 1][i] : rotation_part(as, row, device, axis);
            lb_buffer_append_text(text, row >= 0 ? text_of(",%.7f", value)
                                                 : text_of(",%.*s%s%.*s%s%s", (int)first, name, as->devices[device],
                                                           (int)(second - first - 1), name + first + 1, axis,
                                                           name + second + 1));
        }
    }
    lb_buffer_append_byte(text, '\n');
}

static const char *log_in(style as) {
    buffer text = scratch();
    for (int row = -1; row < ROWS; row++)
        write_row(&text, &as, row);
    return as_text(&text);
}

// "true" if the log reads as the motion, and otherwise the refusal or the first difference.
static const char *verdict(const char *text, limber_recording_options options) {
    span bytes = span_of_text(text);
    limber_stream_in stream = stream_from(&bytes);
    limber_recording *recording = NULL;
    limber_error error;
    options.size = sizeof options;
    limber_status status = limber_recording_open(&stream, &options, &recording, &error);
    const limber_input *input = NULL;
    const char *fault = NULL;
    double start = 0;
    int row = 0;
    for (; status == LIMBER_OK && (status = limber_recording_read(recording, &input, &error)) == LIMBER_OK; row++) {
        start = row == 0 ? input->time : start;
        for (int i = 0; i < (int)input->device_count && !fault; i++) {
            limber_device read = input->devices[i];
            if (read.role != LIMBER_ROLE_HEAD + i || read.flags || !(fabs(input->time - start - row / 50.0) < 1e-4) ||
                !(distance(read.pose.position, true_pose(row, i).position) < 0.01 * MM) ||
                !(quat_angle_between(read.pose.rotation, true_pose(row, i).rotation) < 0.1f * DEGREES))
                fault = text_of("misread: row %d, device %d", row, i);
        }
        fault = fault || input->device_count == DEVICES ? fault : "devices are missing";
    }
    limber_recording_destroy(recording);
    return status != LIMBER_END ? text_of("%s", error.message) : fault ? fault : row == ROWS ? "true" : "too short";
}

#define OPTIONS(...) ((limber_recording_options){.allocator = NULL, __VA_ARGS__})
#define assert_true_with(text, ...)                                                                                  \
    cr_assert_str_eq(verdict(text, OPTIONS(__VA_ARGS__)), "true", "%s: %.200s", verdict(text, OPTIONS(__VA_ARGS__)), \
                     text)
#define assert_true(text) assert_true_with(text, .size = 0)
#define assert_asks(text, question) assert_has(verdict(text, OPTIONS(.size = 0)), question)

Test(log, the_usual_ways_of_naming_columns_are_understood) {
    const style styles[] = {
        UNITY,
        {"timestamp", {"hmd", "left", "right"}, "%s_pos_%s", "%s_rot_%s", {"w", "x", "y", "z"}, 1, 1, 1, 1.7e9, 0, 0},
        {"time",
         {"Head", "LeftTouch", "RightTouch"},
         "%sPos%s",
         "%sOrientation%s",
         {"W", "X", "Y", "Z"},
         1,
         1,
         1,
         0,
         0,
         0},
        {"t", {"HEAD", "LHAND", "RHAND"}, "%sP%s", "%sQ%s", {"X", "Y", "Z", "W"}, 2, 1, 1, 0, 0, 0},
        {"t", {"head", "hand_l", "hand_r"}, "%s_%s", "%s_r%s", {"x", "y", "z", "w"}, 2, 1, 1, 0, 0, 0},
        {"Time.time",
         {"Main Camera", "Controller (left)", "Controller (right)"},
         "%s.position.%s",
         "%s.transform.eulerAngles.%s",
         {"x", "y", "z"},
         2,
         1,
         1,
         0,
         1,
         0},
        {"unityTime",
         {"CenterEyeAnchor", "LeftHandAnchor", "RightHandAnchor"},
         "pos_%s_%s",
         "rot_%s_%s",
         {"x", "y", "z"},
         2,
         1,
         1,
         0,
         1,
         0},
        {"Time (ms)",
         {"HMD", "Left Controller", "Right Controller"},
         "%s %s (mm)",
         "%s %s (rad)",
         {"Yaw", "Pitch", "Roll"},
         1,
         1000,
         1000,
         0,
         DEGREES,
         0},
        {"Seconds",
         {"Headset", "L", "R"},
         "%sLocation%s",
         "%sRotation%s",
         {"Roll", "Pitch", "Yaw"},
         3,
         100,
         1,
         0,
         1,
         0},
        {"Time", {"Head", "Left", "Right"}, "%sLoc%s", "%sQuat%s", {"X", "Y", "Z", "W"}, 3, 100, 1, 0, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        assert_true(log_in(styles[i]));
}

static style with_hands(const char *left, const char *right) {
    style as = UNITY;
    as.devices[1] = left;
    as.devices[2] = right;
    return as;
}

Test(log, hands_may_be_initials_or_numbered_controllers) {
    assert_true(log_in(with_hands("LH_", "RH_")));
    assert_true(log_in(with_hands("controller_1_", "controller_2_")));
    assert_true(log_in(with_hands("Controller1", "Controller0")));
    assert_true(replace(replace(log_in(UNITY), "\n", ",9,9,9\n"), "W,9,9,9", "W,LH_x,LH_y,LH_z"));
}

Test(log, the_options_may_name_the_hands) {
    assert_true_with(log_in(with_hands("Tracker4", "Tracker2")), .left_hand = "tracker4", .right_hand = "Tracker 2");
    assert_true_with(log_in(with_hands("Right", "Left")), .left_hand = "right_hand", .right_hand = "left_hand");
    assert_has(verdict(log_in(UNITY), OPTIONS(.left_hand = "tracker4")), "left hand is named \"tracker4\"");
}

Test(log, quaternions_with_w_first_under_a_header_with_it_last_are_refused) {
    style as = UNITY;
    as.axes[0] = "W", as.axes[1] = "X", as.axes[2] = "Y", as.axes[3] = "Z";
    const char *rows = strchr(log_in(as), '\n'), *header = log_in(UNITY);
    const char *text = text_of("%.*s%s", (int)strcspn(header, "\n"), header, rows);
    assert_has(verdict(text, OPTIONS(.handedness = LIMBER_HANDEDNESS_LEFT)), "w first");
}

Test(log, units_are_told_from_the_rate_and_the_reach) {
    const double clocks[][2] = {{1e3, 1.7e12}, {1e6, 0}, {1e9, 1.7e18}, {1e7, 6.38e17}};
    const double lengths[] = {1, 100, 1000, 1};
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        style as = UNITY;
        as.per_second = clocks[i][0];
        as.start = clocks[i][1];
        as.per_metre = lengths[i];
        assert_true(log_in(as));
    }
}

Test(log, times_may_be_those_of_a_clock) {
    assert_true(replace(log_in(UNITY), "\n0.", "\n2024-03-01T14:05:09."));
    assert_true(replace(replace(log_in(UNITY), "\n0.", "\n1/3/2024 9:05:09."), "Time", "Time (ms)"));
}

Test(log, other_columns_and_a_last_row_that_was_cut_off_are_passed_over) {
    const char *more = replace(log_in(UNITY), "\n", ",9,9,9,9,9,9\n");
    assert_true(replace(more, "W,9,9,9,9,9,9", "W,HeadVelX,LeftEyePosX,HeadLocalPosX,deltaTime,rx,HeadRightX"));
    assert_true(text_of("Participant 7\n\n%s0.8,1.0,1.", log_in(UNITY)));
    assert_true(replace(replace(log_in(UNITY), ",", ";"), ".", ","));
}

Test(log, what_cannot_be_told_is_asked_for_by_name) {
    style as = UNITY;
    as.floor = -1.6;
    assert_asks(log_in(as), "give the option floor");
    assert_true_with(log_in(as), .has_floor = 1, .floor = -1.6f);

    as = UNITY;
    as.per_metre = 1 / 0.3048;
    assert_asks(log_in(as), "give the option length_unit");
    assert_true_with(log_in(as), .length_unit = LIMBER_LENGTH_UNIT_FEET);
    as.per_metre = 1 / 0.0254;
    assert_asks(log_in(as), "give the option");
    assert_true_with(log_in(as), .length_unit = LIMBER_LENGTH_UNIT_INCHES);

    as = UNITY;
    as.per_second = 1e7;
    assert_asks(log_in(as), "give the option time_unit");
    assert_true_with(log_in(as), .time_unit = LIMBER_TIME_UNIT_TICKS);
    as.per_second = 50;
    assert_asks(log_in(as), "give the option time_unit");
    as.per_second = 0;
    assert_asks(log_in(as), "give the option frame_rate");
    as.time = "Frame";
    assert_asks(log_in(as), "give the option frame_rate");
    assert_true_with(log_in(as), .has_frame_rate = 1, .frame_rate = 50);

    as = UNITY;
    as.devices[1] = NULL;
    assert_asks(log_in(as), "give the option handedness");
}

Test(log, angles_need_a_unit_and_an_order_that_are_beyond_doubt) {
    style as = UNITY;
    as.axes[3] = NULL;
    as.per_degree = DEGREES;
    assert_asks(log_in(as), "the option angle_unit");
    assert_true_with(log_in(as), .angle_unit = LIMBER_ANGLE_UNIT_RADIANS);
    as.per_degree = 1;
    as.handedness = LIMBER_HANDEDNESS_RIGHT;
    assert_asks(log_in(as), "give the option angle_order");
    assert_true_with(log_in(as), .angle_order = LIMBER_ANGLE_ORDER_YXZ);
    assert_has(verdict(log_in(as), OPTIONS(.angle_order = LIMBER_ANGLE_ORDER_YZX)), "misread");
}

#define HEAD "time,HeadPosX,HeadPosY,HeadPosZ,HeadRotX,HeadRotY,HeadRotZ,HeadRotW"
#define HANDS ",LeftX,LeftY,LeftZ,LeftQX,LeftQY,LeftQZ,LeftQW,RightX,RightY,RightZ,RightQX,RightQY,RightQZ,RightQW"

Test(log, hands_that_hang_do_not_tell_the_handedness) {
    const char *pose = ",0,1.6,0,0,0,0,1,-0.2,0.8,0.1,0,0,0,1,0.2,0.8,0.1,0,0,0,1\n";
    assert_has(frames_of(text_of(HEAD HANDS "\n0%s0.02%s", pose, pose)), "give the option handedness");
}

Test(log, a_header_that_is_short_or_says_a_thing_twice_is_refused) {
    assert_asks(replace(log_in(UNITY), "LeftHandPosY", "LeftHandPosW"), "no column for the left_hand's position y");
    assert_asks(replace(log_in(UNITY), "RightHandRotW", "RightHandRotW,hmd_pos_x"), "columns 2 and 23 both give");
    assert_asks(replace(replace(log_in(UNITY), "dPosX", "dPosX_cm"), "dPosY", "dPosY_mm"), "two different units");
    assert_asks(HEAD "\n0,0,1.6,0,10,20,30,40\n", "not unit quaternions");
    assert_asks(HEAD "\n0,0,1,6,0,0,0,0,1\n", "line 2: the row has 9 columns");
    assert_asks(HEAD "\n", "no rows");
    assert_has(verdict(log_in(UNITY), OPTIONS(.handedness = 4)), "does not exist");
}

Test(log, trackers_are_read_and_zeros_blanks_and_flags_mark_a_device_lost) {
    const char *header = HEAD HANDS ",WaistX,WaistY,WaistZ,WaistYaw,WaistPitch,WaistRoll_deg,WaistTracked,"
                                    "Tracker2X,Tracker2Y,Tracker2Z,Tracker2QX,Tracker2QY,Tracker2QZ,Tracker2QW\n";
    const char *start = ",0,1.6,0,0,0,0,1,-0.2,1.2,-0.4,0,0,0,1,0.2,1.2,-0.4,0,0,0,1";
    const char *read = frames_of(
        text_of("%s0%s,0,1,0,0,0,0,1,0,0,0,0,0,0,1\n0.02%s,0,1,0,0,0,0,False,1,2,3,,,,\n", header, start, start));
    assert_has(read, "hips 0 1 0 0 0 0 1; ?tracker2 0 0 0 0 0 0 1 lost;\n0.02:");
    assert_has(read, "hips 0 1 0 0 0 0 1 lost; ?tracker2 1 2 3 nan nan nan nan no rotation;\n");
}

Test(log, a_controller_that_freezes_while_the_head_moves_is_lost) {
    const char *text = HEAD HANDS;
    for (int row = 0; row < 20; row++)
        text = text_of("%s\n%g,%g,1.6,0,0,0,0,1,-0.2,1.2,-0.4,0,0,0,1,%g,1.2,-0.4,0,0,0,1", text, row / 10.0,
                       row / 100.0, 0.21234 + 0.001 * (row < 12 ? row : 12));
    assert_has(frames_of(text), "0.22434 1.2 -0.4 0 0 0 1;\n1.7: head");
    assert_has(frames_of(text),
               "left_hand -0.2 1.2 -0.4 0 0 0 1; right_hand 0.22434 1.2 -0.4 0 0 0 1 no position;\n1.9:");
}
