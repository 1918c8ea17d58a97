// A swivel costs a little for its angle, and the square of each strain that is past its limit. The cost is sampled
// round the circle and the best samples are averaged, since the very best would jump from one to the next.
#include "solve/swivel.h"

#include "solve/elbow.h"

// Where the wrist's strains begin. They start softly, since a hand's rotation is only known to some 20 degrees.
#define MOST_BEND 0.64f     // The cosine of 50 degrees, any way.
#define MOST_RADIAL 0.47f   // The sine of 28 degrees, toward the thumb.
#define MOST_TWIST (-0.31f) // The cosine of 108 degrees, either way.

// The shoulder's range, as a dot product with the easy pole: about 100 degrees either way, and more behind the neck.
#define MOST_SWIVEL (-0.3f)
#define OUTWARD_SWIVEL 0.35f // The tangent of the angle by which its middle is outside that pole.

// Beside a weight of 1 for the other strains.
#define BEND_WEIGHT 0.4f
#define TRUNK_WEIGHT 1.3f
#define RIGHT_ANGLE_COST 0.14f
#define NEGLIGIBLE_COST 1e-6f

// Samples count while their cost is within a margin of the least. It is as wide as the joints' cost at the given pole,
// so that a badly strained wrist moves the elbow smoothly. The trunk adds at most this, so that an elbow stays by it.
#define TRUNK_MARGIN 0.1f

// Tangents of half of each angle that is tried either way, from 3 to 150 degrees.
static const float swivels[] = {0.025f, 0.06f, 0.105f, 0.16f, 0.23f, 0.32f, 0.44f, 0.6f, 0.82f, 1.15f, 1.8f, 3.7f};
enum { SWIVEL_COUNT = COUNT_OF(swivels) };

// Each strain is a sinusoid of the swivel angle, so it is kept as its factors for (1, cosine, sine).
typedef struct swivel_cost {
    vec3 bend, twist, radial, shoulder;
    capsule trunk;
    vec3 centre, out, aside; // Of the elbow's circle: its radii toward the pole, and a right angle on.
    vec3 wrist;
} swivel_cost;

static inline float strain_cost(vec3 strain, float cos, float sin) {
    return square(maxf(strain.x + strain.y * cos + strain.z * sin, 0));
}

static inline float joint_cost(const swivel_cost *cost, float cos, float sin) {
    return strain_cost(cost->bend, cos, sin) + strain_cost(cost->twist, cos, sin) +
           strain_cost(cost->radial, cos, sin) + strain_cost(cost->shoulder, cos, sin);
}

static inline float depth_cost(const capsule *trunk, vec3 point) {
    vec3 offset = capsule_scaled(trunk, capsule_offset(trunk, point));
    return square(TRUNK_WEIGHT * maxf(1 - vec3_dot(offset, offset), 0));
}

static inline float trunk_cost(const swivel_cost *cost, float cos, float sin) {
    vec3 elbow = vec3_add_scaled(vec3_add_scaled(cost->centre, cost->out, cos), cost->aside, sin);
    return depth_cost(&cost->trunk, elbow) + depth_cost(&cost->trunk, vec3_middle(elbow, cost->wrist));
}

static inline float cost_at(const swivel_cost *cost, float cos, float sin) {
    return RIGHT_ANGLE_COST * (1 - cos) + joint_cost(cost, cos, sin) + trunk_cost(cost, cos, sin);
}

// The strain (limit - dot(v, along * direction + out * pole)), for a `v` in the axes of the circle.
static inline vec3 strain_of(float weight, float limit, vec3 v, float along, float out) {
    return vec3_scale((vec3){limit - along * v.x, -out * v.y, -out * v.z}, weight);
}

static inline vec3 in_axes(vec3 v, vec3 x, vec3 y, vec3 z) {
    return (vec3){vec3_dot(v, x), vec3_dot(v, y), vec3_dot(v, z)};
}

static swivel_cost make_cost(const swivel_problem *problem, vec3 pole, vec3 aside) {
    const limb *arm = problem->arm;
    vec3 direction = problem->direction;
    float distance = clamp(problem->distance, arm->shortest, arm->length);
    float run = (square(arm->lower) - square(arm->upper) + square(distance)) / (2 * distance); // The forearm's.
    float along = run / arm->lower, out = root(1 - square(along)), weight = problem->hand_weight * problem->freedom;

    // The forearm lies along (along, -out), and with no twist its little finger's side faces (out, along).
    quat hand = problem->hand;
    vec3 fingers = in_axes(vec3_scale(quat_right(hand), arm->sideways), direction, pole, aside);
    vec3 ulnar = in_axes(quat_back(hand), direction, pole, aside);
    vec3 easy = in_axes(easy_pole(direction, arm->sideways), direction, pole, aside);
    easy = vec3_add_scaled(easy, vec3_cross(easy, VEC3_RIGHT), arm->sideways * OUTWARD_SWIVEL);
    return (swivel_cost){
        .bend = strain_of(weight * BEND_WEIGHT, MOST_BEND, fingers, along, -out),
        .twist = strain_of(weight, MOST_TWIST, ulnar, out, along),
        .radial = strain_of(weight, -MOST_RADIAL, ulnar, -along, out),
        .shoulder = strain_of(problem->freedom, MOST_SWIVEL, easy, 0, 1),
        .trunk = *problem->trunk,
        .centre = vec3_add_scaled(problem->shoulder, direction, distance - run),
        .out = vec3_scale(pole, out * arm->lower),
        .aside = vec3_scale(aside, out * arm->lower),
        .wrist = vec3_add_scaled(problem->shoulder, direction, distance),
    };
}

// Of a sample whose cost is above the least by this share of the margin.
static inline float share_of(float excess) {
    return square(maxf(1 - excess, 0));
}

vec3 lb_swivel_relieve(const swivel_problem *problem, vec3 pole) {
    vec3 aside = vec3_cross(problem->direction, pole);
    swivel_cost cost = make_cost(problem, pole, aside);
    float joints = joint_cost(&cost, 1, 0), trunk = trunk_cost(&cost, 1, 0);
    float unturned = joints + trunk, least = unturned;
    if (unturned < NEGLIGIBLE_COST)
        return pole;

    float cos[SWIVEL_COUNT], sin[SWIVEL_COUNT], one_way[SWIVEL_COUNT], other_way[SWIVEL_COUNT];
    for (int i = 0; i < SWIVEL_COUNT; i++) {
        float k = 2 / (1 + square(swivels[i]));
        cos[i] = k - 1;
        sin[i] = k * swivels[i];
        one_way[i] = cost_at(&cost, cos[i], sin[i]);
        other_way[i] = cost_at(&cost, cos[i], -sin[i]);
    }
    for (int i = 0; i < SWIVEL_COUNT; i++)
        least = minf(least, minf(one_way[i], other_way[i]));
    float per_margin = 1 / (joints + TRUNK_MARGIN * trunk / (trunk + TRUNK_MARGIN));
    float along = share_of((unturned - least) * per_margin), across = 0;
    for (int i = 0; i < SWIVEL_COUNT; i++) {
        float one = share_of((one_way[i] - least) * per_margin), other = share_of((other_way[i] - least) * per_margin);
        along += (one + other) * cos[i];
        across += (one - other) * sin[i];
    }
    return vec3_normalize(vec3_add_scaled(vec3_scale(pole, along), aside, across));
}
