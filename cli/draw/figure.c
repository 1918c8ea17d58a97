// A readable figure for one frame of any humanoid's motion.
//
// Sizes here are metres on an adult, and grow and shrink with the avatar.
#include "draw/figure.h"

#define ADULT_LEG_AND_TORSO 1.45f
#define LIMB_PRECEDENCE 0.03f // Keeps a limb that is level with the torso from flickering behind it.
#define TORSO_COLOUR ((colour){0.74, 0.77, 0.83})
#define SKIN_COLOUR ((colour){0.97, 0.90, 0.80})

typedef struct sculptor {
    figure figure;
    const motion *motion;
    const transform *bones;
    float scale;
} sculptor;

static void add(sculptor *sculptor, solid solid) {
    sculptor->figure.solids[sculptor->figure.count++] = solid;
}

// A ball at an offset from a joint, in the bone's canonical axes.
static ball on(const sculptor *sculptor, limber_bone bone, vec3 offset, float radius) {
    return (ball){transform_point(sculptor->bones[bone], vec3_scale(offset, sculptor->scale)),
                  radius * sculptor->scale};
}

static ball at(const sculptor *sculptor, limber_bone bone, float radius) {
    return on(sculptor, bone, (vec3){0, 0, 0}, radius);
}

static void add_limb(sculptor *sculptor, colour colour, limber_bone from, float thick, limber_bone to, float thin) {
    add(sculptor, (solid){.colour = colour,
                          .balls = {at(sculptor, from, thick), at(sculptor, to, thin)},
                          .precedence = LIMB_PRECEDENCE * sculptor->scale});
}

// A pelvis, a waist and a rib cage, each between two cross-sections of a pair of balls.
static void add_torso(sculptor *sculptor) {
    const transform *bones = sculptor->bones;
    float scale = sculptor->scale;
    vec3 seat =
        vec3_lerp(bones[LIMBER_BONE_LEFT_UPPER_LEG].position, bones[LIMBER_BONE_RIGHT_UPPER_LEG].position, 0.5f);
    vec3 collar =
        vec3_lerp(bones[LIMBER_BONE_LEFT_UPPER_ARM].position, bones[LIMBER_BONE_RIGHT_UPPER_ARM].position, 0.5f);
    vec3 waist = vec3_lerp(bones[LIMBER_BONE_SPINE].position, bones[LIMBER_BONE_CHEST].position, 0.5f);
    vec3 ribs = vec3_lerp(bones[LIMBER_BONE_CHEST].position, collar, 0.3f);
    float hips = sculptor->motion->body.hip_width / 2, shoulders = sculptor->motion->body.shoulder_width / 2;
    const struct {
        transform place;
        float half_width, radius;
    } sections[] = {
        {{seat, bones[LIMBER_BONE_HIPS].rotation}, 0.8f * hips, 0.082f * scale},
        {{waist, bones[LIMBER_BONE_SPINE].rotation}, 0.5f * hips, 0.068f * scale},
        {{ribs, bones[LIMBER_BONE_CHEST].rotation}, 0.28f * shoulders, 0.080f * scale},
        {{vec3_lerp(ribs, collar, 0.7f), bones[LIMBER_BONE_UPPER_CHEST].rotation}, 0.42f * shoulders, 0.088f * scale},
    };
    for (size_t i = 0; i < 3; i++) {
        solid part = {.colour = TORSO_COLOUR, .is_seamless = true};
        for (size_t corner = 0; corner < 4; corner++) {
            size_t end = i + corner / 2;
            vec3 across = {corner % 2 ? sections[end].half_width : -sections[end].half_width, 0, 0};
            part.balls[corner] = (ball){transform_point(sections[end].place, across), sections[end].radius};
        }
        add(sculptor, part);
    }
    // A badge and a buckle show which way the chest and the hips face.
    for (size_t i = 0; i < 4; i += 3)
        add(sculptor, (solid){.colour = WHITE,
                              .balls = {{transform_point(sections[i].place, (vec3){0, 0, -sections[i].radius}),
                                         0.016f * scale}}});
}

// Built back from the eyes, so that the visor is where the headset should be.
static void add_head(sculptor *sculptor) {
    transform head = sculptor->bones[LIMBER_BONE_HEAD];
    vec3 eye_offset = sculptor->motion->body.eye_offset;
    transform eyes = {transform_point(head, eye_offset), head.rotation};
    float r = fmaxf(0.09f * sculptor->scale, 0.75f * vec3_length(eye_offset));
    ball skull = {transform_point(eyes, (vec3){0, 0.2f * r, 0.95f * r}), r};
    ball chin = {transform_point(eyes, (vec3){0, -0.75f * r, 0.5f * r}), 0.45f * r};
    add(sculptor, (solid){.colour = SKIN_COLOUR, .balls = {skull, chin}, .precedence = 0.2f * r});
    add(sculptor, (solid){.colour = SKIN_COLOUR,
                          .balls = {at(sculptor, LIMBER_BONE_NECK, 0.036f), at(sculptor, LIMBER_BONE_HEAD, 0.032f)}});
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * r;
        add(sculptor, (solid){.colour = INK,
                              .balls = {{transform_point(eyes, (vec3){0, 0, 0.05f * r}), 0.24f * r},
                                        {transform_point(eyes, (vec3){0.6f * x, 0, 0.1f * r}), 0.24f * r},
                                        {transform_point(eyes, (vec3){0.8f * x, 0, 0.55f * r}), 0.16f * r}},
                              .precedence = 0.2f * r});
    }
}

// A mitten with a thumb, pale on the palm's side.
static void add_hand(sculptor *sculptor, limber_side side) {
    limber_bone hand = bone_on(side, LIMBER_BONE_LEFT_HAND);
    float out = side == LIMBER_LEFT ? -1.0f : 1.0f;
    for (int is_palm = 0; is_palm <= 1; is_palm++) {
        float y = is_palm ? -0.007f : 0.004f;
        add(sculptor, (solid){.colour = is_palm ? SKIN_COLOUR : side_colour(side),
                              .balls = {on(sculptor, hand, (vec3){0.015f * out, y, 0}, 0.017f),
                                        on(sculptor, hand, (vec3){0.07f * out, y, -0.028f}, 0.013f),
                                        on(sculptor, hand, (vec3){0.07f * out, y, 0.028f}, 0.013f),
                                        on(sculptor, hand, (vec3){0.155f * out, y, -0.014f}, 0.010f),
                                        on(sculptor, hand, (vec3){0.14f * out, y, 0.018f}, 0.010f)}});
    }
    add(sculptor, (solid){.colour = side_colour(side),
                          .balls = {on(sculptor, hand, (vec3){0.03f * out, -0.004f, -0.02f}, 0.014f),
                                    on(sculptor, hand, (vec3){0.075f * out, -0.015f, -0.07f}, 0.010f)}});
}

// Where a point that is `ahead` of the ankle on the resting sole has been carried by a bone.
static vec3 sole_point(const sculptor *sculptor, limber_bone foot, limber_bone carrier, float ahead) {
    const transform *rest = sculptor->motion->rest.bones;
    vec3 place = transform_point(rest[foot], (vec3){0, 0, -ahead});
    place.y = 0;
    vec3 offset = quat_rotate(quat_inverse(rest[carrier].rotation), vec3_sub(place, rest[carrier].position));
    return transform_point(sculptor->bones[carrier], offset);
}

// A ball that rests on the sole, `across` from its middle line.
static ball over_sole(const sculptor *sculptor, limber_bone carrier, vec3 place, float across, float radius) {
    return (ball){transform_point((transform){place, sculptor->bones[carrier].rotation}, (vec3){across, radius, 0}),
                  radius};
}

static void add_foot(sculptor *sculptor, limber_side side) {
    const motion *motion = sculptor->motion;
    limber_bone foot = bone_on(side, LIMBER_BONE_LEFT_FOOT), toes = bone_on(side, LIMBER_BONE_LEFT_TOES);
    float size = motion->body.foot_length, heel = -0.25f * size, toe = 0.75f * size, ball_ahead = 0.5f * size;
    if (motion->has_position[toes]) {
        vec3 to_toes = vec3_sub(motion->rest.bones[toes].position, motion->rest.bones[foot].position);
        ball_ahead = fminf(hypotf(to_toes.x, to_toes.z), 0.6f * size);
    }
    float r = 0.018f * sculptor->scale;
    sole sole = {sole_point(sculptor, foot, foot, heel + r), sole_point(sculptor, foot, foot, ball_ahead),
                 sole_point(sculptor, foot, toes, toe - r), 2.3f * r};
    sculptor->figure.soles[side] = sole;

    colour shoe = mix_colours(side_colour(side), INK, 0.25);
    add(sculptor, (solid){.colour = shoe,
                          .balls = {at(sculptor, foot, 0.032f), over_sole(sculptor, foot, sole.heel, -0.7f * r, r),
                                    over_sole(sculptor, foot, sole.heel, 0.7f * r, r),
                                    over_sole(sculptor, foot, sole.ball, -1.3f * r, r),
                                    over_sole(sculptor, foot, sole.ball, 1.3f * r, r)}});
    add(sculptor, (solid){.colour = mix_colours(side_colour(side), WHITE, 0.5),
                          .balls = {over_sole(sculptor, toes, sole.ball, -1.3f * r, r),
                                    over_sole(sculptor, toes, sole.ball, 1.3f * r, r),
                                    over_sole(sculptor, toes, sole.toe, 0, 0.8f * r)}});
}

static void add_side(sculptor *sculptor, limber_side side) {
    colour skin = side_colour(side);
    limber_bone arm = bone_on(side, LIMBER_BONE_LEFT_UPPER_ARM), elbow = bone_on(side, LIMBER_BONE_LEFT_LOWER_ARM);
    limber_bone thigh = bone_on(side, LIMBER_BONE_LEFT_UPPER_LEG), knee = bone_on(side, LIMBER_BONE_LEFT_LOWER_LEG);
    add(sculptor, (solid){.colour = TORSO_COLOUR,
                          .balls = {at(sculptor, LIMBER_BONE_NECK, 0.034f), at(sculptor, arm, 0.040f)},
                          .is_seamless = true});
    add_limb(sculptor, skin, arm, 0.046f, elbow, 0.033f);
    add_limb(sculptor, skin, elbow, 0.034f, bone_on(side, LIMBER_BONE_LEFT_HAND), 0.021f);
    add_limb(sculptor, skin, thigh, 0.070f, knee, 0.046f);
    add_limb(sculptor, skin, knee, 0.047f, bone_on(side, LIMBER_BONE_LEFT_FOOT), 0.028f);
    // The kneecap shows which way a straight leg is turned.
    add(sculptor, (solid){.colour = mix_colours(skin, WHITE, 0.5),
                          .balls = {on(sculptor, knee, (vec3){0, 0, -0.036f}, 0.018f)},
                          .precedence = LIMB_PRECEDENCE * sculptor->scale});
    add_hand(sculptor, side);
    add_foot(sculptor, side);
}

figure shape_figure(const motion *motion, const frame *frame) {
    const limber_rig_info *body = &motion->body;
    float stature = body->upper_leg_length + body->lower_leg_length + body->torso_length;
    sculptor sculptor = {.motion = motion, .bones = frame->bones, .scale = stature / ADULT_LEG_AND_TORSO};
    add_torso(&sculptor);
    add_head(&sculptor);
    add_side(&sculptor, LIMBER_LEFT);
    add_side(&sculptor, LIMBER_RIGHT);
    return sculptor.figure;
}
