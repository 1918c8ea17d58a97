#include "take/sink.h"

#include "common/system.h"
#include "common/terminal.h"
#include "files/export_options.h"

#include <stdlib.h>

enum { RESAMPLING_FRAMES = 2 }; // How many after a time shape the curve there.

static void open_writer(sink *sink, take *take, limber_format format) {
    const char *path = sink->output.path;
    limber_stream_out stream = output_stream(&sink->output);
    limber_error error;
    require(limber_writer_create(take->avatar, format, &stream, &sink->writer, &error), path, &error);
    require(limber_writer_set_options(sink->writer, &sink->options, &error), path, &error);
    // BVH states its length first, so it streams only if the times are known.
    timeline frames = format == LIMBER_FORMAT_BVH ? take_read_times(take) : (timeline){0};
    if (frames.count > 0)
        require(limber_writer_expect_times(sink->writer, frames.times, frames.count, &error), path, &error);
    free(frames.times);
}

static void open_capture(sink *sink, const take *take) {
    if (take->playback)
        die("%s: is a capture already; write .glb, .vrm, .vrma, .bvh or .json from it", take->tracking.path);
    const option *idle = first_given(&take->arguments, (const option *const[]){&start_option, &fps_option, NULL});
    if (idle)
        die("%s: a capture holds every update from the first, so leave out %s", sink->output.path, idle->name);
    limber_stream_out stream = output_stream(&sink->output);
    limber_capture_options options = {.size = sizeof options, .label = "limber solve"};
    limber_error error;
    require(limber_capture_create(take->solver.body, &stream, &options, &sink->capture, &error), sink->output.path,
            &error);
}

void sink_open(sink *sink, take *take, const option *option) {
    *sink = (struct sink){.output = output_open(&take->arguments, option)};
    const char *path = sink->output.path;
    sink->options = read_export_options(&take->arguments, path);
    limber_format format = 0;
    if (find_format(path, &format))
        open_writer(sink, take, format);
    else if (has_extension(path, ".limbcap"))
        open_capture(sink, take);
    else if (has_extension(path, ".json"))
        sink->json = bones_json_begin(sink->output.file, limber_avatar_get_rig(take->avatar), &sink->options);
    else
        die("%s: the output's name must end in .glb, .vrm, .vrma, .bvh, .json or .limbcap", path);
}

void sink_add(sink *sink, const take *take) {
    limber_error error;
    if (sink->writer)
        require(limber_writer_add(sink->writer, take->frame.time, take->pose, &error), sink->output.path, &error);
    else if (sink->json)
        bones_json_add(sink->json, &take->frame, take->pose, &take->solver.report);
    sink->late_frames += take->frame.time > sink->options.to + (sink->capture ? -TIME_SLACK : TIME_SLACK);
}

bool sink_is_full(const sink *sink) {
    return sink->late_frames >= (sink->capture ? 1 : RESAMPLING_FRAMES);
}

void sink_finish(sink *sink, const take *take) {
    limber_error error;
    if (sink->writer)
        require(limber_writer_finish(sink->writer, &error), sink->output.path, &error);
    else if (sink->capture)
        require(limber_capture_finish(sink->capture, &error), sink->output.path, &error);
    else if (!bones_json_finish(sink->json))
        die("%s: the motion lasts %.2f s, and has no frame in the part to keep", sink->output.path, take->frame.time);
    limber_writer_destroy(sink->writer);
    limber_capture_destroy(sink->capture);
    output_finish(&sink->output);
}
