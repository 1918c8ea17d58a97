// limber devices: what a source sees.
#include "commands/commands.h"
#include "common/terminal.h"
#include "live/device_monitor.h"
#include "live/feed.h"
#include "live/platform.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_WATCH 0.5   // Seconds for which a runtime is watched once it is running.
#define LONGEST_START 5.0 // Seconds.

static const char *const source_states[] = {"running", "unfocused", "waiting"};

// A file is read to its end at once.
static void watch(feed *feed, device_monitor *monitor, const arguments *arguments) {
    bool has_runtime = false;
    for (size_t i = 0; i < feed->part_count; i++)
        has_runtime |= !feed->parts[i].is_file;
    feed->speed = has_runtime ? 1 : INFINITY;
    bool is_brief = has_runtime && !option_given(arguments, &seconds_option);
    feed->seconds = is_brief ? LONGEST_START : feed->seconds;
    for (const limber_input *input; (input = feed_read(feed));) {
        device_monitor_update(monitor, input);
        if (is_brief && feed->report.state == LIMBER_SOURCE_RUNNING)
            feed->seconds = fmin(feed->seconds, feed->time + USUAL_WATCH);
    }
}

static const char *serial_of(const listed_device *device) {
    return device->role != LIMBER_ROLE_UNKNOWN && limber_role_find(device->name) == device->role ? "" : device->name;
}

static void print_table(feed *feed, const device_monitor *monitor) {
    print_text(stdout, feed->parts->name, 0);
    printf(" shows %zu device%s.\n", monitor->count, monitor->count == 1 ? "" : "s");
    if (monitor->count > 0)
        printf("\n  %-15s %-14s %7s %7s %7s  %s\n", "Role", "State", "x", "y", "z", "Name");
    for (const listed_device *device = monitor->devices; device < monitor->devices + monitor->count; device++) {
        vec3 at = device->pose.position;
        printf("  %-15s %-14s ", limber_role_name(device->role), device_state_words[device->state]);
        if (device->state == DEVICE_TRACKED)
            printf("%7.3f %7.3f %7.3f  ", at.x, at.y, at.z);
        else
            printf("%7s %7s %7s  ", "-", "-", "-");
        print_text(stdout, serial_of(device), 0);
        puts(device->has_fingers ? " (with fingers)" : device->is_joint ? " (body joint)" : "");
    }
    if (feed->report.state == LIMBER_SOURCE_UNFOCUSED)
        puts("\nThe runtime is withholding all but the head. Close its menu, and put the headset on.");
    if (feed->report.state == LIMBER_SOURCE_WAITING)
        puts("\nThe runtime has not started a session. Wake the headset, or restart the runtime.");
    for (const char *note; (note = feed_next_note(feed));) {
        putchar('\n');
        print_text(stdout, note, 0);
        putchar('\n');
    }
}

static void print_json(feed *feed, const device_monitor *monitor) {
    fputs("{\n  \"source\": ", stdout);
    print_json_string(stdout, feed->parts->name);
    printf(",\n  \"state\": \"%s\",\n  \"devices\": [", source_states[feed->report.state]);
    for (const listed_device *device = monitor->devices; device < monitor->devices + monitor->count; device++) {
        vec3 at = device->pose.position;
        printf("%s\n    {\"role\": \"%s\", \"name\": ", device == monitor->devices ? "" : ",",
               limber_role_name(device->role));
        print_json_string(stdout, serial_of(device));
        printf(", \"state\": \"%s\", \"fingers\": %s, \"joint\": %s, \"position\": ", device_state_words[device->state],
               device->has_fingers ? "true" : "false", device->is_joint ? "true" : "false");
        if (device->state == DEVICE_TRACKED)
            printf("[%.4f, %.4f, %.4f]}", at.x, at.y, at.z);
        else
            fputs("null}", stdout);
    }
    fputs("\n  ],\n  \"notes\": [", stdout);
    const char *separator = "";
    for (const char *note; (note = feed_next_note(feed)); separator = ", ") {
        fputs(separator, stdout);
        print_json_string(stdout, note);
    }
    puts("]\n}");
}

static int run(const arguments *arguments) {
    feed feed;
    feed_open(&feed, arguments, NULL);
    catch_stop_requests();
    device_monitor monitor = {0};
    watch(&feed, &monitor, arguments);
    if (option_given(arguments, &json_option))
        print_json(&feed, &monitor);
    else
        print_table(&feed, &monitor);
    feed_close(&feed);
    return EXIT_SUCCESS;
}

const command devices_command = {
    .name = "devices",
    .usage = "",
    .summary = "List the devices that a source sees.",
    .details =
        "A runtime is watched for half a second, and a file is read to its end. Each device is shown as it last was.",
    .example = "--source openvr",
    .options = (const option *const[]){SOURCE_OPTIONS, &seconds_option, &json_option, NULL},
    .run = run,
};
