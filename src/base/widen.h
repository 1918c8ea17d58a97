// C will not pass a float where a vector is wanted. In lanes, these do, so that rules can be written with plain
// numbers.
#ifndef LIMBER_BASE_WIDEN_H
#define LIMBER_BASE_WIDEN_H

#include "base/absorber.h"
#include "base/slew.h"

#define clamp(a, b, c) clamp(wide(a), wide(b), wide(c))
#define lerp(a, b, c) lerp(wide(a), wide(b), wide(c))
#define ramp(a, b, c) ramp(wide(a), wide(b), wide(c))
#define ease(a, b, c) ease(wide(a), wide(b), wide(c))
#define square(a) square(wide(a))
#define soft_root(a, b) soft_root(wide(a), wide(b))
#define soft_limit(a, b) soft_limit(wide(a), wide(b))
#define soft_positive(a, b) soft_positive(wide(a), wide(b))
#define move_toward(a, b, c) move_toward(wide(a), wide(b), wide(c))
#define decay(a, b) decay(wide(a), wide(b))
#define smoothing_over(a, b) smoothing_over(wide(a), wide(b))
#define smooth(a, b, c) smooth(a, wide(b), c)
#define vec3_scale(a, b) vec3_scale(a, wide(b))
#define vec3_add_scaled(a, b, c) vec3_add_scaled(a, b, wide(c))
#define vec3_lerp(a, b, c) vec3_lerp(a, b, wide(c))
#define vec3_limit(a, b) vec3_limit(a, wide(b))
#define quat_about(a, b) quat_about(a, wide(b))
#define quat_blend(a, b, c) quat_blend(a, b, wide(c))
#define quat_mix(a, b, c) quat_mix(a, b, wide(c))
#define absorbing_over(a, b, c) absorbing_over(wide(a), wide(b), wide(c))

#endif
