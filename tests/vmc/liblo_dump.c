// Prints the OSC messages that come to the usual VMC port on the loopback, as liblo reads them, until it is killed.
// The socket is its own, since liblo's would listen on every interface.
#include <arpa/inet.h>
#include <lo/lo.h>
#include <stdio.h>
#include <sys/socket.h>

static int print_message(const char *address, const char *types, lo_arg **values, int count, lo_message message,
                         void *context) {
    (void)message, (void)context;
    printf("%s %s", address, types);
    for (int i = 0; i < count; i++) {
        putchar(' ');
        lo_arg_pp((lo_type)types[i], values[i]);
    }
    putchar('\n');
    return 0;
}

int main(void) {
    static char packet[1 << 16];
    int inbox = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(39539)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    setsockopt(inbox, SOL_SOCKET, SO_RCVBUF, &(int){1 << 22}, sizeof(int));
    lo_server reader = lo_server_new_with_proto("liblo.socket", LO_UNIX, NULL);
    if (!reader || bind(inbox, (struct sockaddr *)&address, sizeof address) != 0) {
        perror("liblo_dump");
        return 1;
    }
    lo_server_add_method(reader, NULL, NULL, print_message, NULL);
    puts("listening");
    for (ssize_t size; fflush(stdout) == 0 && (size = recv(inbox, packet, sizeof packet, 0)) > 0;)
        if (lo_server_dispatch_data(reader, packet, (size_t)size) < 0)
            puts("malformed");
    return 1;
}
