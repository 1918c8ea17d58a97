// Scores a reading of a recording's axes by how much like a person's its motion is. No one sign holds for every clip:
// people walk backwards, and hold their hands behind them. Their sum does.
#include "io/csv/preview.h"

#include "base/error.h"

// Metres. A hand near the body may point any way, but one on a straight arm cannot point back along it.
#define SHOULDER_DROP 0.2f // Under the eyes.
#define BENT_ARM 0.3f      // From between the shoulders to a hand.
#define STRAIGHT_ARM 0.55f

#define SWINGS_FOR_HALF 6 // A lever that was seen in this many samples counts for half.

// Added to a lever's sum of squared turns, so that the noise of a device that hardly turns counts for nothing.
#define LEAST_TURNING 0.05f

// A hand that moves less than this share of what the head does is a controller that has been put down.
#define LEAST_SHARE_OF_MOVE 0.1f

#define HABIT_WEIGHT 0.25f
#define TRAVEL_WEIGHT 0.125f // People do run backwards.
#define TRAVEL_FOR_HALF 1.0f // Metres. So that a sway on the spot counts for little.

// The lead in order_score at which w is believed to be first. Near the floor a head may well stay upside down, which
// by itself gives a lead of up to 2.
#define W_FIRST_LEAD 1.45f
#define W_FIRST_LEAD_WHEN_LOW 2.1f

// The correlation between changes in a device's place and in the way that it points.
typedef struct lever {
    float product, moves, turns, count;
} lever;

static vec3 second_difference(vec3 a, vec3 b, vec3 c) {
    return vec3_sub(vec3_sub(c, b), vec3_sub(b, a));
}

static vec3 forward_of(quat rotation) {
    return vec3_cross(quat_up(rotation), quat_right(rotation));
}

static void add_to_lever(lever *sum, vec3 move, vec3 turn, float share) {
    sum->product += vec3_dot(move, turn);
    sum->moves += vec3_dot(move, move);
    sum->turns += vec3_dot(turn, turn);
    sum->count += share;
}

// A hand's place is taken from the eyes, which leaves out the body's own travel.
static void add_swing(lever *sum, const sample three[3], limber_role role) {
    vec3 place[3], forward[3];
    for (int i = 0; i < 3; i++) {
        if (!three[i].has[role])
            return;
        vec3 origin = role == LIMBER_ROLE_HEAD ? VEC3_ZERO : three[i].poses[LIMBER_ROLE_HEAD].position;
        place[i] = vec3_sub(three[i].poses[role].position, origin);
        forward[i] = forward_of(three[i].poses[role].rotation);
    }
    add_to_lever(sum, second_difference(place[0], place[1], place[2]),
                 second_difference(forward[0], forward[1], forward[2]), role == LIMBER_ROLE_HEAD ? 1 : 0.5f);
}

static float correlation_of(lever sum) {
    float trust = sum.count / (sum.count + SWINGS_FOR_HALF);
    return sum.moves > 0 ? trust * sum.product / sqrtf(sum.moves * (sum.turns + LEAST_TURNING)) : 0;
}

// Sums over the head's moves from sample to sample.
typedef struct head_path {
    float length, ahead; // Metres, on the level.
    lever bow;
} head_path;

static void add_head_move(head_path *sum, transform last, transform now) {
    vec3 move = vec3_sub(now.position, last.position);
    vec3 turn = vec3_sub(forward_of(now.rotation), forward_of(last.rotation));
    sum->length += vec3_length(vec3_flat(move));
    sum->ahead += vec3_dot(move, vec3_cross(VEC3_UP, quat_right(now.rotation)));
    add_to_lever(&sum->bow, (vec3){0, move.y, 0}, (vec3){0, turn.y, 0}, 1);
}

static sample read_sample(const device_table *table, sample raw, limber_handedness handedness, bool is_w_first) {
    limber_recording_options trial = table->options;
    trial.handedness = handedness == HANDEDNESS_BLENDER ? LIMBER_HANDEDNESS_RIGHT : handedness;
    for (limber_role role = LIMBER_ROLE_HEAD; role < PREVIEWED_ROLES; role++) {
        transform pose = raw.poses[role];
        quat q = pose.rotation;
        if (is_w_first && !columns_of(table, role)->has_angles)
            pose.rotation = (quat){q.y, q.z, q.w, q.x};
        if (handedness == HANDEDNESS_BLENDER)
            pose = (transform){{pose.position.x, pose.position.z, -pose.position.y}, {q.x, q.z, -q.y, q.w}};
        pose = lb_pose_from_log(pose, columns_of(table, role), &trial);
        raw.poses[role] = (transform){pose.position, quat_normalize(pose.rotation)};
    }
    return raw;
}

// `reach` is from the eyes.
static float pointing_of(vec3 reach, quat hand) {
    vec3 arm = vec3_add(reach, (vec3){0, SHOULDER_DROP, 0});
    float straightness = minf(maxf((vec3_length(arm) - BENT_ARM) / (STRAIGHT_ARM - BENT_ARM), 0), 1);
    return straightness * vec3_dot(vec3_normalize(arm), forward_of(hand));
}

static bool is_put_down(const sample *last, const sample *now, limber_role role) {
    float head_move = vec3_distance(now->poses[LIMBER_ROLE_HEAD].position, last->poses[LIMBER_ROLE_HEAD].position);
    return last->has[role] &&
           vec3_distance(now->poses[role].position, last->poses[role].position) < LEAST_SHARE_OF_MOVE * head_move;
}

axes_fit lb_fit_axes(const device_table *table, const preview *seen, limber_handedness handedness, bool is_w_first) {
    axes_fit sum = {0};
    lever head_swing = {0}, hand_swing = {0};
    head_path path = {0};
    sample three[3] = {0}, *now = &three[2];
    float hands = 0;
    for (uint32_t i = 0; i < seen->sample_count; i++) {
        memmove(three, three + 1, 2 * sizeof *three);
        *now = read_sample(table, seen->samples[i], handedness, is_w_first);
        transform head = now->poses[LIMBER_ROLE_HEAD];
        sum.upright += quat_up(head.rotation).y;
        sum.downward_gaze -= forward_of(head.rotation).y * quat_up(head.rotation).y; // Nothing for one who lies.
        if (i > 0)
            add_head_move(&path, three[1].poses[LIMBER_ROLE_HEAD], head);
        add_swing(&head_swing, three, LIMBER_ROLE_HEAD);
        for (limber_role role = LIMBER_ROLE_LEFT_HAND; role <= LIMBER_ROLE_RIGHT_HAND; role++) {
            if (!now->has[role] || is_put_down(&three[1], now, role))
                continue;
            vec3 reach = vec3_sub(now->poses[role].position, head.position), way = vec3_normalize(reach);
            sum.aside += vec3_dot(way, quat_right(head.rotation)) * (role == LIMBER_ROLE_LEFT_HAND ? -1.0f : 1.0f);
            sum.below -= way.y;
            sum.pointing += pointing_of(reach, now->poses[role].rotation);
            add_swing(&hand_swing, three, role);
            hands++;
        }
    }
    float samples = maxf((float)seen->sample_count, 1);
    if (2 * hands <= samples) // The head's other signs mislead unless there are hands to weigh them against.
        return (axes_fit){.upright = sum.upright / samples};
    return (axes_fit){.upright = sum.upright / samples,
                      .aside = sum.aside / hands,
                      .below = sum.below / hands,
                      .pointing = sum.pointing / hands,
                      .head_lever = correlation_of(head_swing),
                      .hand_lever = correlation_of(hand_swing),
                      .forward_travel = path.ahead / (path.length + TRAVEL_FOR_HALF),
                      .downward_gaze = 2 * sum.downward_gaze / samples,
                      .bowing = correlation_of(path.bow)};
}

// Habits count for less than anatomy, so that none of them can overrule the stated axes by itself.
float lb_axes_score(axes_fit fit) {
    float anatomy = fit.upright + fit.aside + fit.below + fit.pointing + fit.head_lever + 0.75f * fit.hand_lever;
    return anatomy + HABIT_WEIGHT * (fit.downward_gaze + fit.bowing) + TRAVEL_WEIGHT * fit.forward_travel;
}

// The wrong order scrambles the hands' levers, which a head that is really upside down does not. So they count twice.
static float order_score(axes_fit fit) {
    return lb_axes_score(fit) + fit.hand_lever;
}

limber_status lb_check_w_last(const device_table *table, const preview *seen, limber_handedness handedness,
                              limber_error *error) {
    float best[2] = {-INFINITY, -INFINITY}; // With w last, and first.
    for (limber_handedness each = 1; each < HANDEDNESS_COUNT; each++)
        for (int is_w_first = 0; is_w_first <= 1 && (!handedness || each == handedness); is_w_first++)
            best[is_w_first] = maxf(best[is_w_first], order_score(lb_fit_axes(table, seen, each, is_w_first)));
    const limber_recording_options *options = &table->options;
    float eyes = lb_mean_eye_height(seen, handedness) * lb_metres_in(options->length_unit) -
                 (options->has_floor ? options->floor : 0);
    if (table->is_declared || !(best[1] > best[0] + (eyes < LOWEST_EYES ? W_FIRST_LEAD_WHEN_LOW : W_FIRST_LEAD)))
        return LIMBER_OK;
    return FAIL(error, LIMBER_ERROR_FORMAT,
                "the head is upside down, as it is when the quaternions have w first but the header has it last: "
                "name those columns in the order of their values, such as qw,qx,qy,qz. If the header is right, make "
                "the file's first line \"# limber-recording 1\"");
}
