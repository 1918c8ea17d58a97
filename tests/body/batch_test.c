// A batch gives what single updates give, bit for bit, at every width.
#include "body/body.h"
#include "body/scene.h"
#include "limber/batch.h"

enum { CROWD = 21, WIDTHS = 4 };

typedef struct member {
    scene single;
    limber_body *batched[WIDTHS];
    limber_device devices[WORN_COUNT];
    limber_ground ground[SIDE_COUNT];
    limber_input input;
} member;

static scene open_varied(int index) {
    dice dice = {(uint64_t)index};
    skeleton body = skeleton_mannequin();
    if (index % 3 == 1) {
        skeleton_nudge(&body, "leftEye", (vec3){0, 0.1f, 0.25f});
        skeleton_nudge(&body, "rightEye", (vec3){0, 0.1f, 0.25f});
    }
    const char *const optional[] = {"leftToes", "rightShoulder", "neck", "upperChest"};
    if (index % 5 < 4)
        skeleton_remove(&body, optional[index % 5]);
    skeleton_transform(&body, QUAT_IDENTITY, roll(&dice, 0.4f, 1.5f));
    scene made = scene_open(&body);
    scene_set(&made, "scale.mode", (float)(index % 4));
    scene_set(&made, "body.hints", index != 3 ? 1.0f : 0.0f);
    scene_set(&made, "body.detail", index % 4 == 2 ? 1.0f : 0.0f);
    scene_set(&made, "body.yaw.follow", index != 5 ? 1.0f : 0.0f);
    scene_set(&made, "body.yaw.threshold", roll(&dice, 0.3f, 1));
    scene_set(&made, "body.posture", index == 7 ? LIMBER_POSTURE_KNEELING + 1 : 0);
    return made;
}

// Dances, runs, jumps, and goes down to the floor at any angle.
static worn doing(const scene *scene, int index, double time) {
    worn now = scene_dancing(scene, (uint64_t)index, time);
    float size = scene_standing(scene).at[HEADSET].position.y / 1.6f;
    float wave = sine((float)time * 0.5f + (float)index);
    float down = index % 2 ? smoothstep(wave, 0.2f, 0.9f) : 0;
    for (int i = 0; i < WORN_COUNT; i++) {
        now.at[i].position.y *= 1 - 0.85f * down;
        now.at[i].rotation = quat_mul(turned(VEC3_RIGHT, down * (float)(index * 37 % 360 - 180)), now.at[i].rotation);
    }
    float jump = index % 6 == 0 ? 0.3f * maxf(sine((float)time * 5), 0) : 0;
    return worn_moved(now, vec3_scale((vec3){0, jump, (float)(index % 5) * 1.5f * wave}, size), 0);
}

static void prepare(member *member, int index, int frame) {
    // Some skip a beat, stall, lose a hand or climb.
    int beat = (frame + 13 * index) % 400;
    double time = member->input.time + (beat == 100 ? 0 : (beat == 200 ? 0.3 : 1 / (60.0 + index)));
    worn now = doing(&member->single, index, time);
    for (int i = 0; i < WORN_COUNT; i++)
        member->devices[i] =
            (limber_device){.size = sizeof(limber_device), .role = LIMBER_ROLE_HEAD + i, .pose = now.at[i]};
    member->devices[LEFT_WRIST].flags = beat > 300 && index % 3 == 0 ? LIMBER_DEVICE_LOST : 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        member->ground[side] = (limber_ground){0.03f * (float)side, {0.2f, 1, 0}};
    member->input = (limber_input){sizeof(limber_input),
                                   WORN_COUNT,
                                   member->devices,
                                   time,
                                   index % 7 == 4 ? member->ground : NULL,
                                   .travel = {index == 9 ? 1.0f : 0, 0, 0}};
}

static void assert_same(const member *member, int width, const limber_transform *locals, uint32_t count, int frame) {
    const limber_body *single = member->single.body;
    limber_transform expected[MOST_JOINTS];
    limber_rig_write_locals(member->single.rig, limber_body_get_pose(single), expected, count);
    limber_body_report reports[2] = {{.size = sizeof *reports}, {.size = sizeof *reports}};
    limber_body_get_report(single, &reports[0]);
    limber_body_get_report(member->batched[width], &reports[1]);
    if (!is_same_pose(limber_body_get_pose(single), limber_body_get_pose(member->batched[width])) ||
        memcmp((const char *)expected, (const char *)locals, count * sizeof *locals) != 0 ||
        memcmp((const char *)&reports[0], (const char *)&reports[1], sizeof *reports) != 0)
        cr_assert_fail("a body differs in frame %d of batch %d, in posture %d", frame, width, reports[0].posture);
}

Test(batch, every_width_gives_the_single_updates_bits) {
    static member crowd[CROWD];
    static limber_transform locals[CROWD][MOST_JOINTS];
    const uint32_t widths[WIDTHS] = {1, 4, 8, UINT32_MAX};
    limber_body_job jobs[CROWD];
    for (int i = 0; i < CROWD; i++) {
        crowd[i].single = open_varied(i);
        limber_rig_info info = {.size = sizeof info};
        limber_rig_get_info(crowd[i].single.rig, &info);
        jobs[i] = (limber_body_job){
            .size = sizeof *jobs, .local_count = info.node_count, .input = &crowd[i].input, .locals = locals[i]};
        limber_body_options options = {.size = sizeof options, .prefs = crowd[i].single.prefs};
        for (int width = 0; width < WIDTHS; width++)
            cr_assert_eq(limber_body_create(crowd[i].single.rig, &options, &crowd[i].batched[width], NULL), LIMBER_OK);
    }
    unsigned postures = 0;
    for (int frame = 0; frame < 1500; frame++) {
        for (int i = 0; i < CROWD; i++) {
            prepare(&crowd[i], i, frame);
            limber_body_update(crowd[i].single.body, &crowd[i].input, NULL);
            limber_body_report report = {.size = sizeof report};
            limber_body_get_report(crowd[i].single.body, &report);
            postures |= 1U << (unsigned)report.posture;
            if (frame % 50 == 49)
                limber_body_update_late(crowd[i].single.body, &crowd[i].input, NULL);
        }
        for (int width = 0; width < WIDTHS; width++) {
            for (int i = 0; i < CROWD; i++)
                jobs[i].body = crowd[i].batched[width];
            limber_batch_update(jobs, CROWD, widths[width], NULL);
            for (int i = 0; i < CROWD; i++) {
                if (frame % 50 == 49) {
                    limber_body_update_late(jobs[i].body, &crowd[i].input, NULL);
                    limber_rig_write_locals(crowd[i].single.rig, limber_body_get_pose(jobs[i].body), locals[i],
                                            jobs[i].local_count);
                }
                assert_same(&crowd[i], width, locals[i], jobs[i].local_count, frame);
            }
        }
    }
    cr_assert_eq(postures, 0x3fU, "not every posture was tried");
    for (int i = 0; i < CROWD; i++) {
        for (int width = 0; width < WIDTHS; width++)
            limber_body_destroy(crowd[i].batched[width]);
        scene_close(&crowd[i].single);
    }
}

Test(batch, a_crowd_that_starts_together_shares_its_ticks_among_the_frames) {
    enum { BODIES = 30 };
    int ticks[3] = {0};
    for (int i = 0; i < BODIES; i++) {
        skeleton body = skeleton_mannequin();
        skeleton_nudge(&body, "leftEye", (vec3){0, 0.004f * (float)i, 0});
        skeleton_nudge(&body, "rightEye", (vec3){0, 0.004f * (float)i, 0});
        scene scene = scene_open(&body);
        for (int frame = 0; frame < 33; frame++) {
            float before = scene.body->state.estimate.prior.phase;
            scene_frame(&scene, scene_dancing(&scene, 1, scene.time));
            ticks[frame % 3] += frame >= 30 && scene.body->state.estimate.prior.phase < before;
        }
        scene_close(&scene);
    }
    for (size_t frame = 0; frame < COUNT_OF(ticks); frame++)
        assert_near(ticks[frame], BODIES / 3.0, BODIES / 6.0);
}

Test(batch, a_body_may_have_many_jobs_and_a_bad_job_changes_nothing) {
    static member steps[CROWD];
    scene single = scene_open(NULL);
    scene batched = scene_open(NULL);
    limber_body_job jobs[CROWD];
    for (int i = 0; i < CROWD; i++) {
        steps[i].single = single;
        steps[i].input.time = i / 60.0;
        prepare(&steps[i], 0, i);
        limber_body_update(single.body, &steps[i].input, NULL);
        jobs[i] = (limber_body_job){.size = sizeof *jobs, .body = batched.body, .input = &steps[i].input};
    }
    limber_pose before = *limber_body_get_pose(batched.body);
    limber_error error;
    jobs[17].input = NULL;
    cr_assert_eq(limber_batch_update(jobs, CROWD, UINT32_MAX, &error), LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "job 17") && is_same_pose(&before, limber_body_get_pose(batched.body)));
    jobs[17].input = &steps[17].input;
    cr_assert_eq(limber_batch_update(jobs, CROWD, UINT32_MAX, &error), LIMBER_OK);
    cr_assert(is_same_pose(limber_body_get_pose(single.body), limber_body_get_pose(batched.body)));
    scene_close(&single);
    scene_close(&batched);
}

// Fingers come and go, since they are written only while they move.
Test(batch, a_batch_with_kept_locals_writes_what_a_full_write_does) {
    enum { MANY = 40, PART = 10 };
    static member crowd[MANY];
    static limber_transform locals[MANY][MOST_JOINTS];
    limber_body_job jobs[MANY];
    limber_fingers fist = {.size = sizeof fist, .curl = {1, 1, 1, 1, 1}};
    for (int i = 0; i < MANY; i++) {
        crowd[i].single = open_varied(i);
        limber_rig_info info = {.size = sizeof info};
        limber_rig_get_info(crowd[i].single.rig, &info);
        limber_body_options options = {.size = sizeof options, .prefs = crowd[i].single.prefs};
        cr_assert_eq(limber_body_create(crowd[i].single.rig, &options, &crowd[i].batched[0], NULL), LIMBER_OK);
        jobs[i] = (limber_body_job){.size = sizeof *jobs,
                                    .local_count = info.node_count,
                                    .body = crowd[i].batched[0],
                                    .input = &crowd[i].input,
                                    .locals = locals[i]};
    }
    for (int frame = 0; frame < 60; frame++) {
        for (int i = 0; i < MANY; i++) {
            prepare(&crowd[i], i, frame);
            crowd[i].input.fingers[LIMBER_LEFT] = (frame + i) % 20 < 5 ? &fist : NULL;
            jobs[i].has_kept_locals = frame > 0;
            limber_body_update(crowd[i].single.body, &crowd[i].input, NULL);
        }
        size_t part = frame % 2 ? PART : MANY;
        for (size_t first = 0; first < MANY; first += part)
            cr_assert_eq(limber_batch_update(jobs + first, part, UINT32_MAX, NULL), LIMBER_OK);
        for (int i = 0; i < MANY; i++)
            assert_same(&crowd[i], 0, locals[i], jobs[i].local_count, frame);
    }
    for (int i = 0; i < MANY; i++) {
        limber_body_destroy(crowd[i].batched[0]);
        scene_close(&crowd[i].single);
    }
}
