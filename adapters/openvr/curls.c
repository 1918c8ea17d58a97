// SteamVR reads an application's actions and default bindings only from files, so they are written to a temporary
// folder that lasts as long as the source.
#include "curls.h"

#define ACTION_SET "/actions/limber"
#define LEFT_ACTION ACTION_SET "/in/left_fingers"
#define RIGHT_ACTION ACTION_SET "/in/right_fingers"
#define MANIFEST "actions"

// SteamVR maps any other controller onto one of these.
static const char *const controller_types[] = {"knuckles",
                                               "oculus_touch",
                                               "vive_controller",
                                               "hpmotioncontroller",
                                               "holographic_controller",
                                               "vive_cosmos_controller",
                                               "generic"};

typedef struct json_path {
    char text[PATH_SIZE + 32];
} json_path;

static json_path path_of(const vr_curls *curls, const char *name) {
    json_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s.json", curls->folder, name);
    return path;
}

static bool write_bindings(const vr_curls *curls, const char *type) {
    FILE *file = open_file(path_of(curls, type).text, "wb");
    if (!file)
        return false;
    (void)fprintf(file,
                  "{\"controller_type\": \"%s\", \"name\": \"Limber's fingers\",\n"
                  "\"bindings\": {\"" ACTION_SET "\": {\"skeleton\": [\n"
                  "{\"output\": \"" LEFT_ACTION "\", \"path\": \"/user/hand/left/input/skeleton/left\"},\n"
                  "{\"output\": \"" RIGHT_ACTION "\", \"path\": \"/user/hand/right/input/skeleton/right\"}]}}}\n",
                  type);
    return fclose(file) == 0;
}

static bool write_manifest(const vr_curls *curls) {
    FILE *file = open_file(path_of(curls, MANIFEST).text, "wb");
    if (!file)
        return false;
    (void)fputs("{\"action_sets\": [{\"name\": \"" ACTION_SET "\", \"usage\": \"leftright\"}],\n"
                "\"actions\": [\n"
                "{\"name\": \"" LEFT_ACTION "\", \"type\": \"skeleton\", \"skeleton\": \"/skeleton/hand/left\"},\n"
                "{\"name\": \"" RIGHT_ACTION "\", \"type\": \"skeleton\", \"skeleton\": \"/skeleton/hand/right\"}],\n"
                "\"default_bindings\": [",
                file);
    bool is_whole = true;
    for (size_t i = 0; i < COUNT_OF(controller_types); i++) {
        const char *type = controller_types[i];
        (void)fprintf(file, "%s\n{\"controller_type\": \"%s\", \"binding_url\": \"%s.json\"}", i ? "," : "", type,
                      type);
        is_whole &= write_bindings(curls, type);
    }
    (void)fputs("]}\n", file);
    return fclose(file) == 0 && is_whole;
}

void lb_openvr_remove_manifest(vr_curls *curls) {
    if (!*curls->folder)
        return;
    for (size_t i = 0; i < COUNT_OF(controller_types); i++)
        remove_path(path_of(curls, controller_types[i]).text);
    remove_path(path_of(curls, MANIFEST).text);
    remove_path(curls->folder);
}

void lb_openvr_start_curls(vr_curls *curls, const vr_input *input) {
    if (input && !*curls->folder && !make_temporary_folder(curls, curls->folder))
        *curls->folder = '\0';
    bool has_started = input && *curls->folder && write_manifest(curls) &&
                       input->set_manifest(path_of(curls, MANIFEST).text) == 0 &&
                       input->find_action_set(ACTION_SET, &curls->action_set) == 0 &&
                       input->find_action(LEFT_ACTION, &curls->skeleton[LIMBER_LEFT]) == 0 &&
                       input->find_action(RIGHT_ACTION, &curls->skeleton[LIMBER_RIGHT]) == 0;
    curls->input = has_started ? input : NULL;
}

void lb_openvr_update_curls(const vr_curls *curls) {
    vr_action_set active = {.handle = curls->action_set};
    if (curls->input)
        curls->input->update(&active, sizeof active, 1);
}

bool lb_openvr_read_curls(const vr_curls *curls, limber_side side, limber_fingers *fingers) {
    vr_skeleton_state state = {false};
    vr_hand_summary hand;
    if (!curls->input || curls->input->get_skeleton_state(curls->skeleton[side], &state, sizeof state) != 0 ||
        !state.is_active || curls->input->get_summary(curls->skeleton[side], VR_SUMMARY_FROM_ANIMATION, &hand) != 0)
        return false;
    memcpy(fingers->curl, hand.curl, sizeof fingers->curl);
    return true;
}
