#include "track/names.h"

#include "base/text.h"

#define HTC_PREFIX "/devices/htc/vive_tracker" // The one that has no slash before the serial.

// OpenXR's paths are meant to be in lower case, so case is ignored.
bool lb_path_has_serial(const char *path, const char *serial) {
    if (!*serial || strlen(serial) >= strlen(path))
        return false;
    size_t start = strlen(path) - strlen(serial);
    for (size_t i = 0; serial[i]; i++)
        if (lower_case(path[start + i]) != lower_case(serial[i]))
            return false;
    return path[start - 1] == '/' || (start == strlen(HTC_PREFIX) && strncmp(path, HTC_PREFIX, start) == 0);
}
