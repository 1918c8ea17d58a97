// Where a take's frames go.
#include "sink.h"

#include "bones_json.h"
#include "system.h"
#include "terminal.h"

static limber_format format_of(const char *path) {
    if (has_extension(path, ".bvh"))
        return LIMBER_FORMAT_BVH;
    if (has_extension(path, ".vrma"))
        return LIMBER_FORMAT_VRMA;
    if (has_extension(path, ".glb") || has_extension(path, ".vrm"))
        return LIMBER_FORMAT_GLB;
    die("%s: the output's name must end in .glb, .vrm, .vrma, .bvh, .json or .limbcap", path);
}

void sink_open(sink *sink, const take *take, const option *option) {
    *sink = (struct sink){.output = output_open(&take->arguments, option)};
    const char *path = sink->output.path;
    limber_stream_out stream = output_stream(&sink->output);
    limber_error error;
    if (has_extension(path, ".limbcap")) {
        if (take->playback)
            die("%s: is a capture already; write .glb, .vrm, .vrma, .bvh or .json from it", take->tracking.path);
        limber_capture_options options = {.size = sizeof options, .label = "limber solve"};
        require(limber_capture_create(take->solver.body, &stream, &options, &sink->capture, &error), path, &error);
    } else if (!has_extension(path, ".json")) {
        require(limber_writer_create(take->avatar, format_of(path), &stream, &sink->writer, &error), path, &error);
    }
}

void sink_add(sink *sink, const take *take) {
    limber_error error;
    if (sink->writer)
        require(limber_writer_add(sink->writer, take->frame.time, take->pose, &error), sink->output.path, &error);
    else if (!sink->capture)
        bones_json_write_frame(sink->output.file, take->solver.frames == 1, limber_avatar_get_rig(take->avatar),
                               &take->frame, &take->solver.report);
}

void sink_finish(sink *sink) {
    limber_error error;
    if (sink->writer)
        require(limber_writer_finish(sink->writer, &error), sink->output.path, &error);
    else if (sink->capture)
        require(limber_capture_finish(sink->capture, &error), sink->output.path, &error);
    else
        bones_json_write_end(sink->output.file);
    limber_writer_destroy(sink->writer);
    limber_capture_destroy(sink->capture);
    output_finish(&sink->output);
}
