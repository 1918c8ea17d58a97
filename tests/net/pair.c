#include "net/pair.h"

#include "body/body.h"
#include "limber/batch.h"

#include <stdlib.h>

#define POP 0.04 // Metres by which a joint's step changes from one frame to the next, as `limber eval` has it.

enum { SETUP_BIT = 1 << 4, POP_MARGIN = 3 };

pair *pair_open(const limber_rig *rig, link link, uint64_t seed) {
    pair *made = calloc(1, sizeof *made);
    cr_assert(made);
    made->rig = rig;
    made->link = link;
    made->dice.state = seed;
    cr_assert_eq(limber_prefs_create(NULL, &made->prefs, NULL), LIMBER_OK);
    cr_assert_eq(limber_body_create(rig, NULL, &made->local, NULL), LIMBER_OK);
    cr_assert_eq(limber_sender_create(made->local, NULL, &made->sender, NULL), LIMBER_OK);
    pair_rejoin(made, rig);
    pair_set(made, "hands.pose", "wrist");
    return made;
}

void pair_close(pair *pair) {
    limber_receiver_destroy(pair->receiver);
    limber_sender_destroy(pair->sender);
    limber_body_destroy(pair->remote);
    limber_body_destroy(pair->local);
    limber_prefs_destroy(pair->prefs);
    free(pair);
}

void pair_set(pair *pair, const char *name, const char *value) {
    cr_assert_eq(limber_prefs_set_text(pair->prefs, name, value, NULL), LIMBER_OK);
    limber_body_set_prefs(pair->local, pair->prefs);
    limber_sender_set_prefs(pair->sender, pair->prefs);
    limber_receiver_set_prefs(pair->receiver, pair->prefs);
}

void pair_rejoin(pair *pair, const limber_rig *rig) {
    limber_receiver_destroy(pair->receiver);
    limber_body_destroy(pair->remote);
    limber_net_options options = {.size = sizeof options, .prefs = pair->prefs};
    cr_assert_eq(limber_body_create(rig, NULL, &pair->remote, NULL), LIMBER_OK);
    cr_assert_eq(limber_receiver_create(pair->remote, &options, &pair->receiver, NULL), LIMBER_OK);
    pair->remote_rig = rig;
    pair->report = (limber_receiver_report){.size = sizeof pair->report};
    pair->shown_count = 0;
}

void pair_calibrate(pair *pair, user *user, uint32_t roles) {
    limber_calibrator_options options = {.size = sizeof options, .prefs = pair->prefs};
    limber_calibrator *calibrator = NULL;
    cr_assert_eq(limber_calibrator_create(&options, &calibrator, NULL), LIMBER_OK);
    user_wear(user, roles, STRAP_USUAL);
    limber_pose pose = user_pose(user, T_POSE);
    for (int frame = 0; frame < 1.2 * USER_RATE; frame++)
        limber_calibrator_update(calibrator, user_show(user, &pose), NULL);
    limber_calibration_info info = {.size = sizeof info};
    limber_calibration_get_info(limber_calibrator_get_calibration(calibrator), &info);
    cr_assert(info.pose == LIMBER_CALIBRATION_T_POSE && info.roles == roles, "the user did not calibrate");
    limber_body_set_calibration(pair->local, limber_calibrator_get_calibration(calibrator));
    limber_calibrator_destroy(calibrator);
}

// ---- The link ----

static double receiver_time(const pair *pair, double time) {
    return pair->link.offset + (1 + pair->link.drift) * time;
}

static float chance_of_loss(link link, bool is_losing) {
    if (link.burst == 0)
        return link.loss;
    return is_losing ? 1 - 1 / link.burst : link.loss / (1 - link.loss) / link.burst;
}

static void post(pair *pair, parcel parcel) {
    bool is_setup = (parcel.bytes[0] & SETUP_BIT) != 0;
    size_t *longest = is_setup ? &pair->tally.longest_setup : &pair->tally.longest_frame;
    *longest = parcel.count > *longest ? parcel.count : *longest;
    pair->tally.bytes += (double)parcel.count;
    pair->last[is_setup] = parcel;

    pair->is_losing = roll(&pair->dice, 0, 1) < chance_of_loss(pair->link, pair->is_losing);
    int copies = pair->is_losing ? 0 : 1 + (roll(&pair->dice, 0, 1) < pair->link.repeats);
    for (; copies > 0 && pair->in_flight_count < MOST_IN_FLIGHT; copies--) {
        parcel.due = pair->now + pair->link.latency + pair->link.jitter * roll(&pair->dice, -1, 1);
        pair->in_flight[pair->in_flight_count++] = parcel;
    }
}

// As a game does, the receiver reads its socket once a frame.
static void deliver(pair *pair, double now) {
    int kept = 0;
    for (const parcel *each = pair->in_flight; each < pair->in_flight + pair->in_flight_count; each++) {
        limber_error error;
        if (each->due > now)
            pair->in_flight[kept++] = *each;
        else if (limber_receiver_give_packet(pair->receiver, each->bytes, each->count, receiver_time(pair, now),
                                             &error))
            cr_assert_fail("%s", error.message);
    }
    pair->in_flight_count = kept;
}

// ---- The score ----

picture picture_of(const limber_body *body, const limber_rig *rig) {
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(body, &report);
    transform bones[BODY_BONE_COUNT];
    limber_rig_locate_bones(rig, limber_body_get_pose(body), bones, BODY_BONE_COUNT);
    picture made = {0};
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
        made.joint[bone] = vec3_scale(vec3_add_scaled(bones[bone].position, VEC3_DOWN, report.lift), 1 / report.scale);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        made.planted[side] = (report.foot_flags[side] & LIMBER_FOOT_PLANTED) != 0;
    return made;
}

static const picture *sent_ago(const pair *pair, int frames) {
    int oldest = pair->sent_count < REMEMBERED_FRAMES ? pair->sent_count - 1 : REMEMBERED_FRAMES - 1;
    frames = frames < 0 ? 0 : (frames > oldest ? oldest : frames);
    return &pair->sent[(pair->sent_count - 1 - frames) % REMEMBERED_FRAMES];
}

static double jolt(const picture *a, const picture *b, const picture *c, limber_bone bone) {
    return distance(vec3_sub(a->joint[bone], b->joint[bone]), vec3_sub(b->joint[bone], c->joint[bone]));
}

// A pop is a jolt that is greater by POP than any that the sender's joint had within a few frames. As `limber eval`
// does, this passes over a joint that was itself jolting there.
static void score_pops(pair *pair, int ago) {
    double worst = 0, own = 0, shown = 0;
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
        double remote = jolt(&pair->shown[0], &pair->shown[1], &pair->shown[2], bone), near = 0;
        for (int i = ago - POP_MARGIN; i <= ago + POP_MARGIN && remote > worst; i++)
            near = fmax(near, jolt(sent_ago(pair, i), sent_ago(pair, i + 1), sent_ago(pair, i + 2), bone));
        worst = fmax(worst, near < POP ? remote - near : 0);
        shown = fmax(shown, remote);
        own = fmax(own, jolt(sent_ago(pair, ago), sent_ago(pair, ago + 1), sent_ago(pair, ago + 2), bone));
    }
    pair->tally.pops += worst > POP;
    pair->tally.jolts += shown > POP;
    pair->tally.own_jolts += own > POP;
    pair->tally.worst_pop = fmax(pair->tally.worst_pop, worst);
}

static void score_steps(const picture pictures[2], limber_side side, double *landings, double *skate) {
    limber_bone toes = limb_bone(LIMBER_BONE_LEFT_TOES, side);
    *landings += pictures[0].planted[side] && !pictures[1].planted[side];
    vec3 step = vec3_sub(pictures[0].joint[toes], pictures[1].joint[toes]);
    if (pictures[0].planted[side] && pictures[1].planted[side]) // Toes that come down over the heel are not sliding.
        *skate += maxf(vec3_length(vec3_flat(step)) - fabsf(step.y), 0);
}

// Legs with no trackers take their own steps.
static bool must_agree(const pair *pair, limber_bone bone) {
    if (bone <= LIMBER_BONE_LEFT_UPPER_LEG || bone == LIMBER_BONE_RIGHT_UPPER_LEG)
        return true;
    limber_role_report foot = {.size = sizeof foot};
    limber_body_get_role_report(pair->local, LIMBER_ROLE_LEFT_FOOT + (bone > LIMBER_BONE_RIGHT_UPPER_LEG), &foot);
    return foot.drive != LIMBER_DRIVE_INFERRED && !pair->local->controls.locomotion;
}

static void score(pair *pair) {
    int ago = 0;
    while (ago < REMEMBERED_FRAMES && sent_ago(pair, ago)->time > pair->report.sender_time)
        ago++;
    const picture *before = sent_ago(pair, ago), *after = sent_ago(pair, ago - 1);
    float share =
        clamp((float)((pair->report.sender_time - before->time) / fmax(after->time - before->time, 1e-6)), 0, 1);
    memmove(pair->shown + 1, pair->shown, 2 * sizeof(picture));
    memmove(pair->truth + 1, pair->truth, 2 * sizeof(picture));
    picture *shown = pair->shown, *truth = pair->truth;
    *shown = picture_of(pair->remote, pair->remote_rig);
    *truth = share < 0.5f ? *before : *after;

    tally *tally = &pair->tally;
    double sum = 0, count = 0;
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
        // A cut is shown on one frame or the next, never between.
        bool is_cut = distance(before->joint[LIMBER_BONE_HEAD], after->joint[LIMBER_BONE_HEAD]) > 0.5;
        truth->joint[bone] = vec3_lerp(before->joint[bone], after->joint[bone], is_cut ? 0 : share);
        double error = distance(shown->joint[bone], truth->joint[bone]);
        if (!isfinite(error))
            cr_assert_fail("the remote %s is not finite", limber_bone_name(bone));
        bool counts = limber_rig_get_bone_node(pair->rig, bone) != LIMBER_NONE && must_agree(pair, bone);
        sum += counts ? error : 0;
        count += counts;
        tally->worst = fmax(tally->worst, error);
        tally->foot_error += bone == LIMBER_BONE_LEFT_FOOT || bone == LIMBER_BONE_RIGHT_FOOT ? error / 2 : 0;
    }
    pair->error = sum / count;
    tally->frames++;
    tally->error += pair->error;
    tally->delay += pair->report.delay;
    tally->guessing += pair->report.state != LIMBER_RECEIVER_PLAYING;
    if (++pair->shown_count < 3)
        return;
    score_pops(pair, ago);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        tally->feet_differ += shown->planted[side] != truth->planted[side] ? 0.5 : 0;
        score_steps(shown, side, &tally->landings, &tally->skate);
        score_steps(truth, side, &tally->own_landings, &tally->own_skate);
    }
}

static void update_remote(pair *pair, double now) {
    deliver(pair, now);
    double time = receiver_time(pair, now);
    limber_body_job job = {.size = sizeof job, .body = pair->remote};
    if (pair->is_batched ? limber_receiver_read(pair->receiver, time, &job.input, NULL) ||
                               limber_batch_update(&job, 1, UINT32_MAX, NULL)
                         : limber_receiver_update(pair->receiver, time, NULL))
        cr_assert_fail("the receiver's update failed");
    limber_receiver_get_report(pair->receiver, &pair->report);
    if (pair->report.state != LIMBER_RECEIVER_WAITING)
        score(pair);
}

void pair_play(pair *pair, const limber_input *input) {
    double seconds = pair->sent_count ? input->time - sent_ago(pair, 0)->time : 0;
    seconds = seconds > 0 && seconds < 1 ? seconds : 1.0 / USER_RATE;
    pair->now += seconds;
    pair->tally.seconds += seconds;
    if (limber_body_update(pair->local, input, NULL) || limber_sender_update(pair->sender, input, NULL))
        cr_assert_fail("the input was refused");
    picture *sent = &pair->sent[pair->sent_count++ % REMEMBERED_FRAMES];
    *sent = picture_of(pair->local, pair->rig);
    sent->time = input->time;
    parcel next;
    while (limber_sender_take_packet(pair->sender, next.bytes, sizeof next.bytes, &next.count, NULL) == LIMBER_OK)
        post(pair, next);

    if (pair->remote_rate == 0)
        pair->remote_due = pair->now;
    while (pair->remote_due <= pair->now) {
        update_remote(pair, pair->remote_due);
        pair->remote_due += pair->remote_rate > 0 ? 1 / pair->remote_rate : 1;
    }
}

void pair_clear(pair *pair) {
    pair->tally = (tally){0};
}

void tally_add(tally *total, const tally *part) {
    total->untruth += part->untruth;
    total->own_untruth += part->own_untruth;
    total->frames += part->frames;
    total->error += part->error;
    total->foot_error += part->foot_error;
    total->worst = fmax(total->worst, part->worst);
    total->delay += part->delay;
    total->pops += part->pops;
    total->jolts += part->jolts;
    total->own_jolts += part->own_jolts;
    total->worst_pop = fmax(total->worst_pop, part->worst_pop);
    total->feet_differ += part->feet_differ;
    total->landings += part->landings;
    total->own_landings += part->own_landings;
    total->skate += part->skate;
    total->own_skate += part->own_skate;
    total->guessing += part->guessing;
    total->bytes += part->bytes;
    total->seconds += part->seconds;
    total->longest_frame = part->longest_frame > total->longest_frame ? part->longest_frame : total->longest_frame;
    total->longest_setup = part->longest_setup > total->longest_setup ? part->longest_setup : total->longest_setup;
}
