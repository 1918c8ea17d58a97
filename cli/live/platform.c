#include "live/platform.h"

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

bool has_keyboard(void) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
}

bool enter_was_pressed(void) {
    bool was_pressed = false;
    while (has_keyboard() && _kbhit())
        was_pressed |= _getch() == '\r';
    return was_pressed;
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
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

void catch_stop_requests(void) {
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    catch_signal(SIGHUP);
    signal(SIGPIPE, SIG_IGN);
}

// A job in the background would be suspended for reading.
bool has_keyboard(void) {
    pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return isatty(STDIN_FILENO) && (foreground <= 0 || foreground == getpgrp());
}

// A terminal gives nothing until a line is whole.
bool enter_was_pressed(void) {
    char line[256];
    struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&keyboard, 1, 0) > 0 && has_keyboard() && read(STDIN_FILENO, line, sizeof line) > 0;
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
