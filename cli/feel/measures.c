#include "feel/measures.h"

#include "common/terminal.h"

#define SETTLE 0.25f   // Seconds to come to rest on the ground.
#define PATIENCE 30    // Seconds to wait for a jump or a fall to end.
#define RESPONSE 0.04f // Seconds for a press to reach the slowest fixed step.
#define LONGEST_WINDOW 2.0f
#define TALLEST 1000.0f // Metres of step or ledge.

static const quat level = {0, 0, 0, 1};

static vec3 flat(vec3 v) {
    return (vec3){v.x, 0, v.z};
}

// Until it gains no more speed.
static void run_up(trial *trial, float stick, uint32_t buttons) {
    trial_lay_floor(trial);
    trial_enter(trial, (vec3){0, 0, 0});
    trial_play(trial, SETTLE);
    trial->input.move_y = stick;
    trial->input.buttons = buttons;
    for (float speed = -1;
         vec3_length(trial->report.velocity) > speed + 1e-3f && -trial->report.position.z < trial->room / 2;) {
        speed = vec3_length(trial->report.velocity);
        trial_play(trial, 0.25f);
    }
}

// ---- Pace and facing ----

static vec3 travel_in_a_second(trial *trial) {
    vec3 start = trial->report.position;
    trial_play(trial, 1);
    return flat(vec3_sub(trial->report.position, start));
}

static float measure_pace(trial *trial, float stick, uint32_t buttons) {
    run_up(trial, stick, buttons);
    return vec3_length(travel_in_a_second(trial));
}

// Back and to the right, where a model that never turns does not face.
static float measure_facing(trial *trial) {
    run_up(trial, 0, 0);
    trial->input.move_x = 0.6f;
    trial->input.move_y = -0.8f;
    trial_play(trial, 2);
    vec3 travel = travel_in_a_second(trial);
    // The offset declares that the model was built facing that far the other way.
    limber_error error;
    float offset = 0;
    require(limber_prefs_get(trial->prefs, "character.facing.offset", &offset, &error), NULL, &error);
    vec3 ahead = quat_rotate(quat_about(VEC3_UP, trial->report.yaw - offset), (vec3){0, 0, -1});
    return vec3_dot(ahead, travel) / fmaxf(vec3_length(travel), 1e-6f);
}

// ---- Jumps ----

typedef enum press { TAP, HOLD, HOLD_TWICE } press;

typedef struct arc {
    float height, seconds, length;
} arc;

static arc measure_jump(trial *trial, float stick, uint32_t buttons, press press) {
    run_up(trial, stick, buttons);
    vec3 start = trial->report.position;
    trial->input.buttons |= LIMBER_BUTTON_JUMP;
    arc arc = {0};
    bool is_falling = false;
    for (int frame = 1; frame <= PATIENCE * FRAME_RATE; frame++) {
        uint32_t events = trial_play(trial, 0);
        vec3 moved = vec3_sub(trial->report.position, start);
        arc = (struct arc){fmaxf(arc.height, moved.y), (float)frame / FRAME_RATE, vec3_length(flat(moved))};
        is_falling = arc.seconds > RESPONSE && trial->report.velocity.y <= 0;
        if (arc.height < 1e-3f && is_falling)
            return (struct arc){0};
        if (events & LIMBER_CHARACTER_EVENT_LANDED || (is_falling && moved.y <= 0))
            return arc;

        trial->input.buttons = press == TAP ? buttons : buttons | LIMBER_BUTTON_JUMP;
        if (press == HOLD_TWICE && is_falling) { // Lets go for one frame at the top.
            trial->input.buttons = buttons;
            press = HOLD;
        }
    }
    return (struct arc){is_falling ? arc.height : NAN, NAN, NAN};
}

// ---- The most that it can do ----

// The largest multiple of `step`, up to `most`, that passes. All below it are taken to.
static float find_most(trial *trial, bool (*passes)(struct trial *, float), float step, float most) {
    int low = 0, high = (int)lroundf(most / step) + 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (passes(trial, (float)middle * step))
            low = middle;
        else
            high = middle;
    }
    return (float)low * step;
}

static bool jumps_after_leaving_an_edge(trial *trial, float seconds) {
    trial_clear(trial);
    trial_add_box(trial, LIMBER_SOLID_KIND_STATIC, (transform){.rotation = level}, (vec3){4, 0.5f, 1});
    trial_enter(trial, (vec3){0, 0, 0});
    trial_play(trial, SETTLE);
    trial->input.move_y = 1;
    for (int frame = 0; trial_has_footing(trial); frame++) {
        if (frame > PATIENCE * FRAME_RATE)
            return false;
        trial_play(trial, 0);
    }
    for (long frame = 1; frame < lroundf(seconds * FRAME_RATE); frame++)
        trial_play(trial, 0);
    trial->input.buttons = LIMBER_BUTTON_JUMP;
    return trial_play(trial, RESPONSE) & LIMBER_CHARACTER_EVENT_JUMPED;
}

// Drops it for longer than the longest window, presses jump in frame `pressed`, and counts the frames until it lands.
static int drop(trial *trial, int pressed) {
    trial_lay_floor(trial);
    trial_enter(trial, (vec3){0, 50, 0});
    int frame = 0;
    while (frame < PATIENCE * FRAME_RATE) {
        trial->input.buttons = frame++ >= pressed ? LIMBER_BUTTON_JUMP : 0;
        if (trial_play(trial, 0) & LIMBER_CHARACTER_EVENT_LANDED)
            break;
    }
    return frame;
}

static bool jumps_if_pressed_before_landing(trial *trial, float seconds) {
    int pressed = drop(trial, INT32_MAX) - (int)lroundf(seconds * FRAME_RATE);
    drop(trial, pressed);
    uint32_t events = trial->report.events;
    return pressed > 0 && (events | trial_play(trial, RESPONSE)) & LIMBER_CHARACTER_EVENT_JUMPED;
}

// Pushes toward a block until it is on top or has stopped.
static bool walks_onto(trial *trial, float height) {
    trial_lay_floor(trial);
    trial_enter(trial, (vec3){0, 0, 0});
    float face = -trial->report.radius - 0.5f;
    trial_add_box(trial, LIMBER_SOLID_KIND_STATIC, (transform){{0, height, face - trial->room / 2}, level},
                  (vec3){20, height + 1, trial->room});
    trial_play(trial, SETTLE);
    trial->input.move_y = 1;
    for (int tenth = 0; tenth < 10 * PATIENCE && trial->report.position.z > face - 0.1f; tenth++) {
        vec3 before = trial->report.position;
        trial_play(trial, 0.1f);
        if (vec3_distance(before, trial->report.position) < 1e-3f)
            break;
    }
    return trial->report.position.z < face && trial->report.position.y > height / 2;
}

// From against its face, still pushing.
static bool jumps_onto(trial *trial, float height) {
    if (walks_onto(trial, height))
        return true;
    trial->input.buttons = LIMBER_BUTTON_JUMP;
    trial_play(trial, RESPONSE);
    for (int frame = 0; frame < PATIENCE * FRAME_RATE && !trial_has_footing(trial); frame++)
        trial_play(trial, 0);
    return trial_has_footing(trial) && trial->report.position.y > height / 2;
}

// ---- Standing still ----

static float measure_slope_drift(trial *trial) {
    trial_lay_floor(trial);
    trial_add_box(trial, LIMBER_SOLID_KIND_STATIC, (transform){{0, 4, 0}, quat_about(VEC3_RIGHT, 30 * DEGREES)},
                  (vec3){20, 2, 20});
    trial_enter(trial, (vec3){0, 4.5f, 0});
    for (int frame = 0; frame < PATIENCE * FRAME_RATE && trial->report.slope == 0; frame++)
        trial_play(trial, 0);
    trial_play(trial, SETTLE);
    vec3 start = trial->report.position;
    trial_play(trial, 60);
    return vec3_distance(start, trial->report.position);
}

static vec3 place_on(const trial *trial, limber_solid platform) {
    limber_solid_info state = {.size = sizeof state};
    trial->scene->physics->get_solid(trial->scene->physics->context, platform, &state);
    return quat_rotate(quat_inverse(state.pose.rotation), vec3_sub(trial->report.position, state.pose.position));
}

static float measure_platform_drift(trial *trial) {
    trial_clear(trial);
    limber_solid platform =
        trial_add_box(trial, LIMBER_SOLID_KIND_KINEMATIC, (transform){.rotation = level}, (vec3){20, 1, 20});
    trial_enter(trial, (vec3){1, 0, 0});
    trial_play(trial, 1);
    vec3 start = place_on(trial, platform), velocity = {2, 0.5f, 0}, spin = {0, 45 * DEGREES, 0};
    float farthest = 0;
    for (int leg = 0; leg < 5; leg++, velocity = vec3_scale(velocity, -1)) {
        trial->scene->set_velocity(trial->scene->context, platform, &velocity, &spin);
        trial_play(trial, 2);
        farthest = fmaxf(farthest, vec3_distance(start, place_on(trial, platform)));
    }
    return farthest;
}

feel measure_feel(trial *trial) {
    // A floor is no bigger than it must be, since engines lose precision on huge ones.
    trial->room = 20000;
    measure_pace(trial, 1, LIMBER_BUTTON_SPRINT);
    trial->room = 30 - 3 * trial->report.position.z;

    feel feel = {0};
    feel.speed_strolling = measure_pace(trial, 0.4f, 0);
    feel.speed_walking = measure_pace(trial, 1, 0);
    feel.speed_sprinting = measure_pace(trial, 1, LIMBER_BUTTON_SPRINT);
    feel.facing = measure_facing(trial);

    arc standing = measure_jump(trial, 0, 0, HOLD), sprinting = measure_jump(trial, 1, LIMBER_BUTTON_SPRINT, HOLD);
    feel.jump_standing = standing.height;
    feel.air_time = standing.seconds;
    feel.jump_walking = measure_jump(trial, 1, 0, HOLD).height;
    feel.jump_sprinting = sprinting.height;
    feel.jump_length = sprinting.length;
    feel.jump_tapped = measure_jump(trial, 0, 0, TAP).height;
    feel.jump_double = measure_jump(trial, 0, 0, HOLD_TWICE).height;

    feel.highest_step = find_most(trial, walks_onto, 0.002f, TALLEST);
    feel.highest_ledge = find_most(trial, jumps_onto, 0.002f, TALLEST);
    feel.slope_drift = measure_slope_drift(trial);
    feel.platform_drift = measure_platform_drift(trial);

    // A jump in the air would pass for a late or an early one.
    limber_error error;
    float jumps = 0;
    require(limber_prefs_get(trial->prefs, "character.jump.count", &jumps, &error), NULL, &error);
    require(limber_prefs_set(trial->prefs, "character.jump.count", fminf(jumps, 1), &error), NULL, &error);
    feel.coyote_window = find_most(trial, jumps_after_leaving_an_edge, 1.0f / FRAME_RATE, LONGEST_WINDOW);
    feel.buffer_window = find_most(trial, jumps_if_pressed_before_landing, 1.0f / FRAME_RATE, LONGEST_WINDOW);
    trial_clear(trial);
    return feel;
}
