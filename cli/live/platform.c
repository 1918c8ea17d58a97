#include "live/platform.h"

#include "common/system.h"

#include <signal.h>
#include <stdlib.h>

enum { USUAL_WIDTH = 80 };

static volatile sig_atomic_t is_stopping;

static void request_stop(int signal_number) {
    is_stopping = 1;
    signal(signal_number, SIG_DFL);
}

static void catch_signal(int signal_number) {
    if (signal(signal_number, request_stop) == SIG_IGN)
        signal(signal_number, SIG_IGN); // As under nohup.
}

bool stop_is_requested(void) {
    return is_stopping;
}

#ifdef _WIN32

#include <conio.h>
#include <windows.h>

void catch_stop_requests(void) {
    catch_signal(SIGINT);
    catch_signal(SIGBREAK);
}

bool listen_to_keys(void) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
}

int take_key(void) {
    int first = 0;
    while (listen_to_keys() && _kbhit()) {
        int key = _getch();
        if (!first) // A special key is two codes, of which the first may be 0 and the second a letter's.
            first = key ? key : -1;
    }
    return first == '\r' ? '\n' : first;
}

char *make_settings_folder(void) {
    const char *parent = getenv("APPDATA");
    if (!parent)
        return NULL;
    char *folder = format_text("%s\\Limber\\", parent);
    if (CreateDirectoryA(folder, NULL) || GetLastError() == ERROR_ALREADY_EXISTS)
        return folder;
    free(folder);
    return NULL;
}

// Sleep alone is good only to 16 ms.
void sleep_for(double seconds) {
    enum { HIGH_RESOLUTION = 2 };
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER due = {.QuadPart = (LONGLONG)(-1e7 * seconds)};
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(1000 * seconds) + 1);
    if (timer)
        CloseHandle(timer);
}

int terminal_width(void) {
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    CONSOLE_SCREEN_BUFFER_INFO screen;
    DWORD mode = 0;
    if (!GetConsoleMode(console, &mode) || !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
        return 0;
    return GetConsoleScreenBufferInfo(console, &screen) ? screen.srWindow.Right - screen.srWindow.Left + 1
                                                        : USUAL_WIDTH;
}

void set_default_variable(const char *name, const char *value) {
    if (!getenv(name))
        _putenv_s(name, value);
}

#else

#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

void catch_stop_requests(void) {
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    catch_signal(SIGHUP);
    signal(SIGPIPE, SIG_IGN);
}

// A job in the background would be suspended for reading.
static bool has_keyboard(void) {
    pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return isatty(STDIN_FILENO) && (foreground <= 0 || foreground == getpgrp());
}

static struct termios old_modes;

static void restore_keyboard(void) {
    if (has_keyboard())
        tcsetattr(STDIN_FILENO, TCSANOW, &old_modes);
}

bool listen_to_keys(void) {
    if (!has_keyboard() || tcgetattr(STDIN_FILENO, &old_modes) != 0)
        return false;
    struct termios modes = old_modes;
    modes.c_lflag &= ~(tcflag_t)ICANON;
    modes.c_cc[VMIN] = 1;
    atexit(restore_keyboard);
    return tcsetattr(STDIN_FILENO, TCSANOW, &modes) == 0;
}

int take_key(void) {
    unsigned char keys[256];
    struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&keyboard, 1, 0) > 0 && has_keyboard() && read(STDIN_FILENO, keys, sizeof keys) > 0 ? keys[0] : 0;
}

char *make_settings_folder(void) {
    const char *parent = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    bool has_parent = parent && *parent == '/';
    if (!has_parent && !home)
        return NULL;
    char *folder = has_parent ? format_text("%s/limber/", parent) : format_text("%s/.config/limber/", home);
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(folder, S_IRWXU);
        *slash = '/';
    }
    if (is_folder(folder))
        return folder;
    free(folder);
    return NULL;
}

void sleep_for(double seconds) {
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)(1e9 * (seconds - (double)span.tv_sec));
    nanosleep(&span, NULL);
}

int terminal_width(void) {
    struct winsize size;
    if (!isatty(STDERR_FILENO))
        return 0;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_WIDTH;
}

void set_default_variable(const char *name, const char *value) {
    setenv(name, value, 0);
}

#endif
