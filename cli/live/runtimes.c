#include "live/runtimes.h"

#include "common/terminal.h"
#include "live/platform.h"

#ifdef HAS_OPENXR
#include "limber/openxr.h"
#endif
#ifdef HAS_OPENVR
#include "limber/openvr.h"
#endif

#include <string.h>

const option openvr_library_option = {
    .name = "--openvr-library", .value = "FILE", .help = "SteamVR's openvr_api library, if it is not found."};

// Or the loader and Monado print over the status line at every attempt to connect.
static void quieten_openxr(void) {
    set_default_variable("XR_LOADER_DEBUG", "none");
    set_default_variable("OXR_NO_PRINTING", "1");
}

limber_status open_openxr(const limber_source_options *options, limber_source **source, limber_error *error) {
    quieten_openxr();
#ifdef HAS_OPENXR
    return limber_openxr_open(options, source, error);
#else
    (void)options, (void)source;
    *error = (limber_error){LIMBER_ERROR_IO, "this limber was built without OpenXR: install its headers (Debian: "
                                             "libopenxr-dev) and build it again"};
    return error->status;
#endif
}

limber_status open_openvr(const arguments *arguments, const limber_source_options *options, limber_source **source,
                          limber_error *error) {
#ifdef HAS_OPENVR
    limber_openvr_options openvr = {.size = sizeof openvr, .library = option_text(arguments, &openvr_library_option)};
    limber_status status = limber_openvr_open(&openvr, options, source, error);
    if (status != LIMBER_OK && strstr(error->message, "give the path")) {
        size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length, ", with %s", openvr_library_option.name);
    }
    return status;
#else
    (void)arguments, (void)options, (void)source;
    *error = (limber_error){LIMBER_ERROR_IO, "this limber was built without OpenVR: build it with its adapters"};
    return error->status;
#endif
}

static bool openxr_is_steamvr(void) {
    char name[128] = "";
    quieten_openxr();
#ifdef HAS_OPENXR
    limber_openxr_get_runtime_name(name, sizeof name, NULL);
#endif
    return strstr(name, "SteamVR") != NULL;
}

// On SteamVR, an OpenXR session is a scene application, which takes the place of a running game. OpenVR's background
// application does not, and shows every device. Beside any other runtime, SteamVR may have the trackers.
runtimes open_usual_runtimes(const arguments *arguments, const limber_source_options *options) {
    runtimes opened = {NULL, NULL};
    limber_error of_openxr, of_openvr;
    bool is_steamvr = openxr_is_steamvr();
    open_openvr(arguments, options, &opened.openvr, &of_openvr);
    if (is_steamvr) {
        if (!opened.openvr)
            die("%s. If no game is running, --source openxr also reaches SteamVR", of_openvr.message);
        return opened;
    }
    open_openxr(options, &opened.openxr, &of_openxr);
    if (!opened.openxr && !opened.openvr)
        die("no VR runtime answers. OpenXR: %s. OpenVR: %s. Or play a recording, with --source FILE", of_openxr.message,
            of_openvr.message);
    return opened;
}
