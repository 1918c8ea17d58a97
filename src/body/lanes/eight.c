#include "body/lanes/widths.h"

#if HAS_EIGHT_LANES
#include "body/lanes/avx2_begin.h"

#define LANES 8
#include "body/lanes/each_width.h"

__attribute__((flatten)) void lb_lanes_run_8(const lane_group *group) {
    run_lanes(group);
}

#include "body/lanes/target_end.h"
#endif
