// One player, seen by another over a bad link: a tenth of the packets are lost, and the rest take 50 to 150 ms.
// A game would put its own sockets where `post` and `deliver` are.
#include <limber/limber.h>
#include <limber/math.h>
#include <limber/net.h>

#include <math.h>
#include <stdio.h>

enum { RATE = 90, FRAMES = 20 * RATE, JOINTS = LIMBER_BONE_RIGHT_TOES + 1, MOST_IN_FLIGHT = 32 };

typedef struct packet {
    uint8_t bytes[LIMBER_PACKET_CAPACITY];
    size_t count; // 0 for a free slot.
    double due;
} packet;

static packet in_flight[MOST_IN_FLIGHT];
static limber_transform history[FRAMES][JOINTS]; // The local body, to compare the remote one with.

static double chance(void) {
    static uint32_t seed = 1;
    seed = seed * 1664525U + 1013904223U;
    return seed / 4294967296.0;
}

static void post(packet sent, double now) {
    sent.due = now + 0.05 + 0.1 * chance();
    for (packet *slot = in_flight; slot < in_flight + MOST_IN_FLIGHT; slot++) {
        if (slot->count == 0) {
            *slot = sent;
            slot->count = chance() < 0.1 ? 0 : sent.count;
            return;
        }
    }
}

static void deliver(limber_receiver *receiver, double now) {
    for (packet *slot = in_flight; slot < in_flight + MOST_IN_FLIGHT; slot++) {
        if (slot->count == 0 || slot->due > now)
            continue;
        limber_error error;
        if (limber_receiver_give_packet(receiver, slot->bytes, slot->count, now, &error))
            puts(error.message); // A bad packet does no harm, so carry on.
        slot->count = 0;
    }
}

// A player who walks in a circle, and swings their arms.
static void track(limber_device devices[3], float time) {
    float yaw = 0.5f * time;
    for (int i = 0; i < 3; i++) {
        float side = i == 0 ? 0 : (i == 1 ? -1.0f : 1.0f);
        float out = 1.6f + 0.25f * side, ahead = i == 0 ? 0 : 0.15f + 0.15f * side * sinf(5 * time);
        limber_vec3 place = {out * cosf(yaw) - ahead * sinf(yaw), i == 0 ? 1.6f : 0.95f,
                             -out * sinf(yaw) - ahead * cosf(yaw)};
        devices[i] = (limber_device){.size = sizeof(limber_device),
                                     .role = LIMBER_ROLE_HEAD + i,
                                     .pose = {place, {0, sinf(yaw / 2), 0, cosf(yaw / 2)}}};
    }
}

static double mean_distance(const limber_transform *a, const limber_transform *b) {
    double sum = 0;
    for (int joint = 0; joint < JOINTS; joint++)
        sum += limber_vec3_distance(a[joint].position, b[joint].position);
    return sum / JOINTS;
}

static int play(const limber_rig *rig, limber_body *local, limber_sender *sender, const limber_body *remote,
                limber_receiver *receiver) {
    double bytes = 0, apart = 0, shown = 0;
    limber_receiver_report report = {.size = sizeof report};
    for (int frame = 0; frame < FRAMES; frame++) {
        double now = (double)frame / RATE;

        // The player's own machine.
        limber_device devices[3];
        track(devices, (float)now);
        limber_input input = {.size = sizeof input, .devices = devices, .device_count = 3, .time = now};
        limber_body_update(local, &input, NULL);
        limber_sender_update(sender, &input, NULL);
        for (packet next;
             limber_sender_take_packet(sender, next.bytes, sizeof next.bytes, &next.count, NULL) == LIMBER_OK;) {
            post(next, now);
            bytes += (double)next.count;
        }
        limber_rig_locate_bones(rig, limber_body_get_pose(local), history[frame], JOINTS);

        // Anyone else's. Its clock need not agree.
        deliver(receiver, now);
        limber_receiver_update(receiver, now, NULL);
        limber_receiver_get_report(receiver, &report);
        if (report.state == LIMBER_RECEIVER_WAITING)
            continue;
        limber_transform bones[JOINTS];
        limber_rig_locate_bones(rig, limber_body_get_pose(remote), bones, JOINTS);
        apart += mean_distance(bones, history[lround(report.sender_time * RATE)]);
        shown++;
    }
    printf(
        "%.0f bytes a second. The remote body plays %.0f ms after a packet comes, %.1f cm a joint from the player's.\n",
        bytes * RATE / FRAMES, 1000 * report.delay, 100 * apart / shown);
    return !(apart / shown < 0.02);
}

int main(void) {
    limber_rig *rig = NULL;
    limber_body *local = NULL, *remote = NULL;
    limber_sender *sender = NULL;
    limber_receiver *receiver = NULL;
    limber_error error;
    int failed = limber_rig_create_mannequin(NULL, &rig, &error) || limber_body_create(rig, NULL, &local, &error) ||
                 limber_sender_create(local, NULL, &sender, &error) || limber_body_create(rig, NULL, &remote, &error) ||
                 limber_receiver_create(remote, NULL, &receiver, &error);
    if (failed)
        puts(error.message);
    else
        failed = play(rig, local, sender, remote, receiver);
    limber_receiver_destroy(receiver);
    limber_sender_destroy(sender);
    limber_body_destroy(remote);
    limber_body_destroy(local);
    limber_rig_destroy(rig);
    return failed;
}
