// The trackers of Monado and WiVRn. XR_MNDX_xdev_space lists every device that the runtime has, with no class or role.
#include "reader.h"

#define LIST_PERIOD 2000000000 // Nanoseconds between looks for new devices. A list is a snapshot.
#define LEAST_APART 0.25f      // Metres. A controller's own pose is nearer than this to its hand's.

// ---- The list ----

static bool holds_word(const char *text, const char *word) {
    for (; *text; text++) {
        size_t i = 0;
        while (word[i] && (text[i] | 0x20) == word[i])
            i++;
        if (!word[i])
            return true;
    }
    return false;
}

static bool is_named_otherwise(const char *name) {
    static const char *const words[] = {"hmd", "headset", "controller", "hand", "eye", "gaze", "face"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (holds_word(name, words[i]))
            return true;
    return false;
}

static void add_device(limber_openxr *xr, uint64_t id) {
    xdev_list *list = &xr->xdevs;
    xdev_properties about = {.type = TYPE_XDEV_PROPERTIES};
    xdev_space_info info = {TYPE_XDEV_SPACE_INFO, NULL, list->handle, id, {.orientation.w = 1}};
    xdev *device = &list->devices[list->count];
    if (!succeeds(xr, list->call.GetXDevPropertiesMNDX(list->handle, &(xdev_info){TYPE_XDEV_INFO, NULL, id}, &about)) ||
        !about.has_pose || !succeeds(xr, list->call.CreateXDevSpaceMNDX(xr->session, &info, &device->space)))
        return;
    about.name[XDEV_TEXT_SIZE - 1] = about.serial[XDEV_TEXT_SIZE - 1] = '\0';
    memcpy(device->serial, *about.serial ? about.serial : about.name, sizeof device->serial);
    device->kind = is_named_otherwise(about.name)      ? XDEV_OTHER
                   : holds_word(about.name, "tracker") ? XDEV_TRACKER
                                                       : XDEV_UNKNOWN;
    list->count++;
}

static void drop_list(limber_openxr *xr) {
    xdev_list *list = &xr->xdevs;
    for (; list->count > 0; list->count--)
        xr->call.DestroySpace(list->devices[list->count - 1].space);
    if (list->handle)
        list->call.DestroyXDevListMNDX(list->handle);
    list->handle = 0;
}

static void refresh(limber_openxr *xr) {
    xdev_list *list = &xr->xdevs;
    any_handle fresh = 0;
    uint64_t ids[MOST_XDEVS], generation = 0;
    uint32_t count = 0;
    XrBaseInStructure info = {.type = (XrStructureType)TYPE_XDEV_LIST_INFO};
    if (!succeeds(xr, list->call.CreateXDevListMNDX(xr->session, &info, &fresh)))
        return;
    if (!succeeds(xr, list->call.GetXDevListGenerationNumberMNDX(fresh, &generation)) ||
        !succeeds(xr, list->call.EnumerateXDevsMNDX(fresh, MOST_XDEVS, &count, ids)) ||
        (list->handle && generation == list->generation && count == list->listed)) {
        list->call.DestroyXDevListMNDX(fresh);
        return;
    }
    drop_list(xr);
    list->handle = fresh;
    list->generation = generation;
    list->listed = count;
    for (uint32_t i = 0; i < count; i++)
        add_device(xr, ids[i]);
}

bool lb_openxr_load_xdevs(limber_openxr *xr) {
#define LOAD(name) lb_openxr_load(xr, "xr" #name, "", &xr->xdevs.call.name)
    return LOAD(CreateXDevListMNDX) && LOAD(DestroyXDevListMNDX) && LOAD(GetXDevListGenerationNumberMNDX) &&
           LOAD(EnumerateXDevsMNDX) && LOAD(GetXDevPropertiesMNDX) && LOAD(CreateXDevSpaceMNDX);
}

void lb_openxr_close_xdevs(limber_openxr *xr) {
    drop_list(xr);
    xr->xdevs.next_look = 0;
}

// ---- A frame ----

// A device whose name says nothing is a tracker once it has been seen away from the head and from both hands.
static bool is_apart(const limber_device *device, const limber_device head_and_hands[HEAD_AND_HANDS]) {
    for (const limber_device *other = head_and_hands; other < head_and_hands + HEAD_AND_HANDS; other++)
        if (device->flags || other->flags || vec3_distance(device->pose.position, other->pose.position) < LEAST_APART)
            return false;
    return true;
}

limber_status lb_openxr_push_xdevs(limber_openxr *xr, const limber_device head_and_hands[HEAD_AND_HANDS], bool *has_any,
                                   limber_error *error) {
    xdev_list *list = &xr->xdevs;
    *has_any = false;
    if (xr->has[XDEV_SPACE] && xr->time >= list->next_look) {
        list->next_look = xr->time + LIST_PERIOD;
        refresh(xr);
    }
    for (xdev *device = list->devices; device < list->devices + list->count; device++) {
        if (device->kind == XDEV_OTHER)
            continue;
        limber_device tracker = lb_openxr_locate(xr, device->space, floor_of(xr), xr->time);
        if (device->kind == XDEV_UNKNOWN && !is_apart(&tracker, head_and_hands))
            continue;
        device->kind = XDEV_TRACKER;
        tracker.name = device->serial;
        *has_any = true;
        TRY(limber_source_push(xr->source, &tracker, error));
    }
    return LIMBER_OK;
}
