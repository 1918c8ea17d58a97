// With the device at positions p and rotations R, the pivot x minimises the variance of p + R x. If M is the mean of R,
// that gives A x = b, where A = I - M'M and b = M' mean(p) - mean(R'p). The variance that is left is var(p) - b.x.
#include "live/pivot.h"

#define LEAST_TURNING 0.01f // A's least eigenvalue, roughly. Circling on a cone of 13 degrees gives this much.
#define MOST_WANDER 0.02f   // Metres: the standard deviation of the pivot's own position.

static const vec3 units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

// The transpose of a matrix with these columns, times a vector.
static vec3 project(const vec3 columns[3], vec3 v) {
    return (vec3){vec3_dot(columns[0], v), vec3_dot(columns[1], v), vec3_dot(columns[2], v)};
}

void pivot_add(pivot_fit *fit, transform pose) {
    if (fit->count == 0)
        fit->origin = pose.position;
    vec3 position = vec3_sub(pose.position, fit->origin);
    for (int i = 0; i < 3; i++)
        fit->axes[i] = vec3_add(fit->axes[i], quat_rotate(pose.rotation, units[i]));
    fit->position = vec3_add(fit->position, position);
    fit->position_in_axes = vec3_add(fit->position_in_axes, quat_rotate(quat_inverse(pose.rotation), position));
    fit->position_squared += vec3_dot(position, position);
    fit->count++;
}

bool pivot_find(const pivot_fit *fit, vec3 *point) {
    if (fit->count == 0)
        return false;
    float share = 1 / fit->count;
    vec3 mean_axes[3], a[3], mean_position = vec3_scale(fit->position, share);
    for (int i = 0; i < 3; i++)
        mean_axes[i] = vec3_scale(fit->axes[i], share);
    for (int i = 0; i < 3; i++)
        a[i] = vec3_sub(units[i], project(mean_axes, mean_axes[i]));
    vec3 b = vec3_sub(project(mean_axes, mean_position), vec3_scale(fit->position_in_axes, share));

    vec3 adjugate[3] = {vec3_cross(a[1], a[2]), vec3_cross(a[2], a[0]), vec3_cross(a[0], a[1])};
    float determinant = vec3_dot(a[0], adjugate[0]), minors = adjugate[0].x + adjugate[1].y + adjugate[2].z;
    if (!(minors > 0 && determinant > LEAST_TURNING * minors))
        return false;
    *point = vec3_scale(project(adjugate, b), 1 / determinant);
    float variance = fit->position_squared * share - vec3_dot(mean_position, mean_position) - vec3_dot(b, *point);
    return variance < MOST_WANDER * MOST_WANDER;
}
