// Pivot calibration: finds the point on a device that keeps still while the device turns about it.
#ifndef LIMBER_CLI_LIVE_PIVOT_H
#define LIMBER_CLI_LIVE_PIVOT_H

#include "util/geometry.h"

#include <stdbool.h>

// Sums over the poses so far, which start as zeros. Positions are relative to the first, for precision.
typedef struct pivot_fit {
    float count;
    vec3 origin;
    vec3 axes[3];
    vec3 position, position_in_axes;
    float position_squared;
} pivot_fit;

void pivot_add(pivot_fit *fit, transform pose);

// Gives the point in the device's own axes. False if the device turned too little to tell, or no point kept still.
bool pivot_find(const pivot_fit *fit, vec3 *point);

#endif
