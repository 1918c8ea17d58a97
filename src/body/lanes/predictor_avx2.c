// One body's predictor, eight columns at a time. Without fused multiplies that gives the same bits.
#include "body/lanes/widths.h"

#if HAS_EIGHT_LANES
#include "body/lanes/avx2_begin.h"

#define COLUMNS 8
#include "body/steps/predictor.c" // NOLINT(bugprone-suspicious-include)

#include "body/lanes/target_end.h"
#endif
