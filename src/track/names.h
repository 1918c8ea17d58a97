// Whether two names are one device's.
#ifndef LIMBER_TRACK_NAMES_H
#define LIMBER_TRACK_NAMES_H

#include <stdbool.h>
#include <string.h>

// Whether an OpenXR path, such as "/devices/htc/vive_trackerLHR-1", is that of the device with this serial.
bool lb_path_has_serial(const char *path, const char *serial);

// OpenVR names a tracker by its serial, and OpenXR by a path that ends in it.
static inline bool is_same_name(const char *a, const char *b) {
    if (*a == *b)
        return strcmp(a, b) == 0;
    return *a == '/' ? lb_path_has_serial(a, b) : *b == '/' && lb_path_has_serial(b, a);
}

#endif
