// One user's motion on avatars of other builds.
#include "body/scene.h"

// Stretches everything below the hip joints, and lifts the rest to suit.
static skeleton with_legs(float factor) {
    skeleton body = skeleton_mannequin();
    float hip = skeleton_find(&body, "leftUpperLeg")->position.y;
    for (skeleton_joint *joint = body.joints; joint < body.joints + body.count; joint++)
        joint->position.y += (factor - 1) * minf(joint->position.y, hip);
    return body;
}

static skeleton chibi(void) {
    skeleton body = with_legs(0.4f);
    skeleton_nudge(&body, "leftEye", (vec3){0, 0.15f, 0.15f});
    skeleton_nudge(&body, "rightEye", (vec3){0, 0.15f, 0.15f});
    return body;
}

static skeleton bird(void) {
    skeleton body = skeleton_mannequin();
    skeleton_nudge(&body, "leftLowerLeg", (vec3){0, 0, -0.2f});
    skeleton_nudge(&body, "rightLowerLeg", (vec3){0, 0, -0.2f});
    return body;
}

// `knees` is the way that they must point along Z. Returns how far the left toes slid while flat and planted.
static double watch_frame(scene *avatar, worn now, float knees) {
    bool was_planted = avatar->report.foot_flags[LIMBER_LEFT] & LIMBER_FOOT_PLANTED;
    scene_frame(avatar, now);
    vec3 headset = vec3_scale(now.at[HEADSET].position, avatar->report.scale);
    assert_below(distance(avatar->report.camera.position, headset), 0.1 * MM);
    vec3 bend = quat_unrotate(avatar->world[LIMBER_BONE_LEFT_FOOT], scene_bend(avatar, LIMBER_BONE_LEFT_UPPER_LEG));
    bool is_flat = quat_up(avatar->world[LIMBER_BONE_LEFT_FOOT]).y > 0.999f;
    if (!is_flat || !was_planted || !(avatar->report.foot_flags[LIMBER_LEFT] & LIMBER_FOOT_PLANTED))
        return 0;
    assert_above(knees * bend.z, -5 * MM);
    return vec3_length(vec3_flat(avatar->step[LIMBER_BONE_LEFT_TOES]));
}

Test(builds, dance_squat_and_walk_on_planted_feet_with_their_knees_as_modelled) {
    const skeleton builds[] = {chibi(), with_legs(1.5f), skeleton_digitigrade(), bird()};
    const float knees[] = {-1, -1, -1, 1};
    scene user = scene_open(NULL);
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        scene avatar = scene_open(&builds[i]);
        cr_assert_eq(limber_prefs_set_text(avatar.prefs, "scale.mode", "height", NULL), LIMBER_OK);
        limber_body_set_prefs(avatar.body, avatar.prefs);
        double slid = 0;
        while (avatar.time < 8) {
            float drop = 0.2f * square(sine(PI * ramp((float)avatar.time, 4, 8)));
            slid += watch_frame(&avatar, worn_moved(scene_dancing(&user, 1, avatar.time), (vec3){0, -drop, 0}, 0),
                                knees[i]);
        }
        scene_restart(&avatar);
        while (avatar.time < 6) {
            float gone = soft_positive((float)avatar.time - 1, 1), speed = ramp((float)avatar.time, 0.5f, 1.5f);
            slid += watch_frame(&avatar, scene_walking(&user, (vec3){0, 0, -gone}, (vec3){0, 0, -speed}, avatar.time),
                                knees[i]);
        }
        cr_expect(slid < 30 * MM && avatar.lowest > 0 && avatar.steps[LIMBER_LEFT] >= 3 && avatar.sharpest < 40 * MM,
                  "build %zu: slid %g, %g low, %d steps, a jolt of %g", i, slid, avatar.lowest,
                  avatar.steps[LIMBER_LEFT], avatar.sharpest);
        scene_close(&avatar);
    }
    scene_close(&user);
}
