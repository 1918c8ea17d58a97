// Lays the gait's cycle over the targets of a body that stands.
#include "body/estimate/gait.h"

#include "body/heading.h"

#define SETTLE_SECONDS 0.06f // By which a contact is announced early, since a foot takes that long to settle.
#define FORWARD_SETBACK 1.2f // Of the feet, for each metre of dip that the head lacks.
#define BACKWARD_SETBACK 4.0f
#define UPHILL_SHIFT 0.37f // An adult's metres, for a slope of 1. A leg reaches the ground sooner uphill of its hip.
#define PRE_SWING_SECONDS 0.1f // After the stance, in which the knee begins to bend, with the toes still down,
#define PRE_SWING_BEND 0.1f    // by this much.
#define WALKING_BEND 0.03f     // An adult's metres: the least that a knee stands off its leg's line.
#define USUAL_HALF_STANCE 0.1f // Likewise: from the body's middle to an ankle.

// An adult's metres. In a deep squat the stride lies farther forward, or the trailing knee would meet the floor.
#define SQUAT_ADVANCE 0.17f
#define DEEP_SQUAT_RAMP 0.3f, 0.5f

// Shares of the legs' turn toward the course.
#define HIPS_TURN 0.7f
#define KNEE_TURN 0.9f
#define CHEST_TURN 0.4f            // Of the hips'.
#define SWING_MARGIN (8 * DEGREES) // The hips keep this far within "body.yaw.threshold", to leave room for their swing.

#define HELD_CHEST_SWAY 0.35f // What is left of it between hands that are held still.
#define LEAN_PER_LEAD 0.09f   // Radians for each of an adult's metres a second.
#define MOST_LEAN 0.2f

// A body in the air has the legs of a runner's between steps, but no wider apart than its own stride and this.
#define FLIGHT_SPEED 2.8f
#define LEAST_FLIGHT_AMPLITUDE 0.35f
#define TRAILING_SWING 0.3f // How far through its swing each of them is.
#define LEADING_SWING 0.62f

void lb_gait_balance(const targets *targets, gait_frame *frame) {
    const observation *seen = frame->seen;
    const figure *figure = frame->figure;
    vec3 nod, pelvis = transform_point(lb_hang_hips(seen, figure, targets, &nod), figure->hips_to_pelvis);
    frame->balance = balance_point(figure, targets->facing, vec3_sub(pelvis, nod), nod);
    frame->crouch = seen->floor + figure->pelvis.y - pelvis.y;
}

static void sway_torso(const gait_frame *frame, const preferences *prefs, const gait_key key[SIDE_COUNT], float share,
                       spine_goal *torso) {
    const observed_joint *joint = frame->seen->joint;
    float head = wrap_angle(yaw_of(joint[LIMBER_ROLE_HEAD].pose.rotation) - frame->hips_yaw);
    float most = maxf(prefs->yaw_threshold - SWING_MARGIN, 0);
    float yaw = share * clamp(HIPS_TURN * frame->turn, minf(head - most, 0), maxf(head + most, 0));
    vec3 lean = vec3_limit(vec3_scale(vec3_cross(VEC3_UP, frame->velocity_lead), LEAN_PER_LEAD / frame->figure->size),
                           MOST_LEAN);
    vec3 hips = vec3_middle(key[LIMBER_LEFT].hips, key[LIMBER_RIGHT].hips);
    vec3 chest = vec3_middle(key[LIMBER_LEFT].chest, key[LIMBER_RIGHT].chest);
    chest.y *=
        lerp(1, HELD_CHEST_SWAY, maxf(joint[LIMBER_ROLE_LEFT_HAND].weight, joint[LIMBER_ROLE_RIGHT_HAND].weight));
    hips = vec3_scale(vec3_add(quat_rotate(frame->facing, hips), lean), share);
    chest = vec3_scale(vec3_add(quat_rotate(frame->facing, chest), lean), share);
    torso->hips = quat_mul(quat_mul(quat_from_turn(hips), quat_from_yaw(yaw)), torso->hips);
    torso->chest = quat_mul(quat_mul(quat_from_turn(chest), quat_from_yaw(CHEST_TURN * yaw)), torso->chest);
}

static leg_target foot_at(const gait_frame *frame, vec3 offset, float clearance, float pitch, limber_side side) {
    float scale = frame->figure->leg_scale;
    return (leg_target){.place = vec3_add_scaled(standing_place(frame, side), offset, scale),
                        .rotation = quat_mul(frame->facing, quat_about(VEC3_RIGHT, pitch)),
                        .clearance = scale * clearance + maxf(-frame->crouch, 0),
                        .knee_hinge = quat_right(quat_from_yaw(frame->hips_yaw + KNEE_TURN * frame->turn)),
                        .least_bend = scale * WALKING_BEND};
}

static leg_target striding_leg(const gait_frame *frame, const gait_key *key, float time, limber_side side) {
    const gait_cycle *cycle = &frame->cycle;
    float scale = frame->figure->leg_scale, period = cycle->stance + cycle->swing;
    float swung = ramp(time, cycle->stance, period);
    // Side-steps open and close, so each foot keeps out by half of its travel and the two never cross. Legs that the
    // stick has turned pass each other in the air, and feet that stand wide apart have some of the room already.
    vec3 course = vec3_normalize(frame->velocity), outward = vec3_scale(quat_right(frame->facing), side_sign(side));
    float apart_for = lerp(period / 2, minf(period / 2, cycle->stance), frame->carried);
    float aside = fabsf(vec3_dot(frame->velocity, outward)) * apart_for / 2 / scale;
    aside = maxf(aside - maxf(fabsf(frame->figure->side[side].rest_foot.x) / scale - USUAL_HALF_STANCE, 0), 0);
    // A level head does not dip as a walker's does. So the feet keep back, where a lifted heel lengthens the leg, and
    // the swinging one rises by as much, which bends its leg the same.
    float lacking = maxf(cycle->dip - maxf(frame->crouch / scale, 0), 0) * cycle->amplitude;
    vec3 offset = vec3_add_scaled(vec3_scale(course, key->along + UPHILL_SHIFT * frame->slope), outward, aside);
    float steady =
        ramp(vec3_length(frame->velocity_lead), vec3_length(frame->velocity) + TINY, 0); // A first step is long enough.
    float setback = steady * lacking * lerp(FORWARD_SETBACK, BACKWARD_SETBACK, cycle->backward);
    setback -= frame->carried * SQUAT_ADVANCE * ramp(frame->crouch / scale, DEEP_SQUAT_RAMP);
    offset = vec3_add_scaled(offset, quat_back(frame->facing), setback);
    leg_target leg =
        foot_at(frame, offset, key->clearance + lacking * square(4 * swung * (1 - swung)), key->pitch, side);
    leg.contact = swung <= 0 || period - time < SETTLE_SECONDS ? 1 : 0;
    float lifting = smoothstep(time - cycle->stance, 0, PRE_SWING_SECONDS) * smoothstep(swung, 1, 0.5f);
    leg.least_bend += scale * PRE_SWING_BEND * lifting * cycle->amplitude * (1 - cycle->backward);
    if (swung > 0) {
        float beyond = scale * (cycle->landing - key->along);
        leg.landing = vec3_add_scaled(vec3_scale(course, beyond), frame->velocity, period - time);
    }
    return leg;
}

static leg_target flying_leg(const gait_frame *frame, float phase, limber_side side) {
    gait_cycle run = lb_gait_cycle(vec3_scale(VEC3_FORWARD, FLIGHT_SPEED), 0, 0);
    bool leads = (phase < 0.5f) == (side == LIMBER_RIGHT);
    gait_key key = lb_gait_key(&run, run.stance + run.swing * (leads ? LEADING_SWING : TRAILING_SWING), side);
    float amplitude = maxf(frame->cycle.amplitude, LEAST_FLIGHT_AMPLITUDE);
    return foot_at(frame, vec3_scale(quat_back(frame->facing), -amplitude * key.along), key.clearance, key.pitch, side);
}

void lb_gait_pose(gait_frame *frame, const preferences *prefs, const gait_memory *memory, targets *targets) {
    float striding = smoothstep(memory->striding, 0, 1), flying = smoothstep(memory->flying, 0, 1) * targets->on_feet;
    float time[SIDE_COUNT];
    gait_key key[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        time[side] = time_in_cycle(&frame->cycle, memory->phase, side);
        key[side] = lb_gait_key(&frame->cycle, time[side], side);
    }
    // The torso of a user who really walks sways as their devices say, and none sways over legs that are not these.
    if (frame->carried > 0) {
        sway_torso(frame, prefs, key, striding * frame->carried * frame->seen->estimated_legs, &targets->torso);
        lb_gait_balance(targets, frame);
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        leg_target *leg = &targets->leg[side], made = striding_leg(frame, &key[side], time[side], side);
        float contact = memory->is_walking ? made.contact : leg->contact;
        lb_blend_leg(leg, &made, striding);
        leg->contact = contact;
        if (flying > 0) {
            made = flying_leg(frame, memory->phase, side);
            lb_blend_leg(leg, &made, flying);
        }
        vec3 *wrist = &targets->arm[side].wrist;
        vec3 swung = quat_rotate(quat_from_yaw(frame->hips_yaw + CHEST_TURN * frame->turn), key[side].wrist);
        *wrist = vec3_lerp(*wrist, vec3_scale(swung, frame->figure->side[side].arm.length),
                           striding * frame->cycle.amplitude);
    }
    targets->on_feet = lerp(targets->on_feet, 1, striding);
    targets->striding = maxf(striding, flying) * frame->seen->estimated_legs;
}
