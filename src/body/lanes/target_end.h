#ifdef HAS_PUSHED_TARGET
#pragma clang attribute pop
#endif
