#include "live/feed.h"

#include "common/system.h"
#include "common/terminal.h"
#include "live/platform.h"

#include <string.h>

#define LONGEST_SLEEP 0.05 // Seconds, so that a request to stop is soon heard.

const option source_option = {.name = "--source",
                              .value = "openxr|openvr|FILE",
                              .help = "Default: the runtimes that answer. A second one adds its trackers."};
const option rate_option = {.name = "--rate", .value = "HZ", .help = "How often a runtime is read. Default: 90."};
const option speed_option = {.name = "--speed", .value = "FACTOR", .help = "How fast a file is played. Default: 1."};
const option seconds_option = {.name = "--seconds", .value = "SECONDS", .help = "Stop after this much tracking."};

// ---- Files ----

// A motion file is whole in memory, and its clock starts at the feed's first read, which is at 0.
static limber_status perform(void *context, double time, limber_source *source, limber_source_report *report,
                             limber_error *error) {
    tracking *file = context;
    const motion *motion = &file->performance;
    if (file->next_frame == motion->count)
        return LIMBER_END;
    const limber_input *worn = NULL;
    while (file->next_frame < motion->count && motion->frames[file->next_frame].time - motion->frames->time <= time)
        worn = tracking_read(file);
    if (file->next_frame < motion->count)
        report->next_time = motion->frames[file->next_frame].time - motion->frames->time;
    limber_status status = worn ? limber_source_push(source, &worn->devices[WORN_HEAD], error) : LIMBER_OK;
    for (int i = WORN_WRISTS; worn && i < WORN_COUNT && status == LIMBER_OK; i++)
        status = limber_source_push_hand(source, &worn->devices[i], LIMBER_HAND_POSE_WRIST, NULL, error);
    return status;
}

// Such as "steamvr": neither a file, nor like the name of one.
static bool is_stray_word(const char *name) {
    if (strpbrk(name, "./\\"))
        return false;
    FILE *file = fopen(name, "rb");
    if (file)
        fclose(file);
    return !file;
}

static limber_status open_file_source(feed_part *part, const arguments *arguments, const limber_source_options *options,
                                      limber_error *error) {
    if (is_stray_word(part->name))
        die("--source takes openxr, openvr or a recording, and there is no file \"%s\"", part->name);
    part->is_file = true;
    part->file = tracking_open(part->name, arguments);
    if (part->file.is_capture)
        tracking_read(&part->file); // Which says why it cannot be.
    if (part->file.recording)
        return limber_source_create_from_recording(part->file.recording, options, &part->source, error);
    limber_reader reader = {.size = sizeof reader, .read = perform, .context = &part->file};
    return limber_source_create(&reader, options, &part->source, error);
}

// ---- The feed ----

static bool is_word(const char *text, const char *word) {
    while (*word && (*text | 0x20) == *word)
        text++, word++;
    return !*text && !*word;
}

static void open_part(feed_part *part, const arguments *arguments, const limber_source_options *options) {
    limber_error error;
    limber_status status = LIMBER_OK;
    if (is_word(part->name, "openxr"))
        status = open_openxr(options, &part->source, &error);
    else if (is_word(part->name, "openvr"))
        status = open_openvr(arguments, options, &part->source, &error);
    else
        status = open_file_source(part, arguments, options, &error);
    require(status, NULL, &error);
}

static void open_usual_parts(feed *feed, const arguments *arguments, const limber_source_options *options) {
    runtimes opened = open_usual_runtimes(arguments, options);
    if (opened.openxr)
        feed->parts[feed->part_count++] = (feed_part){.name = "openxr", .source = opened.openxr};
    if (opened.openvr)
        feed->parts[feed->part_count++] = (feed_part){.name = "openvr", .source = opened.openvr};
    if (opened.openxr && opened.openvr)
        limber_source_add_note(opened.openvr,
                               "SteamVR is running too, so its trackers are joined to OpenXR's devices.");
}

bool feed_is_live(const arguments *arguments) {
    size_t cursor = 0;
    const char *first = option_next(arguments, &source_option, &cursor);
    return !first || is_word(first, "openxr") || is_word(first, "openvr");
}

void feed_open(feed *feed, const arguments *arguments, const limber_prefs *prefs) {
    *feed = (struct feed){
        .report.size = sizeof feed->report,
        .period = 1 / option_number(arguments, &rate_option, 90, 10, 1000),
        .speed = option_number(arguments, &speed_option, 1, 0.01, 1000),
        .seconds = option_number(arguments, &seconds_option, INFINITY, 0.01, 1e6),
    };
    size_t cursor = 0;
    for (const char *name; (name = option_next(arguments, &source_option, &cursor));) {
        if (feed->part_count == MOST_SOURCES || (feed->part_count > 0 && strcmp(name, feed->parts->name) == 0))
            die("--source may be given twice at most, for two different sources");
        feed->parts[feed->part_count++].name = name;
    }

    limber_source_options options = {.size = sizeof options, .prefs = prefs};
    if (feed->part_count == 0)
        open_usual_parts(feed, arguments, &options);
    for (feed_part *part = feed->parts; part < feed->parts + feed->part_count; part++) {
        if (!part->source)
            open_part(part, arguments, &options);
        if (!part->is_file && feed->speed != 1)
            die("--speed is for files, and %s runs in real time", part->name);
    }
    if (!feed->parts[0].file.recording && !feed->parts[1].file.recording)
        refuse_recording_options(arguments, feed->parts->name);
    limber_error error;
    if (feed->part_count == MOST_SOURCES)
        require(limber_source_create_merged(feed->parts[0].source, feed->parts[1].source, NULL, &options, &feed->merged,
                                            &error),
                NULL, &error);
}

void feed_close(feed *feed) {
    limber_source_destroy(feed->merged);
    for (feed_part *part = feed->parts; part < feed->parts + feed->part_count; part++) {
        limber_source_destroy(part->source);
        if (part->is_file)
            tracking_close(&part->file);
    }
}

static limber_source *source_of(const feed *feed) {
    return feed->merged ? feed->merged : feed->parts->source;
}

static double played_time(const feed *feed) {
    return feed->speed == INFINITY ? INFINITY : (now() - feed->start) * feed->speed;
}

// A file's every frame is read at its own time, even if late. A runtime is read for the present, on a steady beat.
static double wait_for_frame(feed *feed) {
    if (feed->frames == 0) {
        feed->start = now();
        return 0;
    }
    bool is_scheduled = feed->report.next_time > feed->time;
    double due = is_scheduled ? feed->report.next_time : (floor(feed->time / feed->period) + 1) * feed->period;
    for (double left; (left = fmin(due, feed->seconds) - played_time(feed)) > 0 && !stop_is_requested();)
        sleep_for(fmin(left / feed->speed, LONGEST_SLEEP));
    if (!feed->parts->is_file)
        return played_time(feed);
    return is_scheduled ? due : feed->time; // With nothing scheduled, only its end is left.
}

// The one whose fault a message most likely names.
static const char *file_of(const feed *feed) {
    size_t files = 0;
    const char *name = NULL;
    for (const feed_part *part = feed->parts; part < feed->parts + feed->part_count; part++) {
        files += part->is_file;
        name = part->is_file ? part->name : name;
    }
    return files > 1 ? "one of the recordings" : name;
}

const limber_input *feed_read(feed *feed) {
    double time = wait_for_frame(feed);
    if (stop_is_requested() || time > feed->seconds)
        return NULL;
    const limber_input *input = NULL;
    limber_error error;
    limber_status status = limber_source_read(source_of(feed), time, &input, &error);
    if (status == LIMBER_END)
        return NULL;
    require(status, file_of(feed), &error);
    limber_source_get_report(source_of(feed), &feed->report);
    feed->time = time;
    feed->frames++;
    return input;
}

const char *feed_next_note(feed *feed) {
    const char *note = limber_source_get_note(source_of(feed), feed->notes_taken);
    feed->notes_taken += note != NULL;
    return note;
}
