// A recording that is solved, or a capture that is played, a frame at a time.
#include "take/take.h"

#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"

#include <inttypes.h>
#include <stdlib.h>

#define USUAL_INTERVAL (1 / 90.0)
#define SHORTEST_INTERVAL 1e-4
#define LONGEST_INTERVAL 3600.0

static void keep_frame(take *take, const limber_body *body, const limber_rig *rig) {
    limber_pose_copy(take->pose, limber_body_get_pose(body));
    limber_rig_locate_bones(rig, take->pose, take->frame.bones, BODY_BONES);
    take->frame.time = take->solver.time;
    take->frame.targets = solver_targets(&take->solver);
    for (take->mark_count = 0; take->keeps_marks && take->mark_count < MOST_MARKS; take->mark_count++) {
        limber_mark *mark = &take->marks[take->mark_count];
        mark->size = sizeof *mark;
        if (limber_body_get_mark(body, (uint32_t)take->mark_count, mark) != LIMBER_OK)
            break;
    }
}

// ---- A recording ----

static void open_recording(take *take) {
    const limber_rig *rig = limber_avatar_get_rig(take->avatar);
    take->host = host_create(rig, &take->arguments);
    take->solver = solver_for(rig, &take->tracking, &take->arguments);
    take->solver.calibration = calibration_log_for(&take->arguments);
    take->smoother = smoother_create(&take->arguments);
    if (take->host.plan.is_desktop) {
        if (option_given(&take->arguments, &calibrate_at_option))
            die("--desktop drops every device, so leave out --calibrate-at");
        limber_calibrator_destroy(take->solver.calibrator);
        take->solver.calibrator = NULL;
    }
}

static bool solve_frame(take *take) {
    solver *solver = &take->solver;
    if (solver->frames == 0 && solver->calibrator && !option_given(&take->arguments, &as_live_option))
        run_first_pass(&take->tracking, solver, &take->arguments);
    const limber_input *input =
        take->smoother ? smoother_read(take->smoother, &take->tracking) : tracking_read(&take->tracking);
    if (!input) {
        solver_require_head(solver, take->tracking.path);
        require_triggered(&solver->calibration, solver->time);
        return false;
    }
    double time = solver->frames > 0 ? input->time - solver->start : 0;
    solver_update(solver, host_prepare(&take->host, solver->body, input, time));
    keep_frame(take, solver->body, solver->rig);
    return true;
}

// ---- A capture ----

static void step(take *take) {
    limber_error error;
    limber_status status = limber_playback_step(take->playback, &error);
    take->has_next = status != LIMBER_END;
    if (take->has_next)
        require(status, take->tracking.path, &error);
    take->played.size = sizeof take->played;
    limber_playback_get_report(take->playback, &take->played);
}

static void adjust_prefs(void *arguments, limber_prefs *prefs) {
    configure_prefs(prefs, arguments);
}

static void open_capture(take *take, bool insists) {
    const char *path = take->tracking.path;
    const option *needless =
        first_given(&take->arguments, (const option *const[]){HOST_OPTIONS, CALIBRATION_OPTIONS, FIRST_PASS_OPTIONS,
                                                              &smooth_option, NULL});
    if (needless)
        die("%s: is a capture, which has its own controls and calibration; leave out %s", path, needless->name);

    limber_playback_options options = {.size = sizeof options,
                                       .rig = insists ? limber_avatar_get_rig(take->avatar) : NULL,
                                       .adjust_prefs = adjust_prefs,
                                       .context = &take->arguments};
    limber_stream_in stream = tracking_stream(&take->tracking);
    limber_error error;
    require(limber_playback_open(&stream, &options, &take->playback, &error), path, &error);
    if (!insists)
        take->avatar = limber_playback_get_avatar(take->playback);
    take->last_interval = USUAL_INTERVAL;
    step(take);
    if (!take->has_next)
        die("%s: the capture has no updates", path);
}

// A file's times must rise, but a host's clock may stall, go back or be no number at all.
static void advance_clock(take *take) {
    double interval = take->played.input->time - take->last_input_time;
    if (take->solver.frames++ > 0) {
        if (interval >= SHORTEST_INTERVAL && interval <= LONGEST_INTERVAL)
            take->last_interval = interval;
        take->solver.time += take->last_interval;
    }
    take->last_input_time = take->played.input->time;
}

static float floor_of(const limber_input *input, float scale) {
    float height = input->play_space ? input->play_space->pose.position.y : 0;
    float ground = input->ground ? fminf(input->ground[LIMBER_LEFT].height, input->ground[LIMBER_RIGHT].height) : NAN;
    return scale * (isfinite(ground) ? ground : height);
}

static bool play_frame(take *take) {
    if (!take->has_next)
        return false;
    const limber_body *body = limber_playback_get_body(take->playback);
    advance_clock(take);
    bool is_posed = take->played.kind != LIMBER_UPDATE_TARGETS;
    take->target_frames += !is_posed;
    do {
        if (take->played.first_difference == take->played.update_count)
            take->first_difference_time = take->solver.time;
        solver_read(&take->solver, body);
        keep_frame(take, body, take->played.rig);
        take->floor = floor_of(take->played.input, take->solver.report.scale);
        step(take);
    } while (take->has_next && take->played.kind == LIMBER_UPDATE_LATE);
    if (is_posed)
        solver_count(&take->solver);
    return true;
}

static void print_origin(const limber_playback_report *played) {
    fputs("Captured by Limber ", stdout);
    print_text(stdout, played->version, 0);
    if (*played->label) {
        fputs(" in ", stdout);
        print_text(stdout, played->label, 0);
    }
    printf(", and played by %s.\n", limber_version());
}

void take_print_verdict(const take *take) {
    const limber_playback_report *played = &take->played;
    if (!take->playback)
        return;
    print_origin(played);
    const option *change = first_given(&take->arguments, (const option *const[]){&avatar_option, SOLVE_OPTIONS, NULL});
    if (played->difference_count == 0)
        printf("All %" PRIu64 " updates match the capture bit for bit.\n", played->update_count);
    else
        printf("%" PRIu64 " of %" PRIu64 " updates differ from the capture. The first is number %" PRIu64
               ", %.3f s in.\n",
               played->difference_count, played->update_count, played->first_difference, take->first_difference_time);
    if (played->difference_count > 0 && change)
        printf("That may be the work of %s.\n", change->name);
    if (take->target_frames > 0)
        printf("In %zu frames the host asked only for targets, so the pose did not move.\n", take->target_frames);
    const char *note = NULL;
    for (uint32_t i = 0; (note = limber_playback_get_note(take->playback, i)); i++) {
        print_text(stdout, note, 0);
        putchar('\n');
    }
}

// ---- Either ----

tracking take_tracking(const char *path, const arguments *arguments, const struct arguments *skeleton) {
    return tracking_open_with(path, arguments, skeleton, !option_given(arguments, &as_live_option));
}

take *take_open(tracking tracking, const limber_avatar *avatar, bool insists, const arguments *arguments) {
    take *opened = allocate(1, sizeof *opened);
    *opened = (take){.arguments = *arguments, .avatar = avatar, .tracking = tracking, .pose = create_pose()};
    if (tracking.is_capture)
        open_capture(opened, insists);
    else
        open_recording(opened);
    return opened;
}

void take_close(take *take) {
    limber_playback_destroy(take->playback);
    solver_destroy(&take->solver);
    smoother_destroy(take->smoother);
    host_destroy(&take->host);
    tracking_close(&take->tracking);
    limber_pose_destroy(take->pose);
    free(take);
}

static void add_time(timeline *frames, double time) {
    frames->times = grow(frames->times, frames->count, sizeof *frames->times);
    frames->times[frames->count++] = time;
}

timeline take_read_times(take *take) {
    timeline frames = {0};
    if (!tracking_can_rewind(&take->tracking))
        return frames;
    if (take->playback) { // Its clock is known only by playing it.
        struct take *trial = take_open(take_tracking(take->tracking.path, &take->arguments, NULL), take->avatar, false,
                                       &take->arguments);
        while (take_next(trial))
            add_time(&frames, trial->frame.time);
        take_close(trial);
        return frames;
    }
    double start = 0;
    for (const limber_input *input; (input = tracking_read(&take->tracking));) {
        start = frames.count == 0 ? input->time : start;
        add_time(&frames, input->time - start);
    }
    tracking_rewind(&take->tracking, &take->arguments);
    return frames;
}

bool take_next(take *take) {
    return take->playback ? play_frame(take) : solve_frame(take);
}
