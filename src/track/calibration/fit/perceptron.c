#include "track/calibration/fit/perceptron.h"

#include "base/scalar.h"

#include <string.h>

// Each output is summed in the inputs' order, so vector code gives the same bits.
static void run_layer(const struct dense_layer *layer, const float *inputs, float least, float *restrict outputs) {
    int count = layer->outputs;
    memcpy(outputs, layer->bias, (size_t)count * sizeof *outputs);
    const int8_t *row = layer->weights;
    for (int i = 0; i < layer->inputs; i++, row += count) {
        float input = maxf(inputs[i], least) * layer->scales[i];
        if (input == 0)
            continue;
        for (int j = 0; j < count; j++)
            outputs[j] += input * (float)row[j];
    }
}

void lb_perceptron_run(const perceptron *network, const float *inputs, float *outputs) {
    float first[WIDEST_LAYER], second[WIDEST_LAYER];
    run_layer(&network->layer[0], inputs, -INFINITY, first);
    run_layer(&network->layer[1], first, 0, second);
    run_layer(&network->layer[2], second, 0, outputs);
}
