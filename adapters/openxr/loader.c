#include "loader.h"

#include "common/platform.h"

#ifdef _WIN32

// Windows has no system loader: each application brings its own. So without one, Limber takes the steps that the
// loader's specification gives for reaching the active runtime. API layers are not loaded.
#include "common/manifest.h"

enum { LOADER_INFO = 1, RUNTIME_REQUEST = 3 };

typedef struct loader_info {
    int32_t type;
    uint32_t version;
    size_t size;
    uint32_t least_interface, most_interface;
    XrVersion least_api, most_api;
} loader_info;

typedef struct runtime_request {
    int32_t type;
    uint32_t version;
    size_t size;
    uint32_t interface_version;
    XrVersion api_version;
    PFN_xrGetInstanceProcAddr get_proc_address;
} runtime_request;

typedef XrResult(XRAPI_PTR *negotiator)(const loader_info *info, runtime_request *request);

static bool find_manifest(char path[PATH_SIZE]) {
    wchar_t wide[PATH_SIZE];
    DWORD size = sizeof wide;
    return path_under("XR_RUNTIME_JSON", "", path) ||
           (RegGetValueW(HKEY_LOCAL_MACHINE, L"SOFTWARE\\Khronos\\OpenXR\\1", L"ActiveRuntime", RRF_RT_REG_SZ, NULL,
                         wide, &size) == ERROR_SUCCESS &&
            narrow(wide, path));
}

// A relative path is from the manifest's folder.
static void *open_runtime(void) {
    char manifest[PATH_SIZE], library[PATH_SIZE], path[2 * PATH_SIZE];
    if (!find_manifest(manifest) || !read_manifest(manifest, "library_path", library))
        return NULL;
    bool is_absolute = strspn(library, "/\\") > 0 || strchr(library, ':');
    int folder = is_absolute ? 0 : (int)(lb_file_name(manifest) - manifest);
    (void)snprintf(path, sizeof path, "%.*s%s", folder, manifest, library);
    wchar_t wide[PATH_SIZE], whole[PATH_SIZE];
    DWORD length = widen(path, wide) ? GetFullPathNameW(wide, PATH_SIZE, whole, NULL) : 0;
    return length > 0 && length < PATH_SIZE ? LoadLibraryExW(whole, NULL, LOAD_WITH_ALTERED_SEARCH_PATH) : NULL;
}

static limber_status do_without_loader(loader *loader, limber_error *error) {
    loader->library = open_runtime();
    negotiator negotiate =
        loader->library ? (negotiator)find_function(loader->library, "xrNegotiateLoaderRuntimeInterface") : NULL;
    loader_info info = {LOADER_INFO, 1, sizeof info, 1, 1, XR_MAKE_VERSION(1, 0, 0), XR_MAKE_VERSION(1, 0x3ff, 0xfff)};
    runtime_request request = {.type = RUNTIME_REQUEST, .version = 1, .size = sizeof request};
    if (!negotiate || XR_FAILED(negotiate(&info, &request)) || !request.get_proc_address)
        return FAIL(error, LIMBER_ERROR_IO, NO_RUNTIME);
    loader->get_proc_address = request.get_proc_address;
    loader->has_version_1_1 = request.api_version >= XR_MAKE_VERSION(1, 1, 0);
    return LIMBER_OK;
}

#endif

limber_status lb_openxr_open_loader(loader *loader, limber_error *error) {
    *loader = (struct loader){.library = open_library(OPENXR_LOADER)};
#ifdef _WIN32
    if (!loader->library)
        return do_without_loader(loader, error);
#endif
    if (loader->library)
        loader->get_proc_address = (PFN_xrGetInstanceProcAddr)find_function(loader->library, "xrGetInstanceProcAddr");
    if (!loader->get_proc_address)
        return FAIL(error, LIMBER_ERROR_IO,
                    "the OpenXR loader, " OPENXR_LOADER
                    ", was not found: install it (Debian: libopenxr-loader1), then " START_A_RUNTIME);
    // A loader exports the core functions of its version, and this one is new in 1.1.
    loader->has_version_1_1 = find_function(loader->library, "xrLocateSpaces") != NULL;
    return LIMBER_OK;
}
