// How a CSV recording names the joints of a tracked hand, "left_hand/index_tip", and of a tracked body, "hips/joint".
#include "io/recording.h"
#include "util/text_file.h"

// In OpenXR's order.
static const char *const joints[LIMBER_HAND_JOINT_COUNT] = {
    // clang-format off
    "palm", "wrist",
    "thumb_metacarpal", "thumb_proximal", "thumb_distal", "thumb_tip",
    "index_metacarpal", "index_proximal", "index_intermediate", "index_distal", "index_tip",
    "middle_metacarpal", "middle_proximal", "middle_intermediate", "middle_distal", "middle_tip",
    "ring_metacarpal", "ring_proximal", "ring_intermediate", "ring_distal", "ring_tip",
    "little_metacarpal", "little_proximal", "little_intermediate", "little_distal", "little_tip",
    // clang-format on
};

static const char *const hands[2] = {"left_hand/", "right_hand/"};

static const char BODY_JOINT[] = "/joint";

static joint_label joined(const char *first, const char *second) {
    joint_label label = {{0}};
    size_t length = strlen(first);
    memcpy(label.text, first, length);
    memcpy(label.text + length, second, strlen(second));
    return label;
}

joint_label lb_joint_label(limber_side side, int joint) {
    return joined(hands[side], joints[joint]);
}

joint_label lb_body_joint_label(limber_role role) {
    return joined(limber_role_name(role), BODY_JOINT);
}

limber_role lb_find_body_joint(span label) {
    if (!span_has_ending(label, BODY_JOINT))
        return LIMBER_ROLE_UNKNOWN;
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
        if (span_is((span){label.bytes, label.size - strlen(BODY_JOINT)}, limber_role_name(role)))
            return role;
    return LIMBER_ROLE_UNKNOWN;
}

bool lb_find_joint(span label, limber_side *side, int *joint) {
    for (*side = LIMBER_LEFT; *side <= LIMBER_RIGHT; ++*side) {
        size_t length = strlen(hands[*side]);
        if (label.size <= length || !span_is((span){label.bytes, length}, hands[*side]))
            continue;
        for (*joint = 0; *joint < LIMBER_HAND_JOINT_COUNT; ++*joint)
            if (span_is(span_after(label, length), joints[*joint]))
                return true;
    }
    return false;
}

bool lb_is_plain_serial(const char *name) {
    limber_side side = 0;
    int joint = 0;
    span text = lb_trim(span_of_text(name));
    return text.size > 0 && text.size == strlen(name) && lb_role_of_label(name) == LIMBER_ROLE_UNKNOWN &&
           !lb_find_joint(text, &side, &joint) && lb_find_body_joint(text) == LIMBER_ROLE_UNKNOWN;
}
