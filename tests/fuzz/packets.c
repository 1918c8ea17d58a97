// A receiver, given packets from a stranger. Each is a byte that says when it comes, a byte for its length, and the
// packet, whose checksum is mostly put right.
#include "fuzz/fuzz.h"

#include "net/packet.h"

void fuzz_packets(span data) {
    limber_body *body = NULL;
    limber_receiver *receiver = NULL;
    MUST(limber_body_create(mannequin(), NULL, &body, &why));
    MUST(limber_receiver_create(body, NULL, &receiver, &why));
    double time = 0;
    while (data.size > 0) {
        uint32_t when = draw(&data, 1);
        time += when < 254 ? when / 200.0 : when == 254 ? -1 : 40;
        span given = draw_span(&data, draw(&data, 1));
        uint8_t packet[LIMBER_PACKET_CAPACITY];
        if (given.size > 0) {
            memcpy(packet, given.bytes, given.size);
            if (when != 1)
                packet[given.size - 1] = lb_packet_checksum(packet, given.size - 1);
        }
        ACCEPTS(limber_receiver_give_packet(receiver, packet, given.size, time, &why));
        for (int frame = 0; frame < 2; frame++)
            MUST(limber_receiver_update(receiver, time + frame * 0.02, &why));
        check_body(mannequin(), body);
        limber_receiver_report report = {.size = sizeof report};
        limber_receiver_get_report(receiver, &report);
        CHECK(isfinite(report.sender_time) && isfinite(report.delay) && isfinite(report.silence));
    }
    limber_receiver_destroy(receiver);
    limber_body_destroy(body);
}
