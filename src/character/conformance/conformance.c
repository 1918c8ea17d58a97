// Runs the checks of a physics adapter.
#include "limber/conformance.h"

#include "base/sized.h"
#include "character/conformance/checks.h"

#define CHECK_ROW(name) {#name, lb_check_##name},
static const struct {
    const char *name;
    void (*run)(trial *trial);
} checks[] = {CONFORMANCE_CHECKS(CHECK_ROW)};

const char *limber_conformance_name(uint32_t index) {
    return index < COUNT_OF(checks) ? checks[index].name : NULL;
}

limber_status limber_conformance_run(const limber_scene *scene, uint32_t index, const limber_allocator *allocator,
                                     limber_error *error) {
    if (index >= COUNT_OF(checks))
        return LIMBER_END;
    trial trial = {{.size = sizeof trial.scene}, {.size = sizeof trial.physics}, allocator, error, LIMBER_OK};
    if (scene)
        sized_copy(&trial.scene, scene);
    if (!trial.scene.physics || !trial.scene.add || !trial.scene.set_velocity || !trial.scene.step ||
        !trial.scene.clear)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the scene needs its `size`, its `physics` and all its callbacks");
    sized_copy(&trial.physics, trial.scene.physics);
    if (!trial.physics.cast_ray || !trial.physics.sweep || !trial.physics.overlap)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the physics needs its `size`, `cast_ray`, `sweep` and `overlap`");

    trial.scene.clear(trial.scene.context);
    checks[index].run(&trial);
    trial.scene.clear(trial.scene.context);
    if (trial.status != LIMBER_OK)
        lb_error_prefix(error, "%s: ", checks[index].name);
    return trial.status;
}
