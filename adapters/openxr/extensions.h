// The parts of OpenXR extensions that Limber calls, where Debian 12's headers lack them. The names are Limber's own, so
// that newer headers do not clash with them.
#ifndef LIMBER_OPENXR_EXTENSIONS_H
#define LIMBER_OPENXR_EXTENSIONS_H

#include <openxr/openxr.h>

// A value that the extension with this number adds to an enumeration.
#define EXTENSION_VALUE(number, offset) (1000000000 + 1000 * ((number)-1) + (offset))

typedef uint64_t any_handle; // OpenXR's are 64 bits wide on every platform.

// ---- XR_MNDX_xdev_space ----

enum {
    TYPE_XDEV_LIST_INFO = EXTENSION_VALUE(445, 2),
    TYPE_XDEV_INFO,
    TYPE_XDEV_PROPERTIES,
    TYPE_XDEV_SPACE_INFO,
    XDEV_TEXT_SIZE = 256,
};

typedef struct xdev_info {
    int32_t type;
    const void *next;
    uint64_t id;
} xdev_info;

typedef struct xdev_properties {
    int32_t type;
    void *next;
    char name[XDEV_TEXT_SIZE], serial[XDEV_TEXT_SIZE];
    XrBool32 has_pose;
} xdev_properties;

typedef struct xdev_space_info {
    int32_t type;
    const void *next;
    any_handle list;
    uint64_t id;
    XrPosef offset;
} xdev_space_info;

typedef struct xdev_functions {
    XrResult(XRAPI_PTR *CreateXDevListMNDX)(XrSession session, const XrBaseInStructure *info, any_handle *list);
    XrResult(XRAPI_PTR *DestroyXDevListMNDX)(any_handle list);
    XrResult(XRAPI_PTR *GetXDevListGenerationNumberMNDX)(any_handle list, uint64_t *generation);
    XrResult(XRAPI_PTR *EnumerateXDevsMNDX)(any_handle list, uint32_t capacity, uint32_t *count, uint64_t *ids);
    XrResult(XRAPI_PTR *GetXDevPropertiesMNDX)(any_handle list, const xdev_info *info, xdev_properties *properties);
    XrResult(XRAPI_PTR *CreateXDevSpaceMNDX)(XrSession session, const xdev_space_info *info, XrSpace *space);
} xdev_functions;

// ---- XR_FB_body_tracking, XR_BD_body_tracking and XR_HTC_body_tracking ----

// The three have the same layouts, but for what a frame returns. These are the offsets of their structure types.
enum { BODY_CREATE_INFO = 1, BODY_LOCATE_INFO = 2 };
enum { FB_NUMBER = 77, BD_NUMBER = 386, HTC_NUMBER = 321 };
enum {
    TYPE_FB_BODY = EXTENSION_VALUE(FB_NUMBER, 5),
    TYPE_FB_SKELETON = EXTENSION_VALUE(FB_NUMBER, 6),
    TYPE_BD_BODY = EXTENSION_VALUE(BD_NUMBER, 3),
    TYPE_HTC_BODY = EXTENSION_VALUE(HTC_NUMBER, 3),
    META_FULL_JOINT_SET = EXTENSION_VALUE(275, 0),
};

typedef struct body_create_info {
    int32_t type;
    const void *next;
    int32_t joint_set;
} body_create_info;

typedef struct body_locate_info {
    int32_t type;
    const void *next;
    XrSpace base;
    XrTime time;
} body_locate_info;

typedef struct body_joint {
    XrSpaceLocationFlags flags;
    XrPosef pose;
} body_joint;

typedef struct fb_body {
    int32_t type;
    void *next;
    XrBool32 is_active;
    float confidence;
    uint32_t joint_count;
    body_joint *joints;
    uint32_t skeleton_changes;
    XrTime time;
} fb_body;

typedef struct fb_skeleton_joint {
    int32_t joint, parent;
    XrPosef pose;
} fb_skeleton_joint;

typedef struct fb_skeleton {
    int32_t type;
    void *next;
    uint32_t joint_count;
    fb_skeleton_joint *joints;
} fb_skeleton;

typedef struct bd_body {
    int32_t type;
    void *next;
    XrBool32 all_are_tracked;
    uint32_t joint_count;
    body_joint *joints;
} bd_body;

enum { HTC_CONFIDENCE_HIGH = 2 }; // After none and low.

typedef struct htc_body {
    int32_t type;
    void *next;
    XrSpaceLocationFlags combined_flags;
    int32_t confidence;
    uint32_t joint_count;
    body_joint *joints;
    uint32_t skeleton_generation;
} htc_body;

typedef struct body_functions {
    XrResult(XRAPI_PTR *create)(XrSession session, const body_create_info *info, any_handle *tracker);
    XrResult(XRAPI_PTR *destroy)(any_handle tracker);
    XrResult(XRAPI_PTR *locate)(any_handle tracker, const body_locate_info *info, void *body);
    XrResult(XRAPI_PTR *get_skeleton)(any_handle tracker, fb_skeleton *skeleton); // Only FB's.
} body_functions;

#endif
