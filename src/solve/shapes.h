// The solvers' shapes for one avatar.
#ifndef LIMBER_SOLVE_SHAPES_H
#define LIMBER_SOLVE_SHAPES_H

#include "solve/foot.h"
#include "solve/limb.h"
#include "solve/palm.h"
#include "solve/spine.h"

limb lb_limb_arm(const limb_shape *shape, limber_side side);
limb lb_limb_leg(const limb_shape *shape);
spine lb_spine_make(const rest_body *rest);
foot lb_foot_make(const rest_body *rest, limber_side side);
palm lb_palm_make(const rest_body *rest, limber_side side);

#endif
