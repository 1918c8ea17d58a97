// Learns the user's size, and fits it to the avatar's.
#include "body/heading.h"
#include "body/observe/steps.h"

// People seldom stand on tiptoe, so an avatar that keeps doing so is scaled for until its heels are down. Lengths are
// shares of the eye height.
#define MOST_HEEL_ALLOWANCE 0.025f
#define ALLOWANCE_PER_NOD 0.5f   // More for a big head, in proportion to its figure's nod_pivot.
#define ALLOWANCE_RATE 1.0f      // The allowance grows by this, times the legs' shortfall, each second.
#define UNSEEN_SHORTFALL 0.002f  // A smaller shortfall is ignored.
#define USUAL_SHORTFALL 0.0001f  // A leg that is less short than this on average gives the allowance back.
#define LARGEST_SHORTFALL 0.06f  // A larger one means that the ground has fallen away.
#define TIPTOE_RISE 0.02f        // A user who is this far above their own height means to be.
#define ALLOWANCE_HALF_LIFE 0.3f // Seconds, over which it decays when it no longer applies.

// How high the eyes are in each posture, as a share of standing. A lying head says nothing of that.
static const float posture_height[] = {
    [LIMBER_POSTURE_STANDING] = 1,    [LIMBER_POSTURE_CROUCHING] = 0.75f, [LIMBER_POSTURE_KNEELING] = 0.74f,
    [LIMBER_POSTURE_SITTING] = 0.74f, [LIMBER_POSTURE_PRONE] = 1,         [LIMBER_POSTURE_SUPINE] = 1,
};

// Until the headset is seen, the body stands at the origin as if its user were its own size.
static void stand_at_origin(const observe_setup *setup, float floor, user_memory *memory, devices *devices) {
    const preferences *prefs = setup->prefs;
    float own_height = setup->rest->eye_height;
    memory->size = (user_size){.eye_height = own_height, .arm_span = setup->rest->arm_span};
    bool is_scaled = setup->binding->calibrated && prefs->scale_mode != SCALE_NONE;
    float scale = is_scaled ? setup->binding->eye_height / own_height : 1;
    vec3 eyes = vec3_scale(vec3_add(setup->figure->head, setup->figure->eye), scale);
    quat facing = quat_normalize(quat_from_yaw(prefs->yaw_start == YAW_FROM_INITIAL ? prefs->yaw_initial : 0));
    memory->headset = (transform){vec3_add_scaled(quat_rotate(facing, eyes), VEC3_UP, floor), facing};
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++)
        if (has_rotation(devices, role))
            devices->loss[role] = LIMBER_LOSS_ABSENT;
}

static vec3 above_floor(vec3 place, float floor) {
    return (vec3){place.x, place.y - floor, place.z};
}

static user_view view_of(const observe_setup *setup, const devices *devices, float floor) {
    user_view view = {.headset = devices->pose[LIMBER_ROLE_HEAD]};
    view.headset.position.y -= floor;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_role hand = hand_role(side);
        view.has_wrist[side] = is_tracked(devices, hand) && !setup->controls->owns_hand[side];
        if (view.has_wrist[side])
            view.wrist[side] =
                above_floor(transform_point(devices->pose[hand], setup->wrist_on_device[side].position), floor);
    }
    for (limber_role leg = LIMBER_ROLE_LEFT_FOOT; leg <= LIMBER_ROLE_RIGHT_KNEE; leg++)
        if (is_tracked(devices, leg))
            lb_view_add_tracker(&view, above_floor(devices->pose[leg].position, floor));
    return view;
}

void lb_user_start(const observe_setup *setup, float floor, user_memory *memory, tracking *tracking) {
    memory->has_started = is_tracked(&tracking->devices, LIMBER_ROLE_HEAD);
    if (!memory->has_started) {
        stand_at_origin(setup, floor, memory, &tracking->devices);
        return;
    }
    memory->headset = tracking->devices.pose[LIMBER_ROLE_HEAD];
    float share = setup->prefs->posture == POSTURE_DETECT ? 1 : posture_height[setup->prefs->posture - 1];
    if (setup->controls->seat) { // All that shows is how far their eyes are above it.
        floor = pose_from_world(&tracking->space, setup->controls->seat->hips).position.y;
        share = 1 - setup->rest->hips.y / setup->rest->eye_height;
    }
    user_view view = view_of(setup, &tracking->devices, floor);
    lb_user_size_start(&memory->size, &view, share);
}

void lb_user_fit(const observe_setup *setup, const observe_memory *memory, tracking *tracking) {
    const binding *binding = setup->binding;
    if (memory->user.given.has_desktop) {
        tracking->eye_height = setup->rest->eye_height;
        tracking->arm_span = setup->rest->arm_span;
        tracking->fit = (tracking_fit){1, 0};
        return;
    }
    tracking->eye_height = binding->calibrated ? binding->eye_height : memory->user.size.eye_height;
    tracking->arm_span = binding->calibrated ? binding->arm_span : memory->user.size.arm_span;
    tracking->fit = setup->remote
                        ? setup->remote_fit
                        : lb_tracking_fit(tracking->eye_height, tracking->arm_span, setup->rest, setup->prefs);
    tracking->fit.scale *= 1 - memory->fitting.heel_allowance;
}

static void learn_heel_allowance(const observe_setup *setup, const last_frame *last, float rise, float seconds,
                                 float *allowance) {
    if (setup->prefs->scale_mode == SCALE_NONE || setup->binding->has_trackers) {
        *allowance = flush_to_zero(*allowance * decay(ALLOWANCE_HALF_LIFE, seconds));
        return;
    }
    const solved_foot *left = &last->foot[LIMBER_LEFT], *right = &last->foot[LIMBER_RIGHT];
    float shortfall = maxf(left->shortfall, right->shortfall) / setup->rest->eye_height;
    bool stands = left->is_planted && right->is_planted && !setup->controls->seat && !setup->controls->locomotion &&
                  setup->controls->hips_weight >= 1;
    if (!stands || shortfall > LARGEST_SHORTFALL || rise > TIPTOE_RISE)
        return;
    float most =
        MOST_HEEL_ALLOWANCE + ALLOWANCE_PER_NOD * vec3_length(setup->figure->nod_pivot) / setup->rest->eye_height;
    *allowance = clamp(
        *allowance + ALLOWANCE_RATE * seconds * (maxf(shortfall - UNSEEN_SHORTFALL, 0) - USUAL_SHORTFALL), 0, most);
}

void lb_user_learn(const observe_setup *setup, const tracking *tracking, const last_frame *last, float floor,
                   float seconds, observe_memory *memory) {
    if (memory->user.given.has_desktop)
        return;
    if (!is_tracked(&tracking->devices, LIMBER_ROLE_HEAD)) {
        lb_user_size_miss(&memory->user.size, seconds);
        return;
    }
    if (!setup->binding->calibrated) {
        user_view view = view_of(setup, &tracking->devices, floor);
        bool is_low = setup->prefs->posture > POSTURE_STANDING || setup->controls->seat;
        lb_user_size_learn(&memory->user.size, &view, is_low, seconds);
    }
    float rise = (tracking->devices.pose[LIMBER_ROLE_HEAD].position.y - floor) / tracking->eye_height - 1;
    if (memory->fitting.is_settled)
        learn_heel_allowance(setup, last, rise, seconds, &memory->fitting.heel_allowance);
}

// The estimators recognise sitting by the way down. They never see that for a user who sits from the first frame.
bool lb_user_sits(const observe_setup *setup, const user_memory *memory) {
    bool is_estimated =
        !setup->binding->calibrated && !memory->given.has_desktop && setup->prefs->scale_mode != SCALE_NONE;
    return setup->controls->seat || (is_estimated && memory->size.has_always_sat);
}
