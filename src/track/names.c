#include "track/names.h"

#define HTC_PREFIX "/devices/htc/vive_tracker" // The one that has no slash before the serial.

static int small_letter(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

// OpenXR's paths are meant to have only small letters, so case is ignored.
bool lb_path_has_serial(const char *path, const char *serial) {
    if (!*serial || strlen(serial) >= strlen(path))
        return false;
    size_t start = strlen(path) - strlen(serial);
    for (size_t i = 0; serial[i]; i++)
        if (small_letter(path[start + i]) != small_letter(serial[i]))
            return false;
    return path[start - 1] == '/' || (start == strlen(HTC_PREFIX) && strncmp(path, HTC_PREFIX, start) == 0);
}
