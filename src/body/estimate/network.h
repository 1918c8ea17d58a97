// The motion prior's network: a dense layer, an LSTM, and two dense layers over both. tools/fit/network.py trains it.
//
// It is mirror-symmetric by construction. A mirror leaves even values as they are and negates odd ones. Units come in
// twins that a mirror swaps, and half their sum and difference are the next layer's even and odd values.
//
// Weights have eight bits, values sixteen, and their sums 32. Such sums are exact in any order, so every platform and
// vector width gives the same bits.
#ifndef LIMBER_BODY_ESTIMATE_NETWORK_H
#define LIMBER_BODY_ESTIMATE_NETWORK_H

#include <stdint.h>

// Whether the compiler can build for wider vectors than the target's, to be chosen at run time.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
#define HAS_X86_VECTORS 1
#else
#define HAS_X86_VECTORS 0
#endif

// Each count is filled out with zeros to what the vectors take.
enum { EVEN_INPUTS = 128, ODD_INPUTS = 96, EVEN_OUTPUTS = 48, ODD_OUTPUTS = 40, LSTM_TWINS = 64 };

typedef struct weight_matrix {
    const int8_t *weights; // Row by row.
    const float *scales;   // For each row.
    int rows, columns;     // Multiples of 8 and 32.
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

void lb_network_tick(const network *network, const network_input *input, lstm_memory *memory, network_output *output);

// Each row's products with `values`, summed. The first takes the widest vectors that the processor has.
void lb_multiply(const weight_matrix *matrix, const int16_t *values, int32_t *sums);
void lb_multiply_plain(const weight_matrix *matrix, const int16_t *values, int32_t *sums);
#if HAS_X86_VECTORS
void lb_multiply_avx2(const weight_matrix *matrix, const int16_t *values, int32_t *sums);
#endif

#endif
