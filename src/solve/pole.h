// A limb's pole: the unit vector, across its `direction`, toward which its middle joint stands out.
#ifndef LIMBER_SOLVE_POLE_H
#define LIMBER_SOLVE_POLE_H

#include "solve/limb.h"

// Turns a pole about its direction. `swivel` is the tangent of half the angle.
vec3 lb_pole_swivel(vec3 pole, vec3 direction, float swivel);

// The pole of a limb that has turned from `had` to `direction` with no swivel. It is zero if there was none, or the
// limb has turned right round.
vec3 lb_pole_carry(vec3 pole, vec3 had, vec3 direction);

// Carries a pole from the direction that it `had` to a new one, and turns it toward `wanted` by at most `most` radians.
vec3 lb_pole_follow(vec3 pole, vec3 had, vec3 wanted, vec3 direction, float most);

// Part of the way round from one pole to another.
vec3 lb_pole_blend(vec3 from, vec3 to, vec3 direction, float share);

// The pole of a tracked joint that stands `off_line` from its limb's line. Near straight that says little, and the
// pole that the tracker's rotation gives, `when_straight`, takes over.
vec3 lb_tracked_pole(const limb *limb, vec3 off_line, vec3 when_straight, vec3 direction);

// Near straight, a few millimetres of reach decide centimetres of bend. This gives up those millimetres, by `share`,
// to bend as the tracked joint does.
float lb_tracked_distance(const limb *limb, vec3 off_line, float distance, float share);

#endif
