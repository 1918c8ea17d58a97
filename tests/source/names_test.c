// A tracker's names in OpenVR and in OpenXR.
#include "support/check.h"
#include "track/names.h"

Test(names, a_path_is_the_device_whose_whole_serial_ends_it) {
    static const struct {
        const char *a, *b;
        bool is_same;
    } pairs[] = {
        {"/devices/htc/vive_trackerLHR-5A1C", "LHR-5A1C", true},
        {"/devices/lighthouse/lhr-5a1c", "LHR-5A1C", true},
        {"/devices/slimevr/human://WAIST", "human://WAIST", true},
        {"/devices/slimevr/11", "1", false},
        {"/devices/htc/vive_trackerLHR-5A1C", "5A1C", false},
        {"/devices/slimevr/", "", false},
        {"/devices/one/1", "/devices/other/1", false},
        {"left/1", "1", false},
        {"LHR-5a1c", "LHR-5A1C", false},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        cr_assert(is_same_name(pairs[i].a, pairs[i].b) == pairs[i].is_same &&
                      is_same_name(pairs[i].b, pairs[i].a) == pairs[i].is_same,
                  "%s and %s", pairs[i].a, pairs[i].b);
}
