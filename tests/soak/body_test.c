// A player dances one minute over and over, through a day of faults, with a calibrator watching and a remote body
// following. The last minute must be solved as well as the first.
#include "calibration/trial.h"
#include "soak/day.h"

enum { FRAMES = 60 * USER_RATE, MOST_DEVICES = 11, MEASURED_EVERY = 7 };

#define REMOTE_CLOCK 1.7e9 // Seconds ahead of the player's, as a Unix time is.

static struct {
    limber_device devices[MOST_DEVICES];
    vec3 joints[BODY_BONE_COUNT];
} dance[FRAMES];

static struct {
    trial trial;
    limber_body *remote;
    limber_sender *sender;
    limber_receiver *receiver;
    limber_play_space space;
    transform recentre; // Which the host does not announce.
    dice dice;
    long frames;
} day;

// It goes there and back, so that it has no seam.
static void record_dance(user *user) {
    for (int frame = 0; frame < FRAMES; frame++) {
        limber_pose pose = user_dance(user, 12 * (1 - cos(2.0 * PI * frame / FRAMES)));
        transform bones[BODY_BONE_COUNT];
        limber_rig_locate_bones(user->rig, &pose, bones, BODY_BONE_COUNT);
        user_show_bones(user, bones);
        memcpy(dance[frame].devices, user->devices, sizeof dance[frame].devices);
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
            dance[frame].joints[bone] = transform_point(user->corner, bones[bone].position);
    }
}

static void begin_day(uint32_t trackers) {
    day.trial = trial_calibrated(trackers, STRAP_USUAL, T_POSE, 1);
    day.trial.user.wobble = 0.002f;
    record_dance(&day.trial.user);
    day.space = (limber_play_space){TRANSFORM_IDENTITY, 1};
    day.recentre = TRANSFORM_IDENTITY;
    day.dice = (dice){1};
    assert_ok(limber_body_create(day.trial.user.rig, NULL, &day.remote, &error));
    assert_ok(limber_sender_create(day.trial.body, NULL, &day.sender, &error));
    assert_ok(limber_receiver_create(day.remote, NULL, &day.receiver, &error));
}

static void end_day(void) {
    limber_receiver_destroy(day.receiver);
    limber_sender_destroy(day.sender);
    limber_body_destroy(day.remote);
    trial_end(&day.trial);
}

TestSuite(day, .fini = end_day);

// ---- Faults ----

static bool chance(float share) {
    return roll(&day.dice, 0, 1) < share;
}

static transform roll_place(float nearest, float farthest) {
    vec3 way = quat_rotate(quat_about(VEC3_UP, roll(&day.dice, -PI, PI)), VEC3_FORWARD);
    vec3 place = vec3_scale(way, roll(&day.dice, nearest, farthest));
    return (transform){place, quat_about(VEC3_UP, roll(&day.dice, -PI, PI))};
}

static void teleport(void) {
    day.space.pose = roll_place(FAR_AWAY, FAR_AWAY + 100);
    day.space.pose.position.y = roll(&day.dice, -50, 50);
}

typedef struct faults {
    int lost_for[MOST_DEVICES]; // Frames.
    int stalled_for, frozen_for, offline_for;
} faults;

// Each comes a few times a minute.
static void roll_faults(faults *faults) {
    if (!chance(30.0f / FRAMES))
        return;
    int frames = (int)roll(&day.dice, 1, 3 * USER_RATE), kind = (int)roll(&day.dice, 0, MOST_DEVICES + 5);
    if (kind < MOST_DEVICES)
        faults->lost_for[kind] = frames;
    else if (kind == MOST_DEVICES)
        teleport();
    else if (kind == MOST_DEVICES + 1)
        day.recentre = roll_place(0, 2);
    else
        *(int *[]){&faults->stalled_for, &faults->frozen_for, &faults->offline_for}[(kind - MOST_DEVICES - 2) % 3] =
            frames;
}

static bool lasts(int *frames) {
    return *frames > 0 && (*frames)-- > 0;
}

// ---- Frames ----

static void send(const limber_input *input, double now, bool is_offline) {
    char packet[LIMBER_PACKET_CAPACITY];
    size_t size = 0;
    limber_sender_update(day.sender, input, NULL);
    while (limber_sender_take_packet(day.sender, packet, sizeof packet, &size, NULL) == LIMBER_OK)
        if (!is_offline)
            assert_ok(limber_receiver_give_packet(day.receiver, packet, size, REMOTE_CLOCK + now, &error));
}

// A frozen game repeats its last input, and a stalled one gives none.
static void play_frame(int minute, int frame, faults *faults) {
    static limber_device devices[MOST_DEVICES];
    static limber_play_space space;
    static limber_input input = {.size = sizeof input, .devices = devices, .play_space = &space};
    double now = 60.0 * minute + (double)frame / USER_RATE;
    if (!lasts(&faults->frozen_for)) {
        space = day.space;
        input.time = now;
        input.device_count = day.trial.user.input.device_count;
        for (uint32_t i = 0; i < input.device_count; i++) {
            devices[i] = dance[frame].devices[i];
            devices[i].pose = transform_mul(space.pose, transform_mul(day.recentre, devices[i].pose));
            devices[i].flags = lasts(&faults->lost_for[i]) ? LIMBER_DEVICE_LOST : 0;
        }
    }
    if (!lasts(&faults->stalled_for)) {
        trial_feed(&day.trial, &input);
        send(&input, now, lasts(&faults->offline_for));
        day.frames++;
    }
    if (frame % 2 == 0)
        limber_receiver_update(day.receiver, REMOTE_CLOCK + now, NULL);
}

// The mean distance of a body's joints from the dancer's at that time, in doubles. NaN if the pose is not finite.
static double error_of(const limber_body *body, double time) {
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(body, &report);
    limber_pose pose = *limber_body_get_pose(body);
    vec3 hips = pose.hips, origin = day.space.pose.position;
    pose.hips = (vec3){(float)(hips.x - (double)report.scale * origin.x),
                       (float)(hips.y - report.lift - (double)report.scale * origin.y),
                       (float)(hips.z - (double)report.scale * origin.z)};
    transform bones[BODY_BONE_COUNT];
    limber_rig_locate_bones(day.trial.user.rig, &pose, bones, BODY_BONE_COUNT);
    const vec3 *joints = dance[llround(time * USER_RATE) % FRAMES].joints;
    double sum = 0;
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
        sum += distance(vec3_scale(bones[bone].position, 1 / report.scale),
                        quat_rotate(day.space.pose.rotation, transform_point(day.recentre, joints[bone])));
    return sum / BODY_BONE_COUNT;
}

typedef struct errors {
    double local, remote;
} errors;

static errors play_minute(int minute, bool has_faults) {
    faults faults = {0};
    errors mean = {0, 0};
    for (int frame = 0; frame < FRAMES; frame++) {
        if (has_faults)
            roll_faults(&faults);
        play_frame(minute, frame, &faults);
        if (frame % MEASURED_EVERY != 0)
            continue;
        limber_receiver_report report = {.size = sizeof report};
        limber_receiver_get_report(day.receiver, &report);
        mean.local += error_of(day.trial.body, (double)frame / USER_RATE) * MEASURED_EVERY / FRAMES;
        mean.remote += error_of(day.remote, report.sender_time) * MEASURED_EVERY / FRAMES;
    }
    cr_assert(isfinite(mean.local) && isfinite(mean.remote), "in minute %d", minute);
    return mean;
}

// The day begins at the origin, after an hour in which the body learns its user's size. Each minute that is measured
// has one before it in which to settle.
static void play_day(const char *name, int usual, double most_error) {
    enum { START = 62, END = START + MINUTES };
    for (int minute = 1; minute < START - 2; minute++)
        if (is_played(minute, usual))
            play_minute(minute, false);
    play_minute(START - 2, false);
    errors first = play_minute(START - 1, false);
    teleport();
    for (int minute = START; minute < END; minute++)
        if (is_played(minute, usual))
            play_minute(minute, true);
    play_minute(END, false);
    errors last = play_minute(END + 1, false);
    cr_log_info("%s, %ld frames: %.2f then %.2f mm, and remotely %.2f then %.2f mm", name, day.frames, first.local / MM,
                last.local / MM, first.remote / MM, last.remote / MM);
    assert_below(first.local, most_error);
    // Inferred feet step otherwise in each minute, which moves its error by 1%. At 10 km a float's steps are 1 mm.
    assert_below(last.local, 1.02 * first.local + 0.5 * MM);
    assert_below(last.remote, 1.02 * first.remote + 0.5 * MM);
    cr_assert_eq(day.trial.slips, 0);
}

Test(day, of_three_points) {
    begin_day(0);
    play_day("Three points", 12, 0.15);
}

Test(day, of_eleven_points) {
    begin_day(ELEVEN_POINTS);
    play_day("Eleven points", 36, 0.01);
}
