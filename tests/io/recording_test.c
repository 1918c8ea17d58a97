#include "io/frames.h"

static const char PLAIN[] = CSV_HEADER "\n"
                                       "0.5,head,1,1.5,-3,0,0,0,1\n"
                                       "0.5,LHR-1,4,5,6,0.5,0.5,0.5,0.5\n"
                                       "0.75,left_hand,7,8,9,1,0,0,0\n";
static const char PLAIN_FRAMES[] = "0.5: head 1 1.5 -3 0 0 0 1; ?LHR-1 4 5 6 0.5 0.5 0.5 0.5;\n"
                                   "0.75: left_hand 7 8 9 1 0 0 0;\n";

Test(csv, rows_with_one_time_form_a_frame) {
    cr_assert_str_eq(frames_of(PLAIN), PLAIN_FRAMES);
}

Test(csv, however_it_was_saved_it_reads_the_same) {
    const char *const ways[] = {
        text_of("\xef\xbb\xbf%s", PLAIN),
        replace(PLAIN, "\n", "\r\n"),
        replace(PLAIN, "\n", "\r"),
        replace(PLAIN, "\n", "\n\n,,,,,,,,\n# a remark\n"),
        replace(PLAIN, "\n", ",\n"),
        replace(PLAIN, ",", " , "),
        replace(PLAIN, ",", "\t"),
        replace(PLAIN, "-3", "−3"),
        replace(replace(PLAIN, ",", ";"), ".", ","),
        replace(replace(PLAIN, "head", "\"HEAD\""), "time,device", "\"Time\",DEVICE"),
        replace(PLAIN, "\n", ",\"a \"\"note\"\",\non two lines\"\n"),
        replace(PLAIN, ",", "   "),
        replace(replace(PLAIN, "head", "HMD"), "left_hand", "Left Controller"),
        text_of("sep=:\n%s", replace(PLAIN, ",", ":")),
        text_of("sep=;\r\n%s", replace(replace(PLAIN, ",", ";"), "qw", "qw;a,b,c,d,e,f,g,h,i,j,k")),
        replace(PLAIN, "0.75,", CSV_HEADER "\n0.75,"),
        text_of("sep=,\nMy take; the second\n\n%s", PLAIN),
        text_of("%.*s", (int)strlen(PLAIN) - 1, PLAIN),
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        cr_assert_str_eq(frames_of(ways[i]), PLAIN_FRAMES, "%s gave %s", ways[i], frames_of(ways[i]));
}

Test(csv, columns_are_found_by_name) {
    cr_assert_str_eq(frames_of("qw,qz,qy,qx,battery,pz,py,px,device,time\n7,6,5,4,full,3,2,1,hips,9\n"),
                     "9: hips 1 2 3 4 5 6 7;\n");
}

Test(csv, tracked_and_blank_cells_mark_a_device_lost) {
    const char *const tracked[] = {"1", "TRUE", "", "1.0"};
    const char *const lost[] = {"0", "False"};
    const char *row = CSV_HEADER ",tracked\n0,head,1,2,3,0,0,0,1,";
    for (size_t i = 0; i < COUNT_OF(tracked); i++)
        cr_assert_str_eq(frames_of(text_of("%s%s", row, tracked[i])), "0: head 1 2 3 0 0 0 1;\n");
    for (size_t i = 0; i < COUNT_OF(lost); i++)
        cr_assert_str_eq(frames_of(text_of("%s%s", row, lost[i])), "0: head 1 2 3 0 0 0 1 lost;\n");
    assert_has(frames_of(text_of("%smaybe", row)), "line 2, column 10 (tracked): \"maybe\"");
    assert_has(frames_of(CSV_HEADER "\n0,head,,,,0,0,0,1"), "0 0 0 1 no position;");
    assert_has(frames_of(CSV_HEADER "\n0,head,NA,null,#N/A,0,0,0,1"), "0 0 0 1 no position;");
}

Test(csv, numbers_that_are_not_finite_pass_through) {
    cr_assert_str_eq(frames_of(CSV_HEADER "\n0,head,NaN,inf,-Infinity,0,0,0,1"), "0: head nan inf -inf 0 0 0 1;\n");
}

Test(csv, a_repeated_row_replaces_its_twin_and_a_slip_of_the_clock_is_dropped) {
    const char *untidy = replace(PLAIN, "0.5,LHR", "0.5,LHR-1,0,0,0,0,0,0,1\n0.5,LHR");
    cr_assert_str_eq(frames_of(replace(untidy, "0.75,", "0.4,head,0,0,0,0,0,0,1\n0.75,")), PLAIN_FRAMES);
}

Test(csv, a_device_whose_rows_come_a_little_late_is_kept) {
    cr_assert_str_eq(frames_of(replace(PLAIN, "0.5,LHR", "0.48,LHR")),
                     replace(PLAIN_FRAMES, "0.5 0.5;", "0.5 0.5 at 0.48;"));
}

Test(csv, rows_in_another_order_are_refused) {
    const char *by_device = CSV_HEADER "\n0,head,0,0,0,0,0,0,1\n0.1,head,0,0,0,0,0,0,1\n"
                                       "0,hips,0,0,0,0,0,0,1\n0.1,hips,0,0,0,0,0,0,1\n";
    assert_has(frames_of(by_device), "line 4, column 1 (time): \"0\" goes back in time");
    assert_has(frames_of(replace(PLAIN, "0.5,LHR", "0.1,LHR")), "line 3, column 1 (time)");
}

// The head's x counts the frames, each of which has the hips too.
static const char *at_times(const char *times) {
    const char *text = CSV_HEADER;
    for (int frame = 0, length = 0; *times; frame++, times += length + (times[length] == ' ')) {
        length = (int)strcspn(times, " ");
        text =
            text_of("%s\n%.*s,head,%d,0,0,0,0,0,1\n%.*s,hips,0,0,0,0,0,0,1", text, length, times, frame, length, times);
    }
    return replace(frames_of(text), " 0 0 0 0 0 1; hips 0 0 0 0 0 0 1;\n", ", ");
}

#define STEADY "5 5.1 5.2 5.3 5.4 5.5 5.6 5.7 "

Test(csv, gaps_and_uneven_rates_keep_their_times) {
    cr_assert_str_eq(at_times("-1 0 0.001 0.5 3600"),
                     "-1: head 0, 0: head 1, 0.001: head 2, 0.5: head 3, 3600: head 4, ");
}

Test(csv, a_clock_that_is_set_back_is_carried_on) {
    assert_has(at_times(STEADY "0 0.1 0.3"), "5.7: head 7, 5.8: head 8, 5.9: head 9, 6.1: head 10, ");
    assert_has(at_times(STEADY STEADY STEADY), "7.2: head 22, 7.3: head 23, ");
}

Test(csv, a_stray_time_or_a_last_slip_does_not_shift_the_rest) {
    assert_has(at_times(STEADY "0 5.9 6"), "5.7: head 7, 5.8: head 8, 5.9: head 9, 6: head 10, ");
    cr_assert_str_eq(at_times(STEADY "5.65"), at_times(STEADY));
}

Test(csv, times_that_are_shuffled_or_leap_ahead_are_refused) {
    assert_has(at_times(STEADY "9999 5.8"), "line 20, column 1 (time): \"5.8\" goes back in time");
    assert_has(at_times(STEADY "3 4 2"), "goes back in time");
    assert_has(at_times(STEADY "5.6 5.5 5.4 5.3"), "goes back in time");
}

Test(csv, errors_name_the_line_and_column) {
    const char *const cases[][3] = {
        {"7,8,9", "7,\x1b[8,9", "line 4, column 4 (py): \"?[8\" is not a number"},
        {"7,8,9", "7,8", "line 4: the row has 8 columns, but the header has 9"},
        {"7,8,9", "7,8,5,9", "line 4: the row has 10 columns"},
        {"0.75", "\"1,234\"", "line 4, column 1 (time): \"1,234\" has another decimal mark"},
        {"0.75", "nan", "line 4, column 1 (time): \"nan\" is not a time"},
        {"LHR-1", "", "line 3, column 2 (device)"},
        {"LHR-1", "\"LHR-1", "line 3, column 2: a quotation mark is never closed"},
        {"time", "time (ms)", "line 1: the header has no \"time\" column"},
        {"qw", "qw,px", "line 1: columns 3 and 10 are both named \"px\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *damaged = replace(PLAIN, cases[i][0], cases[i][1]);
        assert_has(frames_of(damaged), cases[i][2]);
        assert_has(frames_of(replace(damaged, "\n", "\r\n")), cases[i][2]);
    }
}

Test(csv, other_kinds_of_file_are_refused_by_name) {
    assert_has(frames_of(""), "empty");
    assert_has(frames_of(CSV_HEADER "\n"), "no rows");
    assert_has(frames_of("1,2,3\n"), "no header");
    assert_has(frames_of("time,HeadPosX,HeadPosY\n0,1,2\n"), "no column for the head's position z");
    assert_has(frames_in((span){"glTF\2\0\0\0", 8}), "not a CSV or BSOR");
}

Test(csv, a_frame_has_a_limit_on_its_devices) {
    const char *text = CSV_HEADER;
    for (int i = 0; i < 65; i++)
        text = text_of("%s\n0,LHR-%d,0,0,0,0,0,0,1", text, i);
    assert_has(frames_of(text), "line 66, column 2 (device)");
}

static int64_t fail_to_read(void *context, void *bytes, size_t capacity) {
    int64_t count = stream_from(context).read(context, bytes, capacity);
    return count > 0 ? count : -1;
}

Test(recording, a_failing_stream_is_not_taken_for_its_end) {
    span bytes = span_of_text(PLAIN);
    limber_recording *recording = NULL;
    limber_stream_in stream = {fail_to_read, &bytes};
    cr_assert_eq(limber_recording_open(&stream, NULL, &recording, NULL), LIMBER_ERROR_IO);
    cr_assert_null(recording);
}

#define SABERS_STARTING_UP " left_hand 0 0 0 0 0 0 0 lost; right_hand 0 0 0 0 0 0 0 lost;\n"

Test(replay, poses_leave_unitys_axes_and_times_always_rise) {
    const float times[] = {0, 0, 1e-44f, 1, 1, 0.5f, NAN, 2};
    cr_assert_str_eq(frames_in(sample_replay("anon", 4, times, COUNT_OF(times))),
                     "1: head 1 1.7 -2 -0.1 -0.7 0.5 0.5;" SABERS_STARTING_UP
                     "2: head 2 1.7 -2 -0.1 -0.7 0.5 0.5;" SABERS_STARTING_UP);
}

Test(replay, a_name_that_was_counted_in_characters_is_stepped_over) {
    const float time = 1;
    assert_has(frames_in(sample_replay("プレイヤー", 5, &time, 1)), "1: head 1 1.7 -2");
    assert_has(frames_in(sample_replay("Zoë", 3, &time, 1)), "1: head 1 1.7 -2");
}

Test(replay, every_cut_is_refused) {
    const float times[] = {1, 2};
    span whole = sample_replay("anon", 4, times, COUNT_OF(times));
    for (size_t size = 4; size < whole.size; size++)
        assert_has(frames_in((span){whole.bytes, size}), "cut short");
    assert_has(frames_in((span){whole.bytes, whole.size - 1}), "frame 2 of 2");
    assert_has(frames_in((span){"\x69\x3d\x2d\x44\x02", 5}), "version 2");
    assert_has(frames_in(sample_replay("anon", 4, times, 0)), "no frames");
}

Test(csv, a_cut_keeps_the_frames_before_it_or_is_refused) {
    size_t last_row = (size_t)(strstr(PLAIN, "0.75") - PLAIN);
    for (size_t size = 0; size < strlen(PLAIN); size++) {
        const char *read = frames_in((span){PLAIN, size});
        bool has_first_frame = strncmp(read, PLAIN_FRAMES, strcspn(PLAIN_FRAMES, "\n")) == 0;
        cr_assert(size < last_row ? read[0] != '\0' : has_first_frame || strstr(read, "line 4"), "%s", read);
    }
}
