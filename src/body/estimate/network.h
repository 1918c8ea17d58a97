// The motion prior's network: a dense layer, an LSTM, and two dense layers over both. tools/fit/network.py trains it.
//
// It is mirror-symmetric by construction. A mirror leaves even values as they are and negates odd ones. Units come in
// twins that a mirror swaps, and half their sum and difference are the next layer's even and odd values.
//
// Weights have eight bits, values sixteen, and their sums 32. Such sums are exact in any order, so every platform and
// vector width gives the same bits.
#ifndef LIMBER_BODY_ESTIMATE_NETWORK_H
#define LIMBER_BODY_ESTIMATE_NETWORK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether the compiler can build for wider vectors than the target's, to be chosen at run time.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
#define HAS_X86_VECTORS 1
#define WITH_AVX2 __attribute__((target("avx2")))
#define WITH_AVX512 __attribute__((target("avx512bw,avx512vnni")))
#else
#define HAS_X86_VECTORS 0
#endif

// Each count is filled out with zeros to what the vectors take.
enum { EVEN_INPUTS = 132, ODD_INPUTS = 92, EVEN_OUTPUTS = 48, ODD_OUTPUTS = 48, LSTM_TWINS = 64 };
enum { ROW_GROUP = 16, COLUMN_GROUP = 4, MOST_COLUMNS = 192, MOST_GROUPS = MOST_COLUMNS / COLUMN_GROUP };
enum { WIDEST_VECTOR = 32 }; // In sixteen-bit values.
_Static_assert(MOST_COLUMNS % WIDEST_VECTOR == 0, "a layer's values fill whole vectors");

#define LARGEST_VALUE 32639 // The most that splits into two signed bytes.

// It is in tiles, each a group of rows by a group of columns. Tiles go row by row, as do the weights in a tile.
typedef struct weight_matrix {
    const int8_t *weights;
    const float *scales; // For each row.
    int rows, columns;   // Whole groups.
} weight_matrix;

typedef struct network_layer {
    weight_matrix even, odd;
    const float *bias; // Of the even rows.
} network_layer;

typedef struct network {
    uint32_t checksum; // Names these weights, since another network's memory means nothing to this one.
    network_layer embed, gates, mix, refine, answer;
} network;

// Zeroed at first. The first index is the twin.
typedef struct lstm_memory {
    float output[2][LSTM_TWINS], cell[2][LSTM_TWINS];
} lstm_memory;

typedef struct network_input {
    float even[EVEN_INPUTS], odd[ODD_INPUTS];
} network_input;

typedef struct network_output {
    float even[EVEN_OUTPUTS], odd[ODD_OUTPUTS];
} network_output;

extern const network lb_prior_network;

typedef struct network_tick {
    network_input input;
    lstm_memory *memory;
    network_output output;
} network_tick;

// The ticks must be of different bodies. They share their passes over the weights.
void lb_network_run(const network *network, network_tick *const *ticks, size_t count);

enum { MOST_SHARING = 4 }; // Of the ticks in one pass. Each costs 5 kB of stack.

// One vector's part in a pass over a matrix.
typedef struct product {
    const int16_t *values;
    int32_t *sums; // For each row: its products with the values, summed.
} product;

// `count` is at most MOST_SHARING. The first takes the vectors that every processor of the target has.
typedef void multiplier(const weight_matrix *matrix, const product *products, int count);
multiplier lb_multiply, lb_multiply_plain;

#if HAS_X86_VECTORS
multiplier lb_multiply_avx2, lb_multiply_avx512;

static inline bool has_avx512(void) {
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni");
}
#endif

#endif
