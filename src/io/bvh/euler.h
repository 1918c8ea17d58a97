// Euler angles in degrees, as BVH has them.
#ifndef LIMBER_IO_BVH_EULER_H
#define LIMBER_IO_BVH_EULER_H

#include "base/quat.h"

// Turns about three different axes (0 for X, 1 for Y, 2 for Z), each carrying the axes of those after it.
typedef struct euler {
    uint8_t axis[3];
    double degrees[3];
} euler;

quat lb_turn_about(uint8_t axis, double degrees);

// Of all the angles that give `rotation`, moves to those nearest the present ones, so that curves do not jump.
void lb_euler_follow(euler *angles, quat rotation);

#endif
