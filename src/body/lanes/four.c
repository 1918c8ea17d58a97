#include "body/lanes/widths.h"

#if HAS_FOUR_LANES
#define LANES 4
#include "body/lanes/each_width.h"

void lb_lanes_run_4(const lane_group *group) {
    run_lanes(group);
}
#endif
