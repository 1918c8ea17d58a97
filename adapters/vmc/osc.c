#include "osc.h"

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
typedef SOCKET socket_handle;
typedef int socket_size;
#define LAST_ERROR WSAGetLastError()
#define describe_error gai_strerrorA
#else
#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>
typedef int socket_handle;
typedef size_t socket_size;
#define LAST_ERROR errno
#define describe_error strerror
#define closesocket close
#endif

_Static_assert(sizeof(struct sockaddr_in) == OSC_ADDRESS_BYTES, "The link has room for an IPv4 address.");

// ---- The socket ----

// Only IPv4, since receivers listen on that even where "localhost" is first an IPv6 name.
limber_status lb_osc_open(osc_link *link, const char *host, uint16_t port, limber_error *error) {
    *link = (osc_link){.is_open = true, .socket = -1};
#ifdef _WIN32
    WSADATA about;
    link->is_open = WSAStartup(MAKEWORD(2, 2), &about) == 0;
#endif
    struct addrinfo *found = NULL;
    if (getaddrinfo(host, NULL, &(struct addrinfo){.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM}, &found) != 0)
        return FAIL(error, LIMBER_ERROR_IO, "cannot send to %s: no IPv4 address was found for that name", host);
    struct sockaddr_in address;
    memcpy(&address, found->ai_addr, sizeof address);
    freeaddrinfo(found);
    address.sin_port = htons(port);
    memcpy(link->address, &address, sizeof address);

    link->socket = (intptr_t)socket(AF_INET, SOCK_DGRAM, 0);
    if (link->socket == -1)
        return FAIL(error, LIMBER_ERROR_IO, "cannot open a UDP socket: %s", describe_error(LAST_ERROR));
    setsockopt((socket_handle)link->socket, SOL_SOCKET, SO_BROADCAST, (const char *)&(int){1}, sizeof(int));
    return LIMBER_OK;
}

void lb_osc_close(osc_link *link) {
    if (!link->is_open)
        return;
    if (link->socket != -1)
        closesocket((socket_handle)link->socket);
#ifdef _WIN32
    WSACleanup();
#endif
}

// The socket is not connected, so the system does not report that nothing is listening.
static void send_bundle(osc_link *link) {
    bool has_failed = sendto((socket_handle)link->socket, link->packet, (socket_size)link->size, 0,
                             (const struct sockaddr *)link->address, OSC_ADDRESS_BYTES) < 0;
    if (has_failed && !link->failure)
        link->failure = LAST_ERROR;
    link->size = 0;
}

limber_status lb_osc_flush(osc_link *link, limber_error *error) {
    send_bundle(link);
    int failure = link->failure;
    link->failure = 0;
    return failure ? FAIL(error, LIMBER_ERROR_IO, "cannot send VMC: %s", describe_error(failure)) : LIMBER_OK;
}

// ---- Messages ----

// A string is ended by one to four NULs, so that its size is a multiple of four.
static size_t padded_size(const char *text) {
    return text ? (strlen(text) / 4 + 1) * 4 : 0;
}

static void put_text(osc_link *link, const char *text) {
    memset(link->packet + link->size, 0, padded_size(text));
    memcpy(link->packet + link->size, text, strlen(text));
    link->size += padded_size(text);
}

static void put_words(osc_link *link, const void *words, size_t count) {
    for (size_t i = 0; i < count; i++, link->size += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
        word = htonl(word);
        memcpy(link->packet + link->size, &word, sizeof word);
    }
}

void lb_osc_add(osc_link *link, const char *address, const char *types, const char *name, const void *numbers) {
    static const uint32_t AT_ONCE[] = {0, 1}; // A bundle's time tag.
    size_t count = strlen(types) - (name ? 2 : 1);
    uint32_t size = (uint32_t)(padded_size(address) + padded_size(types) + padded_size(name) + count * sizeof size);
    if (link->size + sizeof size + size > OSC_PACKET_BYTES)
        send_bundle(link);
    if (link->size == 0) {
        put_text(link, "#bundle");
        put_words(link, AT_ONCE, COUNT_OF(AT_ONCE));
    }
    put_words(link, &size, 1);
    put_text(link, address);
    put_text(link, types);
    if (name)
        put_text(link, name);
    put_words(link, numbers, count);
}
