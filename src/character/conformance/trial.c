#include "character/conformance/trial.h"

void lb_trial_expect(trial *trial, bool holds, const char *what) {
    if (!holds && trial->status == LIMBER_OK)
        trial->status = FAIL(trial->error, LIMBER_ERROR_ARGUMENT, "%s", what);
}

void lb_trial_expect_near(trial *trial, float value, float expected, float tolerance, const char *what) {
    if (!(fabsf(value - expected) <= tolerance) && trial->status == LIMBER_OK)
        trial->status = FAIL(trial->error, LIMBER_ERROR_ARGUMENT, "%s should be within %g of %g, but is %g", what,
                             (double)tolerance, (double)expected, (double)value);
}

void lb_trial_expect_at(trial *trial, vec3 value, vec3 expected, float tolerance, const char *what) {
    if (!(vec3_distance(value, expected) <= tolerance) && trial->status == LIMBER_OK)
        trial->status =
            FAIL(trial->error, LIMBER_ERROR_ARGUMENT, "%s should be within %g of (%g, %g, %g), but is (%g, %g, %g)",
                 what, (double)tolerance, (double)expected.x, (double)expected.y, (double)expected.z, (double)value.x,
                 (double)value.y, (double)value.z);
}

limber_solid lb_trial_add(trial *trial, limber_piece piece) {
    limber_solid solid = trial->scene.add(trial->scene.context, &piece);
    lb_trial_expect(trial, solid != 0, "the scene should add a piece, and name it with a number that is not 0");
    return solid;
}

limber_solid lb_trial_add_box(trial *trial, limber_solid_kind kind, vec3 centre, vec3 extent) {
    return lb_trial_add(trial, piece_of(LIMBER_PIECE_BOX, kind, centre, extent));
}

limber_hit lb_trial_cast(trial *trial, limber_query query) {
    limber_hit hit = {.size = sizeof hit};
    if (!(query.radius > 0 ? trial->physics.sweep : trial->physics.cast_ray)(trial->physics.context, &query, &hit))
        return (limber_hit){0};
    lb_trial_expect(trial, hit.solid != 0, "a hit should name its solid");
    return hit;
}
