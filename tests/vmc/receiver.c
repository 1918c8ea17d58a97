#include "vmc/receiver.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#define expect(condition) ((condition) ? (void)0 : malformed(#condition))

typedef struct cursor {
    const char *at, *end;
} cursor;

static void malformed(const char *condition) {
    cr_assert_fail("a packet breaks %s", condition);
    abort();
}

receiver receiver_open(uint16_t port) {
    receiver opened = {.socket = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)};
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    setsockopt(opened.socket, SOL_SOCKET, SO_RCVBUF, &(int){1 << 22}, sizeof(int));
    cr_assert(bind(opened.socket, (struct sockaddr *)&address, size) == 0);
    cr_assert(getsockname(opened.socket, (struct sockaddr *)&address, &size) == 0);
    opened.port = ntohs(address.sin_port);
    (void)snprintf(opened.address, sizeof opened.address, "127.0.0.1:%u", opened.port);
    return opened;
}

static void take_words(cursor *from, void *to, size_t count) {
    for (size_t i = 0; i < count; i++, from->at += 4) {
        uint32_t word = 0;
        expect(from->end - from->at >= 4);
        memcpy(&word, from->at, 4);
        word = ntohl(word);
        memcpy((char *)to + 4 * i, &word, 4);
    }
}

static const char *take_text(cursor *from) {
    const char *text = from->at;
    from->at += (strnlen(text, (size_t)(from->end - text)) / 4 + 1) * 4;
    expect(from->at <= from->end);
    return text;
}

static void take_message(cursor message, received_frame *frame) {
    const char *address = take_text(&message), *types = take_text(&message);
    if (strcmp(address, "/VMC/Ext/OK") == 0) {
        expect(strcmp(types, ",iiii") == 0 && frame->bone_count == 0);
        take_words(&message, frame->status, 4);
    } else if (strcmp(address, "/VMC/Ext/T") == 0) {
        expect(strcmp(types, ",f") == 0);
        take_words(&message, &frame->time, 1);
    } else if (strcmp(address, "/VMC/Ext/Root/Pos") == 0) {
        expect(strcmp(types, ",sfffffff") == 0 && strcmp(take_text(&message), "root") == 0);
        take_words(&message, &frame->root, 7);
        frame->root_count++;
    } else {
        expect(strcmp(address, "/VMC/Ext/Bone/Pos") == 0 && strcmp(types, ",sfffffff") == 0 && frame->bone_count < 64);
        received_bone *bone = &frame->bones[frame->bone_count++];
        (void)snprintf(bone->name, sizeof bone->name, "%s", take_text(&message));
        take_words(&message, &bone->local, 7);
    }
    expect(message.at == message.end);
}

static void take_bundle(cursor packet, received_frame *frame) {
    uint32_t time_tag[2], size = 0;
    expect(strcmp(take_text(&packet), "#bundle") == 0);
    take_words(&packet, time_tag, 2);
    expect(time_tag[0] == 0 && time_tag[1] == 1); // At once.
    for (; packet.at < packet.end; packet.at += size) {
        take_words(&packet, &size, 1);
        expect(size <= packet.end - packet.at);
        take_message((cursor){packet.at, packet.at + size}, frame);
    }
}

bool receive_frame(receiver *receiver, int body_bone_count, double seconds, received_frame *frame) {
    enum { FIRST_ADDRESS = 20 }; // After the bundle's name, its time tag and a size.
    static char packet[1 << 16];
    memset(frame, 0, sizeof *frame);
    for (;;) {
        bool has_body = frame->bone_count >= body_bone_count;
        if (poll(&(struct pollfd){receiver->socket, POLLIN, 0}, 1, has_body ? 0 : (int)(1000 * seconds)) != 1)
            return has_body;
        ssize_t size = recv(receiver->socket, packet, sizeof packet, MSG_PEEK);
        expect(size > FIRST_ADDRESS && size <= 1500);
        bool begins_frame = strcmp(packet + FIRST_ADDRESS, "/VMC/Ext/OK") == 0;
        if (begins_frame && has_body)
            return true;
        recv(receiver->socket, packet, sizeof packet, 0);
        receiver->largest_packet = (size_t)size > receiver->largest_packet ? (size_t)size : receiver->largest_packet;
        if (!begins_frame && frame->root_count == 0)
            continue; // The late end of the frame before.
        take_bundle((cursor){packet, packet + size}, frame);
        expect(frame->root_count == 1 && frame->status[0] == 1);
    }
}

bool was_received(const received_frame *frame, const char *name) {
    for (int i = 0; i < frame->bone_count; i++)
        if (strcmp(frame->bones[i].name, name) == 0)
            return true;
    return false;
}

limber_transform received(const received_frame *frame, const char *name) {
    for (int i = 0; i < frame->bone_count; i++)
        if (strcmp(frame->bones[i].name, name) == 0)
            return frame->bones[i].local;
    cr_assert_fail("%s was not sent", name);
    abort();
}

int body_bones(const limber_rig *rig) {
    int count = 0;
    for (limber_bone bone = 0; bone < LIMBER_BONE_LEFT_EYE; bone++)
        count += limber_rig_get_bone_node(rig, bone) != LIMBER_NONE;
    return count;
}
