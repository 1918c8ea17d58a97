// Between the same run of words in each of several bodies, and one run of reals. It goes four words at a time, as
// square blocks, since a word at a time would cost as much as the solve.
#ifndef LIMBER_BODY_LANES_TRANSPOSE_H
#define LIMBER_BODY_LANES_TRANSPOSE_H

#include "base/real.h"

typedef float one_word __attribute__((may_alias));
typedef float four_words __attribute__((vector_size(16), aligned(4), may_alias));

// More lanes are more blocks side by side, which the same shuffles turn at once.
#define PART(offset, a) ((offset) + (a) % 4 + (a) / 4 * LANES)
#define BLOCK(offset, a, b, c, d) PART(offset, a), PART(offset, b), PART(offset, c), PART(offset, d)

#if LANES == 16
#define ORDER(...) BLOCK(0, __VA_ARGS__), BLOCK(4, __VA_ARGS__), BLOCK(8, __VA_ARGS__), BLOCK(12, __VA_ARGS__)

static inline real load_row(char *const *body, size_t at) {
    real row = _mm512_broadcast_f32x4(*(const four_words *)(body[0] + at));
    row = _mm512_insertf32x4(row, *(const four_words *)(body[4] + at), 1);
    row = _mm512_insertf32x4(row, *(const four_words *)(body[8] + at), 2);
    return _mm512_insertf32x4(row, *(const four_words *)(body[12] + at), 3);
}

static inline void store_row(char *const *body, size_t at, real row) {
    *(four_words *)(body[0] + at) = _mm512_castps512_ps128(row);
    *(four_words *)(body[4] + at) = _mm512_extractf32x4_ps(row, 1);
    *(four_words *)(body[8] + at) = _mm512_extractf32x4_ps(row, 2);
    *(four_words *)(body[12] + at) = _mm512_extractf32x4_ps(row, 3);
}
#elif LANES == 8
#define ORDER(...) BLOCK(0, __VA_ARGS__), BLOCK(4, __VA_ARGS__)

static inline real load_row(char *const *body, size_t at) {
    return _mm256_loadu2_m128((const float *)(body[4] + at), (const float *)(body[0] + at));
}

static inline void store_row(char *const *body, size_t at, real row) {
    _mm256_storeu2_m128((float *)(body[4] + at), (float *)(body[0] + at), row);
}
#else
#define ORDER(...) BLOCK(0, __VA_ARGS__)

static inline real load_row(char *const *body, size_t at) {
    return *(const four_words *)(body[0] + at);
}

static inline void store_row(char *const *body, size_t at, real row) {
    *(four_words *)(body[0] + at) = row;
}
#endif

#ifdef __clang__
#define SHUFFLE(x, y, a, b, c, d) __builtin_shufflevector(x, y, ORDER(a, b, c, d))
#else
#define SHUFFLE(x, y, a, b, c, d) __builtin_shuffle(x, y, (lane_int){ORDER(a, b, c, d)})
#endif

static inline void transpose(lane_word out[4], real a, real b, real c, real d) {
    real low_ab = SHUFFLE(a, b, 0, 4, 1, 5), high_ab = SHUFFLE(a, b, 2, 6, 3, 7);
    real low_cd = SHUFFLE(c, d, 0, 4, 1, 5), high_cd = SHUFFLE(c, d, 2, 6, 3, 7);
    out[0] = SHUFFLE(low_ab, low_cd, 0, 1, 4, 5);
    out[1] = SHUFFLE(low_ab, low_cd, 2, 3, 6, 7);
    out[2] = SHUFFLE(high_ab, high_cd, 0, 1, 4, 5);
    out[3] = SHUFFLE(high_ab, high_cd, 2, 3, 6, 7);
}

static inline void gather_block(lane_word *lanes, char *const *body, size_t at) {
    transpose(lanes, load_row(body, at), load_row(body + 1, at), load_row(body + 2, at), load_row(body + 3, at));
}

static inline void scatter_block(const lane_word *lanes, char *const *body, size_t at) {
    lane_word rows[4];
    transpose(rows, lanes[0], lanes[1], lanes[2], lanes[3]);
    for (int i = 0; i < 4; i++)
        store_row(body + i, at, rows[i]);
}

#if LANES == 8
// Stores are the bottleneck, so this reads the halves of the lanes apart, and writes eight words of a body at once.
static inline void scatter_two_blocks(const lane_word *lanes, char *const *body, size_t at) {
    for (int first = 0; first < LANES; first += 4) {
        real halves[4];
        for (int i = 0; i < 4; i++)
            halves[i] = _mm256_loadu2_m128((const float *)&lanes[4 + i] + first, (const float *)&lanes[i] + first);
        lane_word rows[4];
        transpose(rows, halves[0], halves[1], halves[2], halves[3]);
        for (int i = 0; i < 4; i++)
            _mm256_storeu_ps((float *)(body[first + i] + at), rows[i]);
    }
}

// Scatters as much as it can by aligned stores, and returns how many words are done.
static inline size_t scatter_aligned(const lane_word *lanes, char *const *body, size_t start, size_t count) {
    size_t word = (sizeof(real) - start % sizeof(real)) % sizeof(real) / 4; // A body begins at a cache line.
    if (word + 8 > count)
        return 0;
    if (word > 0)
        scatter_two_blocks(lanes, body, start);
    for (; word + 8 <= count; word += 8)
        scatter_two_blocks(lanes + word, body, start + 4 * word);
    return word;
}
#else
#define scatter_aligned(...) 0
#endif

// `count` is at least 4. The last block may overlap the one before it, rather than overrun.
static inline void gather(lane_word *lanes, char *const *bodies, size_t start, size_t count) {
    char *body[LANES];
    memcpy(body, bodies, sizeof body);
    for (size_t word = 0; word < count - 4; word += 4)
        gather_block(lanes + word, body, start + 4 * word);
    gather_block(lanes + count - 4, body, start + 4 * (count - 4));
}

static inline void scatter(const lane_word *lanes, char *const *bodies, size_t start, size_t count) {
    char *body[LANES];
    memcpy(body, bodies, sizeof body);
    for (size_t word = scatter_aligned(lanes, body, start, count); word < count - 4; word += 4)
        scatter_block(lanes + word, body, start + 4 * word);
    scatter_block(lanes + count - 4, body, start + 4 * (count - 4));
}

#endif
