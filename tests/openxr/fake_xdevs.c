// The fake runtime's XR_MNDX_xdev_space. As in Monado, a list is a snapshot, and has the head and hands too.
#include "openxr/fake.h"

#include <stdio.h>

enum { FIRST_ID = 900, EYES = LIMBER_ROLE_UNKNOWN }; // The eyes' device has a pose, and is no tracker.

typedef struct device_list {
    bool has[LIMBER_ROLE_COUNT];
} device_list;

struct device_info {
    int32_t type;
    const void *next;
    uint64_t id;
};

struct device_properties {
    int32_t type;
    void *next;
    char name[256], serial[256];
    XrBool32 can_create_space;
};

struct space_info {
    int32_t type;
    const void *next;
    const device_list *list;
    uint64_t id;
    XrPosef offset;
};

static XrResult fake_CreateXDevListMNDX(XrSession session, const XrBaseInStructure *info, device_list **list) {
    (void)session;
    if ((int32_t)info->type != 1000444002)
        return XR_ERROR_VALIDATION_FAILURE;
    *list = fake_new_handle(sizeof **list);
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        (*list)->has[role] = fake.stage.has[role] || role == EYES;
    return XR_SUCCESS;
}

static XrResult fake_GetXDevListGenerationNumberMNDX(const device_list *list, uint64_t *generation) {
    (void)list;
    *generation = 1;
    return XR_SUCCESS;
}

static XrResult fake_EnumerateXDevsMNDX(const device_list *list, uint32_t capacity, uint32_t *count, uint64_t *ids) {
    *count = 0;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        if (list->has[role] && *count < capacity)
            ids[(*count)++] = FIRST_ID + (uint64_t)role;
    return XR_SUCCESS;
}

// No name says what the head and hands are, and one tracker's does not say what that is.
static XrResult fake_GetXDevPropertiesMNDX(const device_list *list, const struct device_info *info,
                                           struct device_properties *out) {
    static const char *const names[LIMBER_ROLE_COUNT] = {"Eye Tracker", "Valve Index", "Knuckles Left",
                                                         "Knuckles Right", [LIMBER_ROLE_RIGHT_FOOT] = "Puck"};
    limber_role role = (limber_role)(info->id - FIRST_ID);
    if (info->type != 1000444003 || out->type != 1000444004 || !list->has[role])
        return XR_ERROR_VALIDATION_FAILURE;
    (void)snprintf(out->name, sizeof out->name, "%s", names[role] ? names[role] : "VIVE Tracker 3.0");
    (void)snprintf(out->serial, sizeof out->serial, "LHR-%d", role);
    out->can_create_space = XR_TRUE;
    return XR_SUCCESS;
}

static XrResult fake_CreateXDevSpaceMNDX(XrSession session, const struct space_info *info, XrSpace *space) {
    (void)session;
    limber_role role = (limber_role)(info->id - FIRST_ID);
    if (info->type != 1000444005 || !info->list->has[role])
        return XR_ERROR_VALIDATION_FAILURE;
    return fake_make_device_space(role == EYES ? LIMBER_ROLE_HIPS : role, info->offset, space);
}

const fake_function fake_xdev_functions[] = {
    FUNCTION(CreateXDevListMNDX),
    FUNCTION(GetXDevListGenerationNumberMNDX),
    FUNCTION(EnumerateXDevsMNDX),
    FUNCTION(GetXDevPropertiesMNDX),
    FUNCTION(CreateXDevSpaceMNDX),
    {"xrDestroyXDevListMNDX", (PFN_xrVoidFunction)fake_free_handle},
    {NULL, NULL},
};
