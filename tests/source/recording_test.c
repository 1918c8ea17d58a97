// Writing a recording, and playing one.
#include "source/rehearsal.h"

#include <math.h>

#define HEADER "time,device,px,py,pz,qx,qy,qz,qw,tracked,device_serial\n"

static char text[1 << 14];
static size_t text_size, bytes_read;
static int writes;
static limber_recorder *recorder;
static limber_recording *recording;
static limber_source *source;

static int32_t write_text(void *context, const void *bytes, size_t count) {
    (void)context;
    if (text_size + count >= sizeof text)
        return -1;
    memcpy(text + text_size, bytes, count);
    text_size += count;
    writes++;
    return 0;
}

static int64_t read_text(void *context, void *bytes, size_t capacity) {
    (void)context;
    size_t count = text_size - bytes_read < capacity ? text_size - bytes_read : capacity;
    memcpy(bytes, text + bytes_read, count);
    bytes_read += count;
    return (int64_t)count;
}

static void start(void) {
    assert_ok(limber_recorder_create(&(limber_stream_out){write_text, NULL}, NULL, &recorder, &error));
}

static void finish(void) {
    limber_source_destroy(source);
    limber_recording_destroy(recording);
    limber_recorder_destroy(recorder);
}

TestSuite(recording, .init = start, .fini = finish);

// Plays what has been written, followed by `more`.
static void play(const char *more) {
    write_text(NULL, more, strlen(more));
    bytes_read = 0;
    limber_source_destroy(source);
    limber_recording_destroy(recording);
    assert_ok(limber_recording_open(&(limber_stream_in){read_text, NULL}, NULL, &recording, &error));
    assert_ok(limber_source_create_from_recording(recording, NULL, &source, &error));
}

static const limber_input *read_at(double time) {
    const limber_input *input = NULL;
    assert_ok(limber_source_read(source, time, &input, &error));
    return input;
}

static limber_device device(limber_role role, const char *name, uint32_t flags) {
    return (limber_device){sizeof(limber_device), role, {{1, 1.5f, -3}, {0, 0, 0, 1}}, flags, name, 99.97, 0};
}

static limber_input input_of(const limber_device *devices, uint32_t count, double time) {
    return (limber_input){.size = sizeof(limber_input), .device_count = count, .devices = devices, .time = time};
}

Test(recording, a_tracked_wrist_is_written_as_a_grip) {
    limber_device wrist = device(LIMBER_ROLE_LEFT_HAND, NULL, LIMBER_DEVICE_WRIST);
    limber_input input = input_of(&wrist, 1, 100);
    assert_ok(limber_recorder_add(recorder, &input, &error));
    cr_assert_not_null(strstr(text, "left_hand,1,1.47,-3.075,"), "%s", text);
}

Test(recording, a_frame_is_one_write_of_plain_rows) {
    limber_device devices[] = {
        device(LIMBER_ROLE_HIPS, "LHR-1", LIMBER_DEVICE_TIMED),
        device(LIMBER_ROLE_HEAD, NULL, 0),
        device(LIMBER_ROLE_LEFT_HAND, NULL, LIMBER_DEVICE_POSITION_LOST),
        device(LIMBER_ROLE_UNKNOWN, "LHR-2", LIMBER_DEVICE_LOST),
    };
    devices[3].pose.position.x = NAN;
    limber_input none = input_of(NULL, 0, 99), input = input_of(devices, 4, 100);
    assert_ok(limber_recorder_add(recorder, &none, &error));
    assert_ok(limber_recorder_add(recorder, &input, &error));
    cr_assert_eq(writes, 1);
    cr_assert_str_eq(text, HEADER "0,head,1,1.5,-3,0,0,0,1,1,\n"
                                  "0,left_hand,,,,0,0,0,1,1,\n"
                                  "0,LHR-2,nan,1.5,-3,0,0,0,1,0,\n"
                                  "-0.03,hips,1,1.5,-3,0,0,0,1,1,LHR-1\n");
    assert_refused(limber_recorder_add(recorder, &(limber_input){sizeof input, 1, devices, .time = 98}, &error),
                   "time");

    play("");
    const limber_input *played = read_at(0);
    for (int i = 0; i < 4; i++)
        cr_assert_eq(device_with(played, devices[i].role).flags, devices[i].flags);
    cr_assert_str_eq(device_with(played, LIMBER_ROLE_HIPS).name, "LHR-1");
    assert_near(device_with(played, LIMBER_ROLE_HIPS).time, -0.03, 1e-6);
}

Test(recording, a_serial_stays_text_and_reads_back_whole) {
    static const char *const names[] = {"=1+1",           "-5", "'=x", "'", "a,b", "say \"hi\"", "a\nb", "head",
                                        "left_hand/palm", "#1", "é"};
    enum { COUNT = sizeof names / sizeof *names };
    limber_device devices[COUNT];
    for (int i = 0; i < COUNT; i++)
        devices[i] = device(i % 2 ? LIMBER_ROLE_UNKNOWN : LIMBER_ROLE_HIPS, names[i], 0);
    devices[8].role = LIMBER_ROLE_UNKNOWN;
    limber_input input = input_of(devices, COUNT, 0);
    assert_ok(limber_recorder_add(recorder, &input, &error));
    cr_assert(strstr(text, ",'=1+1\n") && strstr(text, "0,'-5,") && !strstr(text, ",="), "%s", text);
    play("");
    const limber_input *played = read_at(0);
    cr_assert_eq(played->device_count, COUNT);
    for (int i = 0; i < COUNT; i++)
        cr_assert_eq(device_named(played, names[i]).role, devices[i].role);
}

Test(recording, joints_come_back_and_a_recentre_leaves_no_jump) {
    transform joints[LIMBER_HAND_JOINT_COUNT];
    dice dice = {3};
    for (int i = 0; i < LIMBER_HAND_JOINT_COUNT; i++)
        joints[i] = (transform){roll_direction(&dice), roll_rotation(&dice)};
    limber_device hand = device(LIMBER_ROLE_RIGHT_HAND, NULL, 0);
    limber_input input = input_of(&hand, 1, 0);
    input.fingers[LIMBER_RIGHT] = &(limber_fingers){.size = sizeof(limber_fingers), .joints = joints};
    input.play_space = &(limber_play_space){RECENTRE, 1};
    assert_ok(limber_recorder_add(recorder, &input, &error));
    cr_assert(strstr(text, "\n0,right_hand/index_tip,"));

    play("0.1,right_hand,0,0,0,0,0,0,1,1,\n0.1,right_hand/palm,0,0,0,0,0,0,1,1,\n");
    const limber_input *played = read_at(0);
    cr_assert(played->device_count == 1 && !played->fingers[LIMBER_LEFT]);
    assert_at(transform_mul(RECENTRE, played->devices[0].pose), hand.pose);
    for (int i = 0; i < LIMBER_HAND_JOINT_COUNT; i++)
        assert_at(transform_mul(RECENTRE, played->fingers[LIMBER_RIGHT]->joints[i]), joints[i]);
    cr_assert_null(read_at(0.1)->fingers[LIMBER_RIGHT]);
}

Test(recording, cut_anywhere_in_its_last_row_it_gives_no_wrong_number) {
    static const char row[] = "0.5,head,1,1.5,-3,0.6,0,0,0.8,1,";
    for (size_t length = 0; length <= strlen(row); length++) {
        text_size = 0;
        write_text(NULL, HEADER "0,head,0,0,0,0,0,0,1,1,\n", strlen(HEADER) + 24);
        write_text(NULL, row, length);
        play("");
        read_at(0);
        const limber_input *input = NULL;
        limber_status status = limber_source_read(source, 1, &input, NULL);
        cr_assert_eq(status, length < strlen(row) - 2 ? LIMBER_END : LIMBER_OK, "cut at %zu", length);
        cr_assert(!input || input->devices[0].pose.rotation.w == 0.8f);
    }
}

Test(recording, a_full_disk_is_an_error) {
    limber_device head = device(LIMBER_ROLE_HEAD, NULL, 0);
    limber_input input = input_of(&head, 1, 0);
    text_size = sizeof text;
    assert_refused(limber_recorder_add(recorder, &input, &error), "could not be written");
}

#define THREE_FRAMES                     \
    HEADER "10,head,1,0,0,0,0,0,1\n"     \
           "10.25,head,2,0,0,0,0,0,1\n"  \
           "10.25,LHR-1,5,0,0,0,0,0,1\n" \
           "10.75,head,3,0,0,0,0,0,1\n"

Test(recording, read_when_each_frame_is_due_it_gives_them_all) {
    play(THREE_FRAMES);
    double time = 500;
    for (int frame = 0; frame < 3; frame++) {
        assert_near(time, 500 + ((const double[]){0, 0.25, 0.75})[frame], 1e-9);
        limber_device head = device_with(read_at(time), LIMBER_ROLE_HEAD);
        cr_assert(head.pose.position.x == (float)frame + 1 && head.flags == 0);
        time = report_of(source).next_time;
    }
    const limber_input *input = NULL;
    cr_assert_eq(limber_source_read(source, time, &input, NULL), LIMBER_END);
}

Test(recording, read_at_a_hosts_own_pace_it_keeps_time) {
    play(THREE_FRAMES);
    read_at(0);
    cr_assert_eq(read_at(0.2)->device_count, 0);
    const limber_input *input = read_at(0.8);
    limber_device head = device_with(input, LIMBER_ROLE_HEAD), slow = device_named(input, "LHR-1");
    cr_assert(head.pose.position.x == 3 && head.flags == LIMBER_DEVICE_TIMED && head.time == 0.75);
    cr_assert(slow.flags == LIMBER_DEVICE_TIMED && slow.time == 0.25);
}

Test(recording, a_fault_is_reported_after_the_frames_before_it) {
    play(THREE_FRAMES "11,head,oops,0,0,0,0,0,1\n");
    read_at(0);
    cr_assert_eq(device_with(read_at(5), LIMBER_ROLE_HEAD).pose.position.x, 3);
    const limber_input *input = NULL;
    assert_refused(limber_source_read(source, 5, &input, &error), "line 6, column 3");
}
