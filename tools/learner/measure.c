// Measures the calibrator's learner on motion capture, and prints the tables of docs/accuracy.md.
// Usage: measure_learner all|refine|slips|unposed|stale CLIP.bvh...
// Clips that share a skeleton are joined, and cut into runs. Each run has straps of its own.
#include "calibration/user.h"
#include "track/calibration/record.h"

#include <stdio.h>
#include <stdlib.h>

enum { RUN_FRAMES = 60 * USER_RATE, SLIP_FRAME = 25 * USER_RATE, MOST_PERFORMERS = 128, MOST_RUNS = 4096 };
enum { SHORT_RUN_FRAMES = 20 * USER_RATE, CHECKS = 3, ANY_ROLES = 0 };

static const int check_frames[CHECKS] = {2 * USER_RATE, 5 * USER_RATE, SHORT_RUN_FRAMES - 1};

#define WOBBLE 0.005f
#define FLESH 15

typedef struct captured_pose {
    transform bones[BODY_BONE_COUNT];
} captured_pose;

typedef struct performer {
    limber_avatar *avatar;
    captured_pose *poses;
    size_t count;
} performer;

typedef struct cast {
    performer performers[MOST_PERFORMERS];
    size_t count;
} cast;

typedef enum beginning { BEGIN_POSED, BEGIN_UNPOSED, BEGIN_LOADED, BEGIN_RESTRAPPED, BEGIN_SWAPPED } beginning;

typedef struct trial {
    const char *name;
    uint32_t worn, slipping; // One of `slipping` slips in each run.
    float degrees, metres;
    bool is_restrapped; // It also gets a new rotation of its own.
    beginning beginning;
    posture posture;
    strapping strapping;
    bool is_rigid;
} trial;

typedef struct score {
    int straps, followed, in_wrong_role, on_wrong_bone;
    mount_error error; // The sum for those that are followed in their own role.
} score;

typedef struct tally {
    int runs, found, blamed_wrongly, spoiled;
    double delays[MOST_RUNS];
    score at[CHECKS];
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
    captured_pose *grown = realloc(own->poses, (own->count + frames) * sizeof *grown);
    if (!grown || cast->count == MOST_PERFORMERS)
        require(LIMBER_ERROR_MEMORY, &(limber_error){.message = "too many clips"});
    own->poses = grown;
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

static void add_score(run *run, uint32_t roles, score *score) {
    limber_body_set_calibration(run->body, limber_calibrator_get_live(run->calibrator));
    const limber_calibration *record = limber_calibrator_get_calibration(run->calibrator);
    for (const strap *strap = run->user.straps; strap < run->user.straps + run->user.strap_count; strap++) {
        if (!(roles & 1U << strap->role))
            continue;
        limber_tracker_info tracker = {.size = sizeof tracker, .name = ""}, each = tracker;
        for (uint32_t i = 0; limber_calibration_get_tracker(record, i, &each) == LIMBER_OK; i++)
            tracker = strcmp(each.name, strap->name) == 0 ? each : tracker;
        mount_error error = user_mount_error(&run->user, run->body, strap->role);
        score->straps++;
        score->in_wrong_role += tracker.role != strap->role && tracker.role != LIMBER_ROLE_UNKNOWN;
        if (!isfinite(error.metres))
            continue;
        score->followed++;
        score->on_wrong_bone += tracker.bone != strap->bone;
        score->error.metres += error.metres;
        score->error.degrees += error.degrees;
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

static void swap_sides(user *user) {
    for (limber_role role = LIMBER_ROLE_LEFT_FOOT; role < LIMBER_ROLE_COUNT; role += SIDE_COUNT) {
        strap *left = user_strap(user, role), *right = user_strap(user, role + 1);
        if (!left || !right)
            continue;
        strap was_left = *left;
        memcpy(left->name, right->name, sizeof left->name);
        memcpy(right->name, was_left.name, sizeof right->name);
    }
}

static void begin(run *run, const trial *trial) {
    user *user = &run->user;
    uint32_t some = (uint32_t)roll(&user->dice, 1, 255.9f) << LIMBER_ROLE_HIPS;
    user_wear(user, trial->worn == ANY_ROLES ? some : trial->worn, trial->strapping);
    limber_pose pose = user_pose(user, trial->posture);
    for (int frame = 0; frame < USER_RATE && trial->beginning != BEGIN_UNPOSED; frame++)
        feed(run, user_show(user, &pose));
    if (trial->beginning >= BEGIN_LOADED)
        limber_calibrator_set_calibration(run->calibrator, limber_calibrator_get_calibration(run->calibrator));
    for (int i = 0; trial->beginning == BEGIN_RESTRAPPED && trial->degrees != 0 && i < user->strap_count; i++)
        slip(user, trial, user->straps[i].role);
    if (trial->beginning >= BEGIN_RESTRAPPED && trial->degrees == 0)
        user_restrap(user, trial->strapping);
    if (trial->beginning == BEGIN_SWAPPED)
        swap_sides(user);
    user->wobble = trial->is_rigid ? 0 : WOBBLE;
    user->flesh = trial->is_rigid ? 0 : FLESH;
}

// Whether the record to save has lost a role or a mount that it began with.
static bool is_spoiled(const run *run, const limber_calibration *first) {
    const limber_calibration *saved = limber_calibrator_get_calibration(run->calibrator);
    for (uint32_t i = 0; i < first->tracker_count; i++) {
        const recorded_tracker *was = &first->tracker[i], *now = &saved->tracker[i];
        if (was->role && (now->role != was->role || vec3_distance(now->pose.position, was->pose.position) > 0))
            return true;
    }
    return false;
}

static size_t frames_of(const trial *trial) {
    return trial->beginning == BEGIN_POSED ? RUN_FRAMES : SHORT_RUN_FRAMES;
}

static void play(run *run, const trial *trial, const performer *performer, size_t first, tally *tally) {
    begin(run, trial);
    limber_role slipping = nth_role(trial->slipping, tally->runs++);
    int start = slipping ? SLIP_FRAME : 0, frames = (int)frames_of(trial);
    const int posed_checks[CHECKS] = {start, start + 10 * USER_RATE, frames - 1};
    const int *checks = trial->beginning == BEGIN_POSED ? posed_checks : check_frames;
    limber_calibration first_record = *limber_calibrator_get_calibration(run->calibrator);
    bool is_found = false, was_spoiled = false;
    for (int frame = 0; frame < frames; frame++) {
        if (frame == start && slipping)
            slip(&run->user, trial, slipping);
        for (int i = 0; i < CHECKS; i++)
            if (frame == checks[i])
                add_score(run, slipping ? 1U << slipping : UINT32_MAX, &tally->at[i]);
        const captured_pose *pose = &performer->poses[(first + (size_t)frame) % performer->count];
        limber_calibrator_report report = feed(run, user_show_bones(&run->user, pose->bones));
        was_spoiled = was_spoiled || is_spoiled(run, &first_record);
        if (!(report.events & LIMBER_CALIBRATOR_EVENT_SLIPPED))
            continue;
        bool is_right = trial->beginning >= BEGIN_RESTRAPPED || (report.slipped_role == slipping && frame >= start);
        tally->blamed_wrongly += !is_right;
        if (is_right && !is_found)
            tally->delays[tally->found++] = (double)(frame - start) / USER_RATE;
        is_found = is_found || is_right;
    }
    tally->spoiled += was_spoiled;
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
        for (size_t first = 0; first < performer->count && tally->runs < MOST_RUNS; first += frames_of(trial)) {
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

static void print_score(const score *score, bool with_roles) {
    double count = score->followed > 0 ? score->followed : 1;
    printf("| %.1f cm, %.1f°", 100 * score->error.metres / count, score->error.degrees / count);
    if (with_roles)
        printf("; %.1f%%, %.1f%%", 100.0 * score->followed / score->straps,
               100.0 * score->in_wrong_role / score->straps);
    putchar(' ');
}

static void print_row(const cast *cast, uint32_t worn, trial trial) {
    static tally tally;
    trial.worn = worn;
    play_all(cast, &trial, &tally);
    printf("| %s | %s ", worn == ANY_ROLES ? "4 to 11" : (worn == SIX_POINTS ? "6" : "11"), trial.name);
    qsort(tally.delays, (size_t)tally.found, sizeof *tally.delays, compare);
    if (trial.slipping || trial.beginning >= BEGIN_RESTRAPPED)
        printf("| %d of %d | %.1f s ", tally.found, tally.runs, tally.delays[tally.found / 2]);
    if (trial.beginning < BEGIN_RESTRAPPED)
        printf("| %d in %zu min ", tally.blamed_wrongly, (size_t)tally.runs * frames_of(&trial) / RUN_FRAMES);
    if (!trial.slipping && (trial.beginning == BEGIN_POSED || trial.beginning == BEGIN_LOADED))
        printf("| %d of %d ", tally.spoiled, tally.runs);
    for (int i = 0; i < CHECKS; i++)
        print_score(&tally.at[i], trial.beginning != BEGIN_POSED && trial.beginning != BEGIN_LOADED);
    if (!trial.slipping)
        printf("| %d of %d ", tally.at[CHECKS - 1].on_wrong_bone, tally.at[CHECKS - 1].straps);
    puts("|");
    (void)fflush(stdout);
}

static void print_refinement(const cast *cast, uint32_t worn) {
    print_row(cast, worn, (trial){"Exact T-pose, rigid straps", .is_rigid = true});
    print_row(cast, worn, (trial){"Exact T-pose", .posture = T_POSE});
    print_row(cast, worn, (trial){"Sloppy pose", .posture = SLOPPY_POSE});
    print_row(cast, worn, (trial){"On shins, forearms, ankles", .strapping = STRAP_LOW});
    print_row(cast, worn, (trial){"A saved record that is right", .beginning = BEGIN_LOADED});
}

static void print_slips(const cast *cast, uint32_t worn) {
    print_row(cast, worn, (trial){"Turned 30°", .slipping = worn, .degrees = 30});
    print_row(cast, worn, (trial){"Turned 90°", .slipping = worn, .degrees = 90});
    print_row(cast, worn, (trial){"Slid 8 cm", .slipping = worn, .metres = 0.08f});
    print_row(cast, worn, (trial){"Re-strapped", .slipping = worn, .degrees = 20, .is_restrapped = true});
}

static void print_unposed(const cast *cast, uint32_t worn) {
    print_row(cast, worn, (trial){"Usual places", .beginning = BEGIN_UNPOSED});
    print_row(cast, worn, (trial){"Any side", .beginning = BEGIN_UNPOSED, .strapping = STRAP_ANY_SIDE});
    print_row(cast, worn, (trial){"On shins, forearms, ankles", .beginning = BEGIN_UNPOSED, .strapping = STRAP_LOW});
}

static void print_stale(const cast *cast, uint32_t worn) {
    print_row(cast, worn, (trial){"Each turned 45°", .beginning = BEGIN_RESTRAPPED, .degrees = 45});
    print_row(cast, worn, (trial){"All put on again", .beginning = BEGIN_RESTRAPPED});
    print_row(cast, worn, (trial){"And left for right", .beginning = BEGIN_SWAPPED});
}

static const struct {
    const char *name, *heading;
    void (*print)(const cast *, uint32_t);
} tables[] = {
    {"refine", "Calibration | False alarms | Saved otherwise | At first | Soon after | At the end | On the wrong bone",
     print_refinement},
    {"slips", "Slip | Found | Median delay | Wrong blame | At first | After 10 s | After 35 s", print_slips},
    {"unposed", "Straps | False alarms | After 2 s | After 5 s | After 20 s | On the wrong bone", print_unposed},
    {"stale", "Straps | Noticed | Median delay | After 2 s | After 5 s | After 20 s | On the wrong bone", print_stale},
};

int main(int count, char **words) {
    static cast cast;
    if (count < 3)
        require(LIMBER_ERROR_ARGUMENT,
                &(limber_error){.message = "Usage: measure_learner all|refine|slips|unposed|stale CLIP.bvh..."});
    for (int i = 2; i < count; i++)
        add_clip(&cast, words[i]);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (strcmp(words[1], "all") != 0 && strcmp(words[1], tables[i].name) != 0)
            continue;
        printf("\n| Points | %s |\n", tables[i].heading);
        tables[i].print(&cast, SIX_POINTS);
        tables[i].print(&cast, ELEVEN_POINTS);
        if (tables[i].print == print_unposed)
            tables[i].print(&cast, ANY_ROLES);
    }
    return EXIT_SUCCESS;
}
