// Starts Monado and plays a recording's head and hands through its remote driver, in real time. It prints "ready" when
// applications may connect, holds the last frame, and takes Monado with it when it is killed.
// Usage, under inside.sh: monado_play RECORDING [grip|palm|aim] [loop]
// The driver gives one pose for a hand's grip, palm and aim. The second word says which of them is to be true.
// Limber's own OpenXR source takes it for the grip.
#include "limber/limber.h"
#include "limber/source.h"

#include <arpa/inet.h>
#include <linux/capability.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { REMOTE_PORT = 4242 };
#define TICK 0.004 // Seconds.

// ---- Version 3 of the driver's packet ----

#define PACKET_NAME "mndrmt3"

typedef struct remote_pose {
    limber_quat rotation;
    limber_vec3 position;
} remote_pose;

typedef struct remote_hand {
    remote_pose pose;
    float velocities[6], curls[5], buttons[8];
    bool has_joints, is_active, switches[14];
} remote_hand;

typedef struct remote_packet {
    char name[8];
    float views[2][12];
    remote_pose head;
    bool has_views, padding[3];
    remote_hand hands[2];
} remote_packet;

// ---- Monado ----

static void require(bool is_so, const char *fault) {
    if (is_so)
        return;
    (void)fprintf(stderr, "monado_play: %s\n", fault);
    exit(EXIT_FAILURE);
}

static void rest(void) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * TICK)}, NULL);
}

static pid_t start_monado(void) {
    pid_t service = fork();
    if (service == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        // Given the right, Monado takes real-time priority over everything else on the machine.
        prctl(PR_CAPBSET_DROP, CAP_SYS_NICE);
        setrlimit(RLIMIT_RTPRIO, &(struct rlimit){0, 0});
        setenv("P_OVERRIDE_ACTIVE_CONFIG", "remote", 1);
        setenv("XRT_COMPOSITOR_NULL", "1", 0);
        setenv("XRT_NO_STDIN", "1", 1);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execlp("monado-service", "monado-service", NULL);
        _exit(EXIT_FAILURE);
    }
    require(service > 0, "cannot start a process");
    return service;
}

static int connect_driver(pid_t service, const char *socket_path) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(REMOTE_PORT)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    for (;; rest()) {
        require(waitpid(service, NULL, WNOHANG) == 0, "monado-service did not start");
        int link = socket(AF_INET, SOCK_STREAM, 0);
        if (access(socket_path, F_OK) == 0 && connect(link, (struct sockaddr *)&address, sizeof address) == 0) {
            setsockopt(link, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
            return link;
        }
        close(link);
    }
}

// The driver greets with two packets, of which the first is its resting pose. That shows whether the layout is ours.
static void check_greeting(int link) {
    remote_packet greeting[2];
    require(recv(link, greeting, sizeof greeting, MSG_WAITALL) == sizeof greeting && greeting->head.rotation.w == 1 &&
                greeting->hands[LIMBER_RIGHT].pose.rotation.w == 1 && greeting->hands[LIMBER_RIGHT].is_active,
            "this Monado's remote driver has another packet than " PACKET_NAME);
}

// ---- The recording ----

static int64_t read_bytes(void *file, void *bytes, size_t capacity) {
    return (int64_t)fread(bytes, 1, capacity, file);
}

static double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void take_frame(const limber_input *input, remote_packet *packet) {
    for (const limber_device *device = input->devices; device < input->devices + input->device_count; device++) {
        remote_pose pose = {device->pose.rotation, device->pose.position};
        bool is_tracked = !(device->flags & LIMBER_DEVICE_LOST);
        if (device->role == LIMBER_ROLE_HEAD && is_tracked)
            packet->head = pose;
        if (device->role == LIMBER_ROLE_LEFT_HAND || device->role == LIMBER_ROLE_RIGHT_HAND)
            packet->hands[device->role - LIMBER_ROLE_LEFT_HAND] = (remote_hand){.pose = pose, .is_active = is_tracked};
    }
}

// A recording's hands are grips. Pushing them through `converter` makes them the kind that it prefers.
static void play(const char *path, limber_source *converter, int link) {
    static remote_packet packet = {PACKET_NAME, .head.rotation.w = 1};
    static bool has_begun;
    FILE *file = fopen(path, "rb");
    limber_recording *recording = NULL;
    limber_error error = {0};
    require(file, "cannot open the recording");
    require(limber_recording_open(&(limber_stream_in){read_bytes, file}, NULL, &recording, &error) == LIMBER_OK,
            error.message);
    const limber_input *frame = NULL;
    limber_status status = limber_recording_read(recording, &frame, &error);
    for (double lead = frame ? seconds_now() - frame->time : 0; status == LIMBER_OK;) {
        while (seconds_now() < lead + frame->time)
            rest();
        for (const limber_device *device = frame->devices; device < frame->devices + frame->device_count; device++)
            if (limber_source_push_hand(converter, device, LIMBER_HAND_POSE_GRIP, NULL, NULL) != LIMBER_OK)
                limber_source_push(converter, device, NULL);
        limber_source_read(converter, lead + frame->time, &frame, NULL);
        take_frame(frame, &packet);
        require(send(link, &packet, sizeof packet, MSG_NOSIGNAL) == sizeof packet, "Monado has gone");
        if (!has_begun)
            require(puts("ready") >= 0 && fflush(stdout) == 0, "cannot write");
        has_begun = true;
        status = limber_recording_read(recording, &frame, &error);
    }
    require(status == LIMBER_END, error.message);
    limber_recording_destroy(recording);
    (void)fclose(file);
}

int main(int count, char **words) {
    const char *folder = getenv("XDG_RUNTIME_DIR");
    require(count >= 2 && folder, "usage, under inside.sh: monado_play RECORDING [grip|palm|aim] [loop]");
    limber_prefs *prefs = NULL;
    limber_source *converter = NULL;
    limber_error error = {0};
    require(limber_prefs_create(NULL, &prefs, &error) == LIMBER_OK &&
                limber_prefs_set_text(prefs, "hands.pose", count > 2 ? words[2] : "grip", &error) == LIMBER_OK,
            error.message);
    limber_source_options options = {.size = sizeof options, .prefs = prefs};
    require(limber_source_create(NULL, &options, &converter, &error) == LIMBER_OK, error.message);

    char socket_path[512];
    (void)snprintf(socket_path, sizeof socket_path, "%s/monado_comp_ipc", folder);
    unlink(socket_path); // A Monado that was killed leaves it.
    pid_t service = start_monado();
    int link = connect_driver(service, socket_path);
    check_greeting(link);
    do
        play(words[1], converter, link);
    while (count > 3 && strcmp(words[3], "loop") == 0);
    waitpid(service, NULL, 0);
    return EXIT_FAILURE;
}
