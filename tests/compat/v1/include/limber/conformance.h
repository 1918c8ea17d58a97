// Checks that a physics adapter does what physics.h says, by building little scenes in it.
#ifndef LIMBER_CONFORMANCE_H
#define LIMBER_CONFORMANCE_H

#include "limber/physics.h"

// The name of a check, such as "sweep_finds_the_first_surface". Count `index` up from 0 until NULL.
LIMBER_API const char *limber_conformance_name(uint32_t index);

// Runs one check, and clears the scene before and after. A failure is LIMBER_ERROR_ARGUMENT, and says what was expected
// and what came. Returns LIMBER_END past the last check. Checks of callbacks that are NULL, and may be, pass.
LIMBER_API limber_status limber_conformance_run(const limber_scene *scene, uint32_t index,
                                                const limber_allocator *allocator, limber_error *error);

#endif
