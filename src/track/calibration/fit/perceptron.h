// A small neural network: three dense layers, with ReLU between them.
#ifndef LIMBER_TRACK_CALIBRATION_FIT_PERCEPTRON_H
#define LIMBER_TRACK_CALIBRATION_FIT_PERCEPTRON_H

#include <stdint.h>

enum { PERCEPTRON_LAYERS = 3, WIDEST_LAYER = 96 };

typedef struct perceptron {
    struct dense_layer {
        const int8_t *weights; // A row for each input.
        const float *scales;   // What each row's weights are multiplied by.
        const float *bias;
        int inputs, outputs;
    } layer[PERCEPTRON_LAYERS];
} perceptron;

extern const perceptron lb_site_network, lb_bone_network;

void lb_perceptron_run(const perceptron *network, const float *inputs, float *outputs);

#endif
