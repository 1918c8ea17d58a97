// Which widths this compiler and target can be given. Four lanes are SSE2, NEON or WebAssembly SIMD, eight are AVX2,
// and sixteen AVX-512. A build that has eight has sixteen too.
#ifndef LIMBER_BODY_LANES_WIDTHS_H
#define LIMBER_BODY_LANES_WIDTHS_H

#include <stddef.h> // So that no file is empty.

#if defined(__GNUC__) && (defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__))
#define HAS_FOUR_LANES 1
#else
#define HAS_FOUR_LANES 0
#endif

#if HAS_FOUR_LANES && defined(__x86_64__) && !defined(_MSC_VER)
#define HAS_EIGHT_LANES 1
#else
#define HAS_EIGHT_LANES 0
#endif

// A web page must be small, so it does without the copy of the limbs' code that one body's two sides share.
#if HAS_FOUR_LANES && !defined(__wasm__)
#define HAS_SIDE_LANES 1
#else
#define HAS_SIDE_LANES 0
#endif

#endif
