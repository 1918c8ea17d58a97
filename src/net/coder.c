#include "net/coder.h"

#define MOST_WHOLE 1073741760.0f // The last float under 2^30.

int32_t lb_round(float value) {
    double limited = clamp(value, -MOST_WHOLE, MOST_WHOLE);
    return (int32_t)(limited + (limited < 0 ? -0.5 : 0.5));
}

uint32_t lb_code_bits(coder *coder, uint32_t value, unsigned count) {
    if (count > coder->end - coder->at) {
        coder_require(coder, false, "it is cut short");
        return 0;
    }
    uint64_t mask = ((uint64_t)1 << count) - 1;
    size_t first = coder->at / 8, skipped = coder->at % 8;
    uint64_t window = coder->reading ? 0 : (value & mask) << skipped;
    coder->at += count;
    for (size_t i = first; i < coder_length(coder); i++) {
        if (coder->reading)
            window |= (uint64_t)coder->bytes[i] << 8 * (i - first);
        else
            coder->bytes[i] |= (uint8_t)(window >> 8 * (i - first));
    }
    return (uint32_t)(window >> skipped & mask);
}

bool lb_code_flag(coder *coder, bool value) {
    return lb_code_bits(coder, value, 1) != 0;
}

int32_t lb_code_wrapped(coder *coder, int32_t value, unsigned count) {
    if (count == 0)
        return 0;
    int64_t sign = (int64_t)1 << (count - 1);
    return (int32_t)((lb_code_bits(coder, (uint32_t)value, count) ^ sign) - sign);
}

int32_t lb_code_clamped(coder *coder, int32_t value, unsigned count) {
    int32_t most = (int32_t)((1U << count) / 2) - 1;
    return lb_code_wrapped(coder, value > most ? most : (value < -most ? -most : value), count);
}

float lb_code_number(coder *coder, float value, float step) {
    int32_t steps = lb_round(value / step);
    unsigned count = steps != 0;
    for (int32_t rest = steps < 0 ? -steps - 1 : steps; rest > 0; rest /= 2)
        count++;
    return (float)lb_code_wrapped(coder, steps, lb_code_bits(coder, count, 5)) * step;
}

float lb_code_between(coder *coder, float value, float low, float high, unsigned count) {
    float last = (float)((1U << count) - 1);
    return lerp(low, high, (float)lb_code_bits(coder, (uint32_t)lb_round(ramp(value, low, high) * last), count) / last);
}

float lb_code_angle(coder *coder, float angle, unsigned count) {
    float step = 2 * PI / (float)(1U << count);
    return (float)lb_code_wrapped(coder, lb_round(angle / step), count) * step;
}

float lb_code_float(coder *coder, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = lb_code_bits(coder, bits, 32);
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Dividing by the largest component spreads the codes more evenly than dropping it does: ten bits each are then within
// 0.195 degrees, not 0.28.
quat lb_code_rotation(coder *coder, quat rotation, unsigned count) {
    float part[4] = {rotation.x, rotation.y, rotation.z, rotation.w};
    uint32_t largest = 3;
    for (uint32_t i = 0; i < 3; i++)
        largest = fabsf(part[i]) > fabsf(part[largest]) ? i : largest;
    float most = (float)(1U << count) / 2 - 1;
    float to_steps = most / part[largest];

    largest = lb_code_bits(coder, largest, 2);
    for (uint32_t i = 0; i < 4; i++)
        part[i] = i == largest ? most : (float)lb_code_clamped(coder, lb_round(part[i] * to_steps), count);
    return quat_normalize((quat){part[0], part[1], part[2], part[3]});
}
