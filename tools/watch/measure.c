// Measures the calibrator's watch on motion capture, and prints the tables of docs/calibration.md.
// Usage: measure_watch CLIP.bvh...
// Clips that share a skeleton are joined, and cut into runs of a minute. Each run starts from a pose of its own.
#include "calibration/user.h"

#include <stdio.h>
#include <stdlib.h>

enum { RUN_FRAMES = 60 * USER_RATE, SLIP_FRAME = 25 * USER_RATE, MOST_PERFORMERS = 64, MOST_RUNS = 4096 };

#define WOBBLE 0.005f

typedef struct moment {
    transform bones[BODY_BONE_COUNT];
} moment;

typedef struct performer {
    limber_avatar *avatar;
    moment *moments;
    size_t count;
} performer;

typedef struct cast {
    performer performers[MOST_PERFORMERS];
    size_t count;
} cast;

typedef struct trial {
    const char *name;
    uint32_t worn, slipping; // One of `slipping` slips in each run.
    float degrees, metres;
    bool is_restrapped; // It also gets a new rotation of its own.
    posture posture;
    strapping strapping;
    float wobble;
} trial;

typedef struct tally {
    int runs, found, blamed_wrongly, straps, on_wrong_bone[2];
    double delays[MOST_RUNS];
    mount_error before, after;
} tally;

typedef struct run {
    user user;
    limber_calibrator *calibrator;
    limber_body *body;
} run;

static void require(limber_status status, const limber_error *error) {
    if (status != LIMBER_OK) {
        (void)fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

// ---- The capture ----

static const rest_body *rest_of(const limber_avatar *avatar) {
    return lb_rig_rest_body(limber_avatar_get_rig(avatar));
}

static void add_clip(cast *cast, const char *path) {
    limber_avatar *avatar = NULL;
    limber_clip *clip = NULL;
    limber_error error;
    require(limber_avatar_load_file(path, NULL, &avatar, &error), &error);
    require(limber_avatar_read_clip(avatar, 0, &clip, &error), &error);
    performer *own = cast->performers;
    while (own->avatar && rest_of(own->avatar)->arm_span != rest_of(avatar)->arm_span)
        own++;
    cast->count += !own->avatar;
    size_t frames = (size_t)(limber_clip_get_key_time(clip, UINT32_MAX) * USER_RATE) + 1;
    moment *grown = realloc(own->moments, (own->count + frames) * sizeof *grown);
    if (!grown || cast->count == MOST_PERFORMERS)
        require(LIMBER_ERROR_MEMORY, &(limber_error){.message = "too many clips"});
    own->moments = grown;
    for (size_t i = 0; i < frames; i++) {
        limber_pose pose;
        limber_clip_sample(clip, (double)i / USER_RATE, &pose);
        limber_rig_locate_bones(limber_avatar_get_rig(avatar), &pose, grown[own->count++].bones, BODY_BONE_COUNT);
    }
    limber_clip_destroy(clip);
    limber_avatar_destroy(own->avatar);
    own->avatar = avatar;
}

// ---- One run ----

static limber_calibrator_report feed(run *run, const limber_input *input) {
    limber_calibrator_report report = {.size = sizeof report};
    limber_calibrator_update(run->calibrator, input, NULL);
    limber_calibrator_get_report(run->calibrator, &report);
    return report;
}

static void add_errors(run *run, uint32_t roles, mount_error *total, int *on_wrong_bone) {
    const limber_calibration *record = limber_calibrator_get_calibration(run->calibrator);
    limber_body_set_calibration(run->body, record);
    limber_tracker_info tracker = {.size = sizeof tracker};
    for (uint32_t i = 0; limber_calibration_get_tracker(record, i, &tracker) == LIMBER_OK; i++) {
        if (!(roles & 1U << tracker.role))
            continue;
        mount_error error = user_mount_error(&run->user, run->body, tracker.role);
        total->metres += error.metres;
        total->degrees += error.degrees;
        *on_wrong_bone += tracker.bone != user_strap(&run->user, tracker.role)->bone;
    }
}

static limber_role nth_role(uint32_t roles, int index) {
    for (limber_role role = 0; roles; role = (role + 1) % LIMBER_ROLE_COUNT)
        if (roles & 1U << role && index-- == 0)
            return role;
    return LIMBER_ROLE_UNKNOWN;
}

static void slip(user *user, const trial *trial, limber_role role) {
    float sign = roll(&user->dice, -1, 1) < 0 ? -1.0f : 1.0f;
    user_slip(user, role, sign * trial->degrees, sign * trial->metres);
    if (trial->is_restrapped)
        user_strap(user, role)->pose.rotation = roll_rotation(&user->dice);
}

static void play(run *run, const trial *trial, const performer *performer, size_t first, tally *tally) {
    user_wear(&run->user, trial->worn, trial->strapping);
    limber_pose pose = user_pose(&run->user, trial->posture);
    for (int frame = 0; frame < USER_RATE; frame++)
        feed(run, user_show(&run->user, &pose));
    run->user.wobble = trial->wobble;

    limber_role slipping = nth_role(trial->slipping, tally->runs++);
    uint32_t measured = slipping ? 1U << slipping : trial->worn;
    bool is_found = false;
    for (size_t frame = 0; frame < RUN_FRAMES; frame++) {
        if (frame == SLIP_FRAME && slipping)
            slip(&run->user, trial, slipping);
        if (frame == (slipping ? SLIP_FRAME : 0))
            add_errors(run, measured, &tally->before, &tally->on_wrong_bone[0]);
        const moment *moment = &performer->moments[(first + frame) % performer->count];
        limber_calibrator_report report = feed(run, user_show_bones(&run->user, moment->bones));
        if (!(report.events & LIMBER_CALIBRATOR_EVENT_SLIPPED))
            continue;
        bool is_right = report.slipped_role == slipping && frame >= SLIP_FRAME;
        tally->blamed_wrongly += !is_right;
        if (is_right && !is_found)
            tally->delays[tally->found++] = (double)(frame - SLIP_FRAME) / USER_RATE;
        is_found = is_found || is_right;
    }
    add_errors(run, measured, &tally->after, &tally->on_wrong_bone[1]);
    tally->straps += slipping ? 1 : run->user.strap_count;
}

// ---- Tables ----

static void play_all(const cast *cast, const trial *trial, tally *tally) {
    limber_prefs *prefs = NULL;
    limber_error error;
    require(limber_prefs_create(NULL, &prefs, &error), &error);
    require(limber_prefs_set_text(prefs, "hands.pose", "wrist", &error), &error);
    limber_calibrator_options options = {.size = sizeof options, .prefs = prefs};
    *tally = (struct tally){0};
    for (const performer *performer = cast->performers; performer->avatar; performer++) {
        for (size_t first = 0; first < performer->count && tally->runs < MOST_RUNS; first += RUN_FRAMES) {
            run run = {.user = user_make(limber_avatar_get_rig(performer->avatar), (uint64_t)tally->runs + 1)};
            require(limber_calibrator_create(&options, &run.calibrator, &error), &error);
            require(limber_body_create(run.user.rig, NULL, &run.body, &error), &error);
            play(&run, trial, performer, first, tally);
            limber_body_destroy(run.body);
            limber_calibrator_destroy(run.calibrator);
        }
    }
    limber_prefs_destroy(prefs);
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_row(const cast *cast, trial trial) {
    static tally tally;
    play_all(cast, &trial, &tally);
    printf("| %d | %s ", trial.worn == SIX_POINTS ? 6 : 11, trial.name);
    qsort(tally.delays, (size_t)tally.found, sizeof *tally.delays, compare);
    if (trial.slipping && !tally.found)
        printf("| 0 of %d | | %d ", tally.runs, tally.blamed_wrongly);
    else if (trial.slipping)
        printf("| %d of %d | %.0f s | %d ", tally.found, tally.runs, tally.delays[tally.found / 2],
               tally.blamed_wrongly);
    else
        printf("| %d in %d min | %d, %d of %d ", tally.blamed_wrongly, tally.runs, tally.on_wrong_bone[0],
               tally.on_wrong_bone[1], tally.straps);
    printf("| %.2f cm, %.1f° | %.2f cm, %.1f° |\n", 100 * tally.before.metres / tally.straps,
           tally.before.degrees / tally.straps, 100 * tally.after.metres / tally.straps,
           tally.after.degrees / tally.straps);
    (void)fflush(stdout);
}

static void print_refinement(const cast *cast, uint32_t worn) {
    print_row(cast, (trial){"Exact T-pose, rigid straps", worn, .posture = T_POSE});
    print_row(cast, (trial){"Exact T-pose", worn, .posture = T_POSE, .wobble = WOBBLE});
    print_row(cast, (trial){"Sloppy pose", worn, .posture = SLOPPY_POSE, .wobble = WOBBLE});
    print_row(cast, (trial){"Feet 12 cm wider", worn, .posture = {.leg_spread = 4}, .wobble = WOBBLE});
    print_row(cast, (trial){"On shins, forearms, ankles", worn, .strapping = STRAP_LOW, .wobble = WOBBLE});
}

static void print_slips(const cast *cast, uint32_t worn) {
    static const trial slips[] = {
        {"Turned 15°", .degrees = 15},  {"Turned 30°", .degrees = 30},
        {"Turned 90°", .degrees = 90},  {"Slid 3 cm", .metres = 0.03f},
        {"Slid 6 cm", .metres = 0.06f}, {"Re-strapped", .degrees = 20, .metres = 0.02f, .is_restrapped = true},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        trial trial = slips[i];
        trial.worn = trial.slipping = worn;
        trial.wobble = WOBBLE;
        print_row(cast, trial);
    }
}

int main(int count, char **paths) {
    static cast cast;
    if (count < 2)
        require(LIMBER_ERROR_ARGUMENT, &(limber_error){.message = "Usage: measure_watch CLIP.bvh..."});
    for (int i = 1; i < count; i++)
        add_clip(&cast, paths[i]);
    puts("| Points | Calibration | False alarms | On the wrong bone: before, after | Error before | After a minute |");
    puts("|---|---|---|---|---|---|");
    print_refinement(&cast, SIX_POINTS);
    print_refinement(&cast, ELEVEN_POINTS);
    puts("\n| Points | Slip | Found | Median delay | Wrong blame | Error before | After 35 s |");
    puts("|---|---|---|---|---|---|---|");
    print_slips(&cast, SIX_POINTS);
    print_slips(&cast, ELEVEN_POINTS);
    return EXIT_SUCCESS;
}
