// A packet's envelope, and the setup.
#include "net/packet.h"

#include "base/error.h"

enum { VERSION_BITS = 4, TICK_BITS = 16 };

#define SHORTEST_USER 0.01f // Metres. On a desktop, the user is the avatar's size.
#define TALLEST_USER 1000.0f
#define LEAST_LIFT (-100.0f) // Eye heights. At 1 the user would have no height.
#define MOST_LIFT 0.99f

// CRC-8 with the polynomial 0x2F, which catches any damage within 8 bits in a row, and any odd number of wrong bits.
uint8_t lb_packet_checksum(const uint8_t *bytes, size_t count) {
    unsigned sum = 0xFF;
    for (size_t i = 0; i < count; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum << 1U ^ (sum & 0x80U ? 0x12FU : 0);
    }
    return (uint8_t)(sum ^ 0xFFU);
}

static float code_measure(coder *coder, float metres) {
    metres = lb_code_float(coder, clamp(metres, SHORTEST_USER, TALLEST_USER));
    coder_require(coder, metres >= SHORTEST_USER && metres <= TALLEST_USER, "the user's size is out of range");
    return metres;
}

static void code_setup(coder *coder, setup *setup) {
    setup->eye_height = code_measure(coder, setup->eye_height);
    setup->arm_span = code_measure(coder, setup->arm_span);
    if (coder->version > 1 && lb_code_flag(coder, setup->lift != 0))
        setup->lift = lb_code_float(coder, clamp(setup->lift, LEAST_LIFT, MOST_LIFT));
    coder_require(coder, setup->lift >= LEAST_LIFT && setup->lift <= MOST_LIFT, "the lift is out of range");
    setup->worn = code_trackers(coder, setup->worn);
    setup->worn_above = code_trackers(coder, setup->worn_above);
    setup->owned_hands = lb_code_bits(coder, setup->owned_hands, SIDE_COUNT);
    for (uint32_t unused = coder->version == 1 ? lb_code_bits(coder, 0, 4) : 0; unused > 0; unused--)
        lb_code_bits(coder, 0, 8);
    setup->setting_count = lb_code_bits(coder, setup->setting_count, 6);
    coder_require(coder, setup->setting_count <= MOST_SETTINGS, "it has too many settings");
    for (uint32_t i = 0; i < setup->setting_count && !coder->fault; i++) {
        setting *each = &setup->setting[i];
        each->key = lb_code_bits(coder, each->key, 32);
        each->value = lb_code_float(coder, each->value);
        coder_require(coder, isfinite(each->value), "a setting is not a number");
    }
}

static void code_packet(coder *coder, packet *packet) {
    snapshot *snapshot = &packet->snapshot;
    coder->version = (int)lb_code_bits(coder, LIMBER_PACKET_VERSION, VERSION_BITS);
    packet->is_setup = lb_code_flag(coder, packet->is_setup);
    int64_t ticks = snapshot->ticks;
    snapshot->ticks = lb_code_bits(coder, (uint32_t)ticks, TICK_BITS);
    if (packet->is_setup) {
        int64_t periods = lb_code_wrapped(coder, (int32_t)((ticks - snapshot->ticks) / TICK_PERIOD), 32);
        snapshot->ticks += periods * TICK_PERIOD;
        snapshot->blocks = ALL_BLOCKS;
        for (block each = 0; each < BLOCK_COUNT; each++)
            lb_code_block(coder, snapshot, each);
        code_setup(coder, &packet->setup);
    } else {
        lb_code_frame(coder, snapshot);
    }
    coder_require(coder, lb_code_bits(coder, 0, (unsigned)(8 * coder_length(coder) - coder->at)) == 0,
                  "its padding is not zero");
}

void lb_packet_write(const packet *packet, packet_bytes *written) {
    coder coder = {.end = (size_t)8 * (LIMBER_PACKET_CAPACITY - 1)};
    struct packet rounded = *packet;
    code_packet(&coder, &rounded);
    size_t length = coder_length(&coder);
    memcpy(written->bytes, coder.bytes, length);
    written->bytes[length] = lb_packet_checksum(coder.bytes, length);
    written->count = length + 1;
}

limber_status lb_packet_read(const void *bytes, size_t count, packet *packet, limber_error *error) {
    if (count < 2 || count > LIMBER_PACKET_CAPACITY)
        return FAIL(error, LIMBER_ERROR_FORMAT, "a packet has from 2 to %d bytes, not %zu", LIMBER_PACKET_CAPACITY,
                    count);
    coder coder = {.reading = true, .end = 8 * (count - 1)};
    memcpy(coder.bytes, bytes, count);
    if (coder.bytes[count - 1] != lb_packet_checksum(coder.bytes, count - 1))
        return FAIL(error, LIMBER_ERROR_FORMAT, "the packet is damaged, or is not Limber's: its checksum is wrong");
    int version = coder.bytes[0] % (1 << VERSION_BITS);
    if (version > LIMBER_PACKET_VERSION)
        return FAIL_NEWER(error, "this packet is", version, LIMBER_PACKET_VERSION);

    coder_require(&coder, version > 0, "its version is 0");
    *packet = (struct packet){.snapshot = empty_snapshot()};
    code_packet(&coder, packet);
    coder_require(&coder, coder.at == coder.end, "it has bytes to spare");
    if (coder.fault)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the packet is malformed: %s", coder.fault);
    return LIMBER_OK;
}

static coder write_block(snapshot snapshot, block block) {
    coder coder = {.end = (size_t)8 * LIMBER_PACKET_CAPACITY, .version = LIMBER_PACKET_VERSION};
    lb_code_block(&coder, &snapshot, block);
    return coder;
}

bool lb_block_differs(const snapshot *a, const snapshot *b, block block) {
    coder first = write_block(*a, block), second = write_block(*b, block);
    return first.at != second.at || memcmp(first.bytes, second.bytes, coder_length(&first)) != 0;
}
