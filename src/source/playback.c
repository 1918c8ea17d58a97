// Plays a recording against the host's clock.
#include "base/error.h"
#include "source/source.h"

typedef struct playback {
    limber_recording *recording;
    bool has_started;
    double start, recorded_start; // The first frame's time on the host's clock, and on the recording's.
    const limber_input *next;     // NULL once the recording has ended or failed.
} playback;

static double host_time(const playback *playback, double recorded) {
    return playback->start + (recorded - playback->recorded_start);
}

static limber_status push_frame(const playback *playback, double time, limber_source *source, limber_error *error) {
    const limber_input *frame = playback->next;
    for (uint32_t i = 0; i < frame->device_count; i++) {
        limber_device device = frame->devices[i];
        device.time = host_time(playback, device.flags & LIMBER_DEVICE_TIMED ? device.time : frame->time);
        device.flags |= device.time < time ? LIMBER_DEVICE_TIMED : 0;
        TRY(lb_source_push_from(source, &device, frame, NULL, error));
    }
    return LIMBER_OK;
}

static limber_status play(void *context, double time, limber_source *source, limber_source_report *report,
                          limber_error *error) {
    playback *playback = context;
    // A recording repeats its outcome, so an end or a fault that was met while looking ahead is reported now.
    if (!playback->next)
        TRY(limber_recording_read(playback->recording, &playback->next, error));
    if (!playback->has_started) {
        playback->has_started = true;
        playback->start = time;
        playback->recorded_start = playback->next->time;
    }
    while (playback->next && host_time(playback, playback->next->time) <= time) {
        TRY(push_frame(playback, time, source, error));
        (void)limber_recording_read(playback->recording, &playback->next, NULL);
    }
    if (playback->next)
        report->next_time = host_time(playback, playback->next->time);
    return LIMBER_OK;
}

limber_status limber_source_create_from_recording(limber_recording *recording, const limber_source_options *options,
                                                  limber_source **source, limber_error *error) {
    *source = NULL;
    if (!recording)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no recording to play");
    TRY(lb_source_create((limber_reader){.read = play}, sizeof(playback), options, source, error));
    *(playback *)(*source)->reader.context = (playback){.recording = recording};
    return LIMBER_OK;
}
