#include "io/export/retimer.h"

#include "animate/clip.h"
#include "base/error.h"

#define TIME_SLACK 1e-4 // Seconds by which a frame may lie outside the part to keep, since files round their times.
#define FASTEST_RATE 1000.0f
#define MOST_FRAMES 1e7 // That resampling may make.

limber_status lb_check_writer_options(const limber_writer_options *options, limber_format format, limber_error *error) {
    if (!(options->frame_rate >= 0 && options->frame_rate <= FASTEST_RATE))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "frame_rate must be from 0 to %.0f", FASTEST_RATE);
    if (!(options->from >= 0 && options->from < LONGEST_CLIP) || (options->has_end && !(options->to >= options->from)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "from must be 0 or more, and to must not be before it");
    if (!(options->tolerance >= 0))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "tolerance must be 0 or more");
    if (options->tolerance > 0 && format == LIMBER_FORMAT_BVH)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "BVH has a row for every frame, so only GLB and VRMA can drop keys");
    return LIMBER_OK;
}

retimer lb_retimer_create(const limber_writer_options *options, const rest_body *body, frame_sink sink) {
    return (retimer){.sink = sink,
                     .from = options->from,
                     .to = options->has_end ? options->to : INFINITY,
                     .step = options->frame_rate > 0 ? 1.0 / options->frame_rate : 0,
                     .stretch = 1,
                     .curve.body = body};
}

void lb_retimer_fit_loop(retimer *in, double duration) {
    if (in->step == 0 || in->from > 0 || in->to < duration || duration < in->step)
        return;
    double step = duration / floor(duration / in->step + 0.5);
    in->stretch = in->step / step;
    in->step = step;
}

static bool is_kept(const retimer *in, double time) {
    return time >= in->from - TIME_SLACK && time <= in->to + TIME_SLACK;
}

// How many resampled frames fit in motion that lasts until `end`.
static limber_status count_frames(const retimer *in, double end, uint32_t *count, limber_error *error) {
    double fit = floor((fmin(end, in->to) - in->from + TIME_SLACK) / in->step) + 1;
    if (fit > MOST_FRAMES)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "at that rate, %.0f s of motion are over %.0f frames", end,
                    MOST_FRAMES);
    *count = (uint32_t)fmax(fit, 0);
    return LIMBER_OK;
}

static limber_status refuse_empty_part(double end, limber_error *error) {
    return FAIL(error, LIMBER_ERROR_ARGUMENT, "the motion lasts %.2f s, and has no frame in the part to keep", end);
}

limber_status lb_retimer_plan_even(retimer *in, const double *times, uint32_t count, bvh_timing *timing,
                                   limber_error *error) {
    *timing = (bvh_timing){.frame_time = in->step * in->stretch};
    double end = times[count - 1] - times[0];
    if (in->step > 0) {
        TRY(count_frames(in, end, &timing->frame_count, error));
    } else {
        uint32_t first = 0, kept = 0;
        for (uint32_t i = 0; i < count; i++)
            if (is_kept(in, times[i] - times[0]) && kept++ == 0)
                first = i;
        if (kept > 0)
            TRY(lb_bvh_choose_timing(times + first, kept, timing, error));
        if (!timing->is_as_given) {
            in->from = times[first] - times[0];
            in->step = timing->frame_time;
        }
    }
    in->planned = timing->frame_count;
    return in->planned > 0 ? LIMBER_OK : refuse_empty_part(end, error);
}

static limber_status put_frame(retimer *in, timed_pose frame, limber_error *error) {
    in->from = in->made++ == 0 ? frame.time : in->from;
    frame.time = in->file_from + (frame.time - in->from) * in->stretch;
    return in->sink.put(in->sink.context, in->sink.animation, &frame, error);
}

static limber_status resample(retimer *in, bool has_ended, limber_error *error) {
    double reach = resampler_reach(&in->curve);
    uint32_t count = in->planned;
    if (count == 0)
        TRY(count_frames(in, reach, &count, error));
    while (in->made < count && (has_ended || in->from + in->made * in->step <= reach)) {
        timed_pose frame;
        lb_resampler_sample(&in->curve, in->from + in->made * in->step, &frame);
        TRY(put_frame(in, frame, error));
    }
    return LIMBER_OK;
}

limber_status lb_retimer_add(retimer *in, const timed_pose *frame, limber_error *error) {
    if (in->step == 0)
        return is_kept(in, frame->time) ? put_frame(in, *frame, error) : LIMBER_OK;
    lb_resampler_push(&in->curve, frame);
    return resample(in, false, error);
}

limber_status lb_retimer_finish(retimer *in, double end, limber_error *error) {
    if (in->step > 0) {
        lb_resampler_push(&in->curve, &in->curve.keys[3].frame);
        TRY(resample(in, true, error));
    }
    if (in->made == 0)
        return refuse_empty_part(end, error);
    if (in->planned > 0 && in->made != in->planned)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the frames did not come at the times that were given for them");
    return LIMBER_OK;
}
