// From the network's outputs to a prediction about the user, and from that to targets on the avatar. tools/fit/loss.py
// reads the outputs in the same way.
#include "body/estimate/prior.h"

#include "body/heading.h"

// What training divided these by, to keep all outputs of one size.
#define LOGIT_GAIN 4.0f
#define BEND_GAIN 0.25f
#define COLLAR_GAIN 0.2f

#define POSTURE_MARGIN 2.0f // The logits by which a posture must beat the one that is held.
#define SURE_LOGIT 2.5f     // Beyond it, a logit is taken for certainty.

// Near the floor the network may change its mind, as between lying on the back and on the front, and its axes then pass
// through zero. A body can only turn so fast: in radians a second, beyond what the head does.
#define LOW_TURN_RATE 2.0f
#define HIGH_TURN_RATE 6.0f
#define HEAD_TURN_GAIN 1.5f
#define FOOT_TURN_GAIN 3.0f // Times the trunk's.
#define LOW_HEAD 0.5f       // Shares of its standing height.
#define HIGH_HEAD 0.8f
#define UNSURE_AXES 0.4f // Their lengths, multiplied.
#define SURE_AXES 0.7f
#define MOST_WAIST_TURN (110 * DEGREES)
#define MOST_BULGE 0.45f // As a turn. Upside down, the network asks for more than a spine has.

// A foot that is down and tilted by less than the first of these is flat. By the second, it is as it was predicted.
// They are the cosines of 7 and 25 degrees.
#define FLAT_FOOT 0.9925f
#define TILTED_FOOT 0.906f

// Takes the outputs in order.
typedef struct output_reader {
    const float *even, *odd;
    vec3 heading;
} output_reader;

static vec3 from_heading(const output_reader *reader, vec3 v) {
    vec3 ahead = reader->heading;
    return (vec3){-(v.x * ahead.z + v.z * ahead.x), v.y, v.x * ahead.x - v.z * ahead.z};
}

static vec3 take_middle(output_reader *reader) {
    vec3 v = {reader->odd[0], reader->even[0], reader->even[1]};
    reader->odd += 1;
    reader->even += 2;
    return from_heading(reader, v);
}

static float take_side_value(output_reader *reader, limber_side side) {
    return *reader->even++ + side_sign(side) * *reader->odd++;
}

static vec3 take_side_vector(output_reader *reader, limber_side side) {
    float outward = take_side_value(reader, side), y = take_side_value(reader, side);
    return from_heading(reader, (vec3){side_sign(side) * outward, y, take_side_value(reader, side)});
}

typedef struct bone_axes {
    vec3 up, back;
} bone_axes;

static inline quat rotation_of(bone_axes bone) {
    vec3 up = vec3_normalize(bone.up), back = vec3_normalize(vec3_reject(bone.back, up));
    return quat_from_axes(vec3_cross(up, back), up, back);
}

static float chance_of(float logit) {
    return smoothstep(logit, -SURE_LOGIT, SURE_LOGIT);
}

// The mean of many feet is never quite flat, and a standing one is.
static quat foot_rotation(bone_axes foot, float contact) {
    foot.up = vec3_normalize(foot.up);
    foot.up = vec3_lerp(foot.up, VEC3_UP, contact * smoothstep(foot.up.y, TILTED_FOOT, FLAT_FOOT));
    return rotation_of(foot);
}

static void read_side(output_reader reader, limber_side side, quat last_foot, struct predicted_side *own) {
    bone_axes foot;
    vec3 *const vectors[] = {&own->collar, &own->elbow, &own->wrist, &own->ankle,
                             &own->knee,   &foot.up,    &foot.back,  &own->landing};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        *vectors[i] = take_side_vector(&reader, side);
    own->collar = vec3_scale(own->collar, COLLAR_GAIN);
    own->contact = LOGIT_GAIN * take_side_value(&reader, side);
    own->least_bend = BEND_GAIN * take_side_value(&reader, side);
    own->foot = quat_align(foot_rotation(foot, chance_of(own->contact)), last_foot);
}

static void read_torso(output_reader *reader, const spine_goal *last, prediction *predicted) {
    const float least_middle = 0.25f; // Squared.
    bone_axes pelvis, chest, neck;
    vec3 bulge; // Added to the up of the bones between the pelvis and the chest.
    vec3 *const vectors[] = {&pelvis.up, &chest.up, &neck.up, &pelvis.back, &chest.back, &neck.back, &bulge};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        *vectors[i] = take_middle(reader);
    vec3 middle = vec3_middle(pelvis.up, chest.up);
    vec3 turn = vec3_scale(vec3_cross(middle, bulge), 1 / maxf(vec3_dot(middle, middle), least_middle));
    predicted->torso =
        (spine_goal){quat_align(rotation_of(pelvis), last->hips), quat_align(rotation_of(chest), last->chest),
                     quat_align(rotation_of(neck), last->neck), vec3_limit(turn, MOST_BULGE)};
    predicted->firmness = smoothstep(vec3_length(vec3_cross(pelvis.up, pelvis.back)), UNSURE_AXES, SURE_AXES);
}

void lb_prior_read(const network_output *output, vec3 heading, const prediction *last, prediction *predicted) {
    output_reader reader = {output->even, output->odd, heading};
    read_torso(&reader, &last->torso, predicted);
    for (limber_posture posture = 0; posture < POSTURE_COUNT; posture++)
        predicted->posture[posture] = LOGIT_GAIN * *reader.even++;
    predicted->familiarity = LOGIT_GAIN * *reader.even++;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        read_side(reader, side, last->side[side].foot, &predicted->side[side]);
}

// ---- Onto the avatar ----

static limber_posture choose_posture(const prediction *predicted, limber_posture held) {
    limber_posture best = held;
    for (limber_posture posture = 0; posture < POSTURE_COUNT; posture++)
        if (predicted->posture[posture] > predicted->posture[best] + (best == held ? POSTURE_MARGIN : 0))
            best = posture;
    return best;
}

static float chance_on_feet(const prediction *predicted) {
    const float *logit = predicted->posture;
    float low = maxf(maxf(logit[LIMBER_POSTURE_KNEELING], logit[LIMBER_POSTURE_SITTING]),
                     maxf(logit[LIMBER_POSTURE_PRONE], logit[LIMBER_POSTURE_SUPINE]));
    return chance_of(maxf(logit[LIMBER_POSTURE_STANDING], logit[LIMBER_POSTURE_CROUCHING]) - low);
}

// The user's leg is laid from the avatar's own hip joint, at the avatar's length. `modelled` is how far that avatar
// stands with its ankle from under the joint.
static leg_target retarget_leg(const struct predicted_side *predicted, vec3 hip, vec3 modelled, float floor,
                               float scale) {
    leg_target leg = {.contact = chance_of(predicted->contact),
                      .clearance = predicted->ankle.y * scale,
                      .landing = vec3_flat(vec3_scale(predicted->landing, scale)),
                      .least_bend = predicted->least_bend * scale,
                      .noisiness = 1};
    vec3 line = vec3_scale(predicted->ankle, scale);
    leg.place = vec3_flat(vec3_add(vec3_add(hip, line), modelled));
    leg.rotation = quat_normalize(predicted->foot);
    line.y += floor - hip.y;
    leg.knee_hinge = vec3_normalize(vec3_cross(line, predicted->knee));
    return leg;
}

// How far the trunk may turn in this frame, in radians.
static float most_turn(const prediction *predicted, const observation *seen, const figure *figure, float seconds,
                       quat last_head) {
    transform head = seen->joint[LIMBER_ROLE_HEAD].pose;
    float high = smoothstep(head_height(seen, figure), LOW_HEAD, HIGH_HEAD);
    return lerp(LOW_TURN_RATE, HIGH_TURN_RATE, high * predicted->firmness) * seconds +
           HEAD_TURN_GAIN * vec3_length(turn_between(last_head, head.rotation));
}

static spine_goal retarget_torso(const prediction *predicted, float most, retarget_memory *memory) {
    memory->chest = quat_toward(memory->chest, quat_normalize(predicted->torso.chest), most);
    memory->pelvis = quat_toward(memory->pelvis, quat_normalize(predicted->torso.hips), most);
    memory->pelvis = quat_toward(memory->chest, memory->pelvis, MOST_WAIST_TURN);
    return (spine_goal){memory->pelvis, memory->chest, quat_normalize(predicted->torso.neck), predicted->torso.bulge};
}

void lb_prior_retarget(const prediction *predicted, const observation *seen, const figure *figure, proportions user,
                       float seconds, retarget_memory *memory, targets *targets) {
    transform head = seen->joint[LIMBER_ROLE_HEAD].pose;
    float most = most_turn(predicted, seen, figure, seconds, memory->head);
    memory->head = head.rotation;
    targets->torso = retarget_torso(predicted, most, memory);
    targets->posture = memory->posture = choose_posture(predicted, memory->posture);
    targets->noisiness = 1;
    targets->on_feet = memory->on_feet = chance_on_feet(predicted);

    vec3 nod;
    transform hips = lb_hang_hips(seen, figure, targets, &nod);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const figure_side *own = &figure->side[side];
        const struct predicted_side *told = &predicted->side[side];
        float arm_scale = own->arm.length / user.arm;
        targets->arm[side] =
            (arm_target){vec3_scale(told->collar, arm_scale), told->elbow, vec3_scale(told->wrist, arm_scale)};

        vec3 under_hip = vec3_flat(vec3_add(vec3_sub(figure->pelvis, figure->hips_to_pelvis), own->hip));
        vec3 modelled = vec3_scale(quat_rotate(targets->facing, vec3_sub(own->rest_foot, under_hip)), targets->on_feet);
        float floor = seen->floor + own->foot.ankle_height;
        leg_target *leg = &targets->leg[side];
        *leg =
            retarget_leg(told, transform_point(hips, own->hip), modelled, floor, figure->pelvis.y / user.pelvis_height);
        leg->rotation = memory->foot[side] = quat_toward(memory->foot[side], leg->rotation, FOOT_TURN_GAIN * most);
    }
}
