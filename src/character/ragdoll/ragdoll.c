// A ragdoll's life: going limp, following the bodies, and blending back.
#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "character/ragdoll/parts.h"

#define STILL_RADIUS 0.02f // Metres, for an adult. A part that stays this near one place is still.

struct limber_ragdoll {
    limber_allocator allocator;
    const limber_rig *rig;
    limber_ragdoll_physics physics;
    camera_prefs prefs;

    part_set set;
    limber_ragdoll_report report;
    float recovered;                // Seconds of the blend so far.
    vec3 last_moved_to[PART_COUNT]; // Where the parts were when one last moved.
    limber_pose limp;               // In the world.
    limber_pose animated, out;      // In the model's space.
};

static const limber_ragdoll_options default_options = {.size = sizeof default_options};
static const limber_ragdoll_input default_input = {.size = sizeof default_input, .model.rotation.w = 1, .scale = 1};

void limber_ragdoll_options_init(limber_ragdoll_options *options, size_t size) {
    sized_init(options, size, &default_options);
}

void limber_ragdoll_input_init(limber_ragdoll_input *input, size_t size) {
    sized_init(input, size, &default_input);
}

limber_status limber_ragdoll_create(const limber_rig *rig, const limber_ragdoll_physics *physics,
                                    const limber_ragdoll_options *options, limber_ragdoll **ragdoll,
                                    limber_error *error) {
    *ragdoll = NULL;
    TRY(CHECK_SIZE(physics, limber_ragdoll_physics, remove, error));
    TRY(CHECK_SIZE(options, limber_ragdoll_options, allocator, error));
    limber_ragdoll_options chosen = default_options;
    limber_ragdoll_physics engine = {.size = sizeof engine};
    if (options)
        sized_copy(&chosen, options);
    if (physics)
        sized_copy(&engine, physics);
    if (!rig)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a ragdoll needs a rig");
    if (!engine.build || !engine.locate || !engine.remove)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a ragdoll's physics needs its size, build, locate and remove");

    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_ragdoll *made = *ragdoll = lb_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (limber_ragdoll){allocator, rig, engine, lb_camera_prefs(chosen.prefs), .report.size = sizeof made->report};
    limber_rig_get_rest_pose(rig, &made->animated);
    made->out = made->animated;
    return LIMBER_OK;
}

void limber_ragdoll_destroy(limber_ragdoll *ragdoll) {
    if (!ragdoll)
        return;
    limber_ragdoll_recover(ragdoll);
    lb_free(&ragdoll->allocator, ragdoll);
}

void limber_ragdoll_set_prefs(limber_ragdoll *ragdoll, const limber_prefs *prefs) {
    ragdoll->prefs = lb_camera_prefs(prefs);
}

static bool is_rotation(quat q) {
    return fabsf(quat_dot(q, q) - 1) < 0.1f;
}

static bool is_place(transform place) {
    return vec3_is_finite(place.position) && is_rotation(place.rotation);
}

static limber_status check_pose(const limber_pose *pose, limber_error *error) {
    if (!vec3_is_finite(pose->hips))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the hips' position in the ragdoll's pose is not finite");
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        if (!is_rotation(pose->rotation[bone]))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the rotation of %s in the ragdoll's pose is not finite",
                        limber_bone_name(bone));
    return LIMBER_OK;
}

// Checks the input, and only then keeps its pose.
static limber_status take_input(limber_ragdoll *ragdoll, const limber_ragdoll_input *given, limber_ragdoll_input *input,
                                limber_error *error) {
    *input = default_input;
    if (!given || given->size < SIZE_THROUGH(limber_ragdoll_input, seconds))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the ragdoll's input has no size; call limber_ragdoll_input_init");
    sized_copy(input, given);
    if (!is_place(input->model))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the ragdoll's model needs a finite position and a unit rotation");
    if (!(input->scale >= 1e-3f && input->scale <= 1e3f))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the ragdoll's scale must be from 0.001 to 1000, not %g",
                    (double)input->scale);
    if (!vec3_is_finite(input->velocity))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the ragdoll's velocity is not finite");
    if (!(input->seconds >= 0 && isfinite(input->seconds)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the ragdoll's seconds must be 0 or more, not %g",
                    (double)input->seconds);
    input->model.rotation = quat_normalize(input->model.rotation);
    if (input->pose) {
        TRY(check_pose(input->pose, error));
        ragdoll->animated = *input->pose;
    } else {
        limber_rig_get_rest_pose(ragdoll->rig, &ragdoll->animated);
    }
    return LIMBER_OK;
}

// ---- Lying ----

static void update_report(limber_ragdoll *ragdoll, const transform *places, float seconds) {
    const part_set *set = &ragdoll->set;
    limber_ragdoll_report *report = &ragdoll->report;
    report->hips = report->feet = places[PART_PELVIS].position; // A rig's hips joint may be far outside its body.
    float moved = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        const limber_ragdoll_part *part = &set->parts[i];
        float bottom = places[i].position.y - fabsf(half_cylinder(part, places[i]).y) - part->radius;
        report->feet.y = minf(report->feet.y, bottom);
        moved = maxf(moved, vec3_distance(places[i].position, ragdoll->last_moved_to[i]));
    }
    report->age += seconds;
    report->still += seconds;
    for (uint32_t i = 0; i < set->count && moved > STILL_RADIUS * set->size; i++) {
        ragdoll->last_moved_to[i] = places[i].position;
        report->still = 0;
    }

    // The shortest turn that stands the hips up leaves them facing this way.
    quat hips = ragdoll->limp.rotation[LIMBER_BONE_HIPS];
    report->yaw = wrap_angle(2 * arc_tangent(hips.y, hips.w));
    report->is_face_up = quat_back(hips).y < 0;
}

static void follow_bodies(limber_ragdoll *ragdoll, float seconds) {
    transform places[PART_COUNT] = {0};
    for (uint32_t i = 0; i < ragdoll->set.count; i++) {
        ragdoll->physics.locate(ragdoll->physics.context, i, &places[i]);
        if (!is_place(places[i])) {
            limber_ragdoll_recover(ragdoll);
            return;
        }
    }
    lb_parts_read(&ragdoll->set, places, &ragdoll->limp);
    update_report(ragdoll, places, seconds);
    if (ragdoll->prefs.ragdoll_lifetime > 0 && ragdoll->report.age >= ragdoll->prefs.ragdoll_lifetime)
        limber_ragdoll_recover(ragdoll);
}

// ---- Falling ----

static void describe(limber_ragdoll *ragdoll, const limber_ragdoll_input *input) {
    posed_avatar avatar = {.rest = lb_rig_rest_body(ragdoll->rig), .scale = input->scale};
    limber_rig_locate_bones(ragdoll->rig, &ragdoll->animated, avatar.bones, BODY_BONE_COUNT);
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
        avatar.bones[bone].position = vec3_scale(avatar.bones[bone].position, input->scale);
        avatar.bones[bone] = transform_mul(input->model, avatar.bones[bone]);
    }
    part_set *set = &ragdoll->set;
    lb_parts_shape(set, &avatar, &ragdoll->prefs);
    lb_parts_join(set, &avatar);
    if (ragdoll->prefs.ragdoll_self_collision)
        lb_parts_choose_collisions(set);
    for (uint32_t i = 0; i < set->count; i++)
        set->parts[i].velocity = input->velocity;
}

limber_status limber_ragdoll_start(limber_ragdoll *ragdoll, const limber_ragdoll_input *input, limber_error *error) {
    limber_ragdoll_input taken;
    TRY(take_input(ragdoll, input, &taken, error));
    limber_ragdoll_reset(ragdoll);
    describe(ragdoll, &taken);
    const part_set *set = &ragdoll->set;
    if (ragdoll->physics.build(ragdoll->physics.context, set->parts, set->count) != 0)
        return FAIL(error, LIMBER_ERROR_MEMORY, "the physics engine has no room for the ragdoll's %u bodies",
                    (unsigned)set->count);

    transform places[PART_COUNT] = {0};
    for (uint32_t i = 0; i < set->count; i++) {
        places[i] = set->parts[i].place;
        ragdoll->last_moved_to[i] = places[i].position;
    }
    ragdoll->report = (limber_ragdoll_report){sizeof ragdoll->report, LIMBER_RAGDOLL_LIMP, .weight = 1};
    ragdoll->limp = ragdoll->animated;
    lb_parts_read(set, places, &ragdoll->limp);
    update_report(ragdoll, places, 0);
    return LIMBER_OK;
}

// ---- Getting up ----

void limber_ragdoll_recover(limber_ragdoll *ragdoll) {
    if (ragdoll->report.state != LIMBER_RAGDOLL_LIMP)
        return;
    ragdoll->physics.remove(ragdoll->physics.context);
    ragdoll->report.state = LIMBER_RAGDOLL_RECOVERING;
    ragdoll->recovered = 0;
}

void limber_ragdoll_reset(limber_ragdoll *ragdoll) {
    limber_ragdoll_recover(ragdoll);
    ragdoll->report.state = LIMBER_RAGDOLL_ANIMATED;
    ragdoll->report.weight = 0;
    ragdoll->out = ragdoll->animated;
}

// The limp pose stays put in the world, so the host may move the model to where it gets up with no jump.
static void blend(limber_ragdoll *ragdoll, const limber_ragdoll_input *input) {
    transform hips = {ragdoll->limp.hips, ragdoll->limp.rotation[LIMBER_BONE_HIPS]};
    hips = transform_mul(transform_inverse(input->model), hips);
    limber_pose *out = &ragdoll->out;
    *out = ragdoll->limp;
    out->hips = vec3_scale(hips.position, 1 / input->scale);
    out->rotation[LIMBER_BONE_HIPS] = hips.rotation;

    float share = 1 - ragdoll->report.weight;
    out->hips = vec3_lerp(out->hips, ragdoll->animated.hips, share);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        out->rotation[bone] = quat_blend(out->rotation[bone], ragdoll->animated.rotation[bone], share);
}

limber_status limber_ragdoll_update(limber_ragdoll *ragdoll, const limber_ragdoll_input *input, limber_error *error) {
    limber_ragdoll_input taken;
    TRY(take_input(ragdoll, input, &taken, error));
    limber_ragdoll_report *report = &ragdoll->report;
    if (report->state == LIMBER_RAGDOLL_LIMP) {
        follow_bodies(ragdoll, taken.seconds);
    } else if (report->state == LIMBER_RAGDOLL_RECOVERING) {
        ragdoll->recovered += taken.seconds;
        float length = ragdoll->prefs.ragdoll_blend;
        report->weight = ragdoll->recovered < length ? smoothstep(ragdoll->recovered, length, 0) : 0;
    }
    if (report->weight > 0)
        blend(ragdoll, &taken);
    else
        limber_ragdoll_reset(ragdoll);
    return LIMBER_OK;
}

const limber_pose *limber_ragdoll_get_pose(const limber_ragdoll *ragdoll) {
    return &ragdoll->out;
}

void limber_ragdoll_get_report(const limber_ragdoll *ragdoll, limber_ragdoll_report *report) {
    sized_copy(report, &ragdoll->report);
}
