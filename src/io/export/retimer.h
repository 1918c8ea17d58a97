// Cuts and resamples one animation's frames as they come. Times in are seconds from its first frame.
#ifndef LIMBER_IO_EXPORT_RETIMER_H
#define LIMBER_IO_EXPORT_RETIMER_H

#include "animate/resampler.h"
#include "io/bvh/write.h"

// Takes each frame that comes out, with its time on the file's clock.
typedef struct frame_sink {
    limber_status (*put)(void *context, size_t animation, const timed_pose *frame, limber_error *error);
    void *context;
    size_t animation;
} frame_sink;

typedef struct retimer {
    frame_sink sink;
    double from, to;  // The part to keep. Once a frame is kept, `from` is that frame's time.
    double file_from; // Where `from` is on the file's clock.
    double step;      // Between the frames to make, or 0 to keep them as they come.
    double stretch;   // File seconds to one of its own.
    uint32_t planned; // How many to make, or 0 for as many as fit.
    uint32_t made;
    resampler curve;
} retimer;

limber_status lb_check_writer_options(const limber_writer_options *options, limber_format format, limber_error *error);

retimer lb_retimer_create(const limber_writer_options *options, const rest_body *body, frame_sink sink);

// Makes a loop of this length last a whole number of frames, so that it does not jump where it repeats.
void lb_retimer_fit_loop(retimer *in, double duration);

// For frames that are to come at these times: makes them evenly spaced, and says how many there will be.
limber_status lb_retimer_plan_even(retimer *in, const double *times, uint32_t count, bvh_timing *timing,
                                   limber_error *error);

limber_status lb_retimer_add(retimer *in, const timed_pose *frame, limber_error *error);

// `end` is the time of the last frame that came.
limber_status lb_retimer_finish(retimer *in, double end, limber_error *error);

#endif
