#include "live/status.h"

#include "common/system.h"
#include "common/terminal.h"
#include "live/platform.h"

#include <stdarg.h>
#include <string.h>

#define TERMINAL_PERIOD 0.1 // Seconds.
#define LOG_PERIOD 1.0
#define ADVICE_PERIOD 1.5

typedef struct line {
    char text[STATUS_SIZE];
    size_t length;
} line;

// A serial may hold anything, and the line's width must be known, so all but plain ASCII shows as '?'.
static void add(line *line, const char *text) {
    for (; *text && line->length < sizeof line->text - 1; text++)
        line->text[line->length++] = (char)(*text >= ' ' && *text <= '~' ? *text : '?');
}

static void add_device(line *line, device_state state, const char *label, int *count) {
    if ((*count)++ == 0) {
        add(line, line->length > 0 ? " | " : "");
        add(line, device_state_words[state]);
        add(line, ":");
    }
    add(line, " ");
    add(line, label);
}

// Both of a pair are one word, so that eleven devices fit on a line.
static void add_group(line *line, device_state state, const listed_device *devices, size_t device_count) {
    static const char *const pairs[LIMBER_ROLE_COUNT] = {
        [LIMBER_ROLE_LEFT_HAND] = "hands",         [LIMBER_ROLE_LEFT_FOOT] = "feet",
        [LIMBER_ROLE_LEFT_KNEE] = "knees",         [LIMBER_ROLE_LEFT_ELBOW] = "elbows",
        [LIMBER_ROLE_LEFT_SHOULDER] = "shoulders",
    };
    bool has[LIMBER_ROLE_COUNT + 1] = {false};
    for (size_t i = 0; i < device_count; i++)
        has[devices[i].role] |= devices[i].state == state;
    int count = 0;
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        bool is_pair = pairs[role] && has[role] && has[role + 1];
        if (has[role])
            add_device(line, state, is_pair ? pairs[role] : limber_role_name(role), &count);
        role += is_pair;
    }
    for (size_t i = 0; i < device_count; i++)
        if (devices[i].role == LIMBER_ROLE_UNKNOWN && devices[i].state == state)
            add_device(line, state, lb_file_name(devices[i].name), &count);
}

static line describe(const device_monitor *monitor, limber_source_state state, const solver *solver) {
    line line = {0};
    add(&line, state == LIMBER_SOURCE_WAITING ? "waiting for the runtime" : "");
    add(&line, state == LIMBER_SOURCE_UNFOCUSED ? "not in focus" : "");
    listed_device devices[MOST_LISTED];
    for (size_t i = 0; i < monitor->count; i++)
        devices[i] = solver ? as_solved(monitor->devices[i], solver) : monitor->devices[i];
    for (device_state group = 0; group < DEVICE_STATE_COUNT; group++)
        add_group(&line, group, devices, monitor->count);
    add(&line, line.length == 0 ? "no devices" : "");
    return line;
}

void say(const char *format, ...) {
    char text[2 * LONGEST_PATH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    clear_progress();
    print_text(stdout, text, 0);
    putchar('\n');
    fflush(stdout);
}

static void say_notes(feed *feed) {
    for (const char *note; (note = feed_next_note(feed));)
        say("%s", note);
}

void status_finish(feed *feed) {
    clear_progress();
    say_notes(feed);
}

void status_show(status_line *status, feed *feed, const limber_input *input, const solver *solver) {
    device_monitor_update(&status->monitor, input);
    say_notes(feed);
    double time = now();
    bool has_advice = solver && solver->frames > 0 && solver->calibration.report.reason != status->advice;
    if (has_advice && time >= status->next_advice_time) {
        status->advice = solver->calibration.report.reason;
        status->next_advice_time = time + ADVICE_PERIOD;
        say("%s", status->advice);
    }
    if (time < status->next_time)
        return;

    int width = terminal_width();
    line devices = describe(&status->monitor, feed->report.state, solver);
    char whole[STATUS_SIZE + 32];
    snprintf(whole, sizeof whole, "%d:%02d %s", (int)(feed->time / 60), (int)fmod(feed->time, 60), devices.text);
    status->next_time = time + TERMINAL_PERIOD;
    if (width > 0) {
        print_progress("%.*s", width - 1, whole);
    } else if (strcmp(devices.text, status->logged) != 0) {
        memcpy(status->logged, devices.text, sizeof status->logged);
        status->next_time = time + LOG_PERIOD;
        say("%s", whole);
    }
}
