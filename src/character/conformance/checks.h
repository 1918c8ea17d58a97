// The list of conformance checks.
#ifndef LIMBER_CHARACTER_CONFORMANCE_CHECKS_H
#define LIMBER_CHARACTER_CONFORMANCE_CHECKS_H

#include "character/conformance/trial.h"

// clang-format off
#define CONFORMANCE_CHECKS(CHECK) \
    CHECK(ray_finds_the_first_surface) \
    CHECK(ray_from_inside_finds_no_ground) \
    CHECK(sweep_finds_the_first_surface) \
    CHECK(sweep_feels_edges) \
    CHECK(sweep_from_an_overlap_can_leave) \
    CHECK(meshes_have_two_sides) \
    CHECK(wide_floors_are_exact) \
    CHECK(overlap_gives_depths) \
    CHECK(queries_heed_kinds_and_the_ignored) \
    CHECK(platforms_move_and_are_found_there) \
    CHECK(solids_tell_how_they_are_set_up) \
    CHECK(capsules_are_driven_and_sized) \
    CHECK(water_has_a_surface_and_waves) \
    CHECK(ladders_are_found_within_reach) \
    CHECK(a_kinematic_character_crosses_a_step) \
    CHECK(a_floating_character_crosses_a_step)
// clang-format on

#define DECLARE_CHECK(name) void lb_check_##name(trial *trial);
CONFORMANCE_CHECKS(DECLARE_CHECK)

#endif
