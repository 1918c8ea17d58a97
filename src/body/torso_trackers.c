// Brings the inferred torso to whichever of the hips, chest and feet are tracked.
#include "body/body.h"

#define HIPS_FOLLOW_CHEST 0.6f
#define HIPS_FOLLOW_FEET 0.3f

// A straight spine has no leverage along itself, so one that must shorten is first given a slouch.
#define MOST_SLOUCH 0.3f        // As a turn.
#define MOST_LOCKED_SLOUCH 1.2f // With both ends locked.

void lb_torso_shift(frame *frame, vec3 by) {
    for (limber_bone bone = 0; bone < SPINE_BONE_COUNT; bone++)
        frame->spine.bone[bone].position = vec3_add(frame->spine.bone[bone].position, by);
    frame->pelvis = vec3_add(frame->pelvis, by);
}

static quat part_of(quat rotation, float share) {
    return quat_blend(QUAT_IDENTITY, rotation, share);
}

// The chest and neck go part of the way with hips that are near where they were inferred. If those are far off, the
// inference is worth nothing, and the two simply share the way from the hips to the head.
static void turn_to_hips(const limber_body *body, frame *frame) {
    spine_goal *torso = &frame->torso;
    quat hips = quat_blend(torso->hips, frame->hips_rotation.pose.rotation, frame->hips_rotation.weight);
    quat change = quat_mul(hips, quat_inverse(torso->hips));
    torso->hips = hips;
    if (frame->tracker[LIMBER_ROLE_CHEST].weight >= 1)
        return;
    float far_off = greater(ease(fabsf(change.w), 0.96f, 0.85f), frame->pin.share);
    torso->chest = quat_mul(part_of(change, body->tuning->chest_follows_hips), torso->chest);
    if (far_off <= 0)
        return;
    quat head = quat_align(frame->head.rotation, quat_blend(hips, torso->chest, 0.5f * (1 - frame->pin.share)));
    torso->chest = quat_blend(torso->chest, quat_mix(hips, head, 0.35f), far_off);
    torso->neck = quat_blend(torso->neck, quat_mix(hips, head, 0.7f), far_off);
}

static void turn_to_chest(const figure *figure, frame *frame) {
    const tracker *tracked = &frame->tracker[LIMBER_ROLE_CHEST];
    spine_goal *torso = &frame->torso;
    quat chest = quat_blend(torso->chest, tracked->pose.rotation, tracked->weight);
    if (frame->hips_rotation.weight < 1) {
        quat change = quat_mul(chest, quat_inverse(torso->chest));
        float follows = lerp(HIPS_FOLLOW_CHEST, 1, ease(fabsf(change.w), 0.96f, 0.7f));
        torso->hips = quat_mul(part_of(change, follows * (1 - frame->hips_rotation.weight)), torso->hips);
    }
    torso->chest = chest;

    // The neck joins the tracked chest to the head, and takes half of the twist between them.
    quat neck = quat_blend(chest, frame->head.rotation, 0.5f);
    vec3 bone = quat_rotate(neck, figure->spine.offset[LIMBER_BONE_HEAD]);
    vec3 line = vec3_sub(frame->head.position, transform_point(tracked->pose, figure->spine.offset[LIMBER_BONE_NECK]));
    // A chest tracker that is too near the head would fold the neck, so it says less.
    line = vec3_add_scaled(line, bone, 4 * greater(0.8f - vec3_dot(line, bone) / (vec3_dot(bone, bone) + TINY), 0));
    neck = quat_mul(quat_between(vec3_normalize(bone), vec3_normalize(line)), neck);
    torso->neck = quat_blend(torso->neck, neck, tracked->weight);
}

void lb_torso_turn_to_trackers(const limber_body *body, frame *frame) {
    if (frame->hips_rotation.weight > 0) {
        if (frame->hints.trust_feet > 0 && !are_both_tracked(frame, LIMBER_ROLE_LEFT_FOOT)) {
            lb_torso_hang(&body->figure, frame);
            const tracker *hips = &frame->tracker[LIMBER_ROLE_HIPS];
            vec3 pelvis = transform_point(hips->pose, body->figure.hips_to_pelvis);
            frame->surprise = vec3_scale(vec3_flat(vec3_sub(pelvis, frame->pelvis)), hips->weight);
        }
        turn_to_hips(body, frame);
    }
    if (frame->tracker[LIMBER_ROLE_CHEST].weight > 0)
        turn_to_chest(&body->figure, frame);
}

static void slouch(limber_body *body, frame *frame, vec3 place, float chest_give) {
    vec3 line = vec3_sub(frame->head.position, frame->spine.bone[LIMBER_BONE_HIPS].position);
    float length = vec3_length(line);
    float excess = (length - vec3_distance(frame->head.position, place)) / length;
    float most = body->prefs.lock == LOCK_BOTH ? MOST_LOCKED_SLOUCH : MOST_SLOUCH;
    float amount =
        smooth(&body->state.torso.slouch, soft_limit(soft_root(2 * excess, 0.1f), most), frame->pace[PACE_QUICK]);
    vec3 turn = vec3_scale(quat_right(frame->torso.hips), amount);
    frame->torso.bulge = vec3_add_scaled(frame->torso.bulge, turn, 1 + 0.5f * chest_give);
    frame->torso.chest = quat_mul(quat_from_turn(vec3_scale(turn, -chest_give)), frame->torso.chest);
}

static void reach_hips(limber_body *body, frame *frame) {
    const figure *figure = &body->figure;
    const tuning *tuning = body->tuning;
    const tracker *hips = &frame->tracker[LIMBER_ROLE_HIPS];
    bool both = body->prefs.lock == LOCK_BOTH;
    vec3 place = vec3_lerp(frame->spine.bone[LIMBER_BONE_HIPS].position, hips->pose.position, hips->weight);
    frame->hips_place = place;
    float free = 1 - frame->tracker[LIMBER_ROLE_CHEST].weight;
    spine_give give = {free, tuning->neck_compliance * lerp(0.05f, 1, free), tuning->bulge_compliance,
                       square(tuning->spine_stiffness * figure->size * (both ? 0.6f : 1))};

    int steps = both ? 10 : (free > 0 ? 3 : 1);
    for (int step = 0; step < steps; step++) {
        if (step == 1) {
            slouch(body, frame, place, free);
            lb_torso_hang(figure, frame);
        }
        lb_spine_pull(&figure->spine, &frame->spine, place, give, &frame->torso);
        lb_torso_hang(figure, frame);
    }
    if (body->prefs.lock == LOCK_HIPS)
        lb_torso_shift(frame, vec3_sub(place, frame->spine.bone[LIMBER_BONE_HIPS].position));
}

// Without a tracker of their own, the hips go toward feet that bear weight, and after any that they could not reach.
static void lean_to_feet(const limber_body *body, frame *frame) {
    vec3 shift = VEC3_ZERO;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const tracker *foot = &frame->tracker[LIMBER_ROLE_LEFT_FOOT + side];
        const struct figure_side *own = &body->figure.side[side];
        if (foot->weight <= 0)
            continue;
        float bearing = ease(foot->pose.position.y - frame->floor - own->foot.ankle.y, 0.4f * own->leg.length,
                             0.1f * own->leg.length);
        vec3 astray = vec3_flat(vec3_sub(foot->pose.position, lb_foot_home(body, frame, side)));
        shift = vec3_add_scaled(shift, astray, foot->weight * bearing * frame->stance.upright * HIPS_FOLLOW_FEET / 2);
        vec3 leg = vec3_sub(foot->pose.position, transform_point(frame->spine.bone[LIMBER_BONE_HIPS], own->hip));
        float beyond = soft_positive(vec3_length(leg) - own->leg.length, 0.02f * own->leg.length);
        shift = vec3_add_scaled(shift, vec3_flat(leg),
                                foot->weight * beyond /
                                    (vec3_dot(vec3_flat(leg), vec3_normalize(leg)) + 0.2f * own->leg.length));
    }
    vec3 trunk = vec3_sub(frame->pelvis, frame->spine.bone[LIMBER_BONE_NECK].position);
    float share = (1 - frame->tracker[LIMBER_ROLE_HIPS].weight) / square(body->figure.trunk_length);
    vec3 turn = vec3_limit(vec3_scale(vec3_cross(trunk, shift), share), 0.7f);
    frame->torso.hips = quat_mul(quat_from_turn(vec3_scale(turn, 1 - frame->hips_rotation.weight)), frame->torso.hips);
    frame->torso.chest =
        quat_mul(quat_from_turn(vec3_scale(turn, 1 - frame->tracker[LIMBER_ROLE_CHEST].weight)), frame->torso.chest);
    lb_torso_hang(&body->figure, frame);
}

void lb_torso_reach_trackers(limber_body *body, frame *frame) {
    float hips = frame->tracker[LIMBER_ROLE_HIPS].weight;
    if (hips < 1 && frame->tracker[LIMBER_ROLE_LEFT_FOOT].weight + frame->tracker[LIMBER_ROLE_RIGHT_FOOT].weight > 0)
        lean_to_feet(body, frame);
    if (hips > 0)
        reach_hips(body, frame);
}
