// The roles' names, as recordings spell them.
#include "base/text.h"
#include "limber/track.h"

#include <string.h>

static const char *const names[LIMBER_ROLE_COUNT] = {
    [LIMBER_ROLE_UNKNOWN] = "unknown",
    [LIMBER_ROLE_HEAD] = "head",
    [LIMBER_ROLE_LEFT_HAND] = "left_hand",
    [LIMBER_ROLE_RIGHT_HAND] = "right_hand",
    [LIMBER_ROLE_HIPS] = "hips",
    [LIMBER_ROLE_CHEST] = "chest",
    [LIMBER_ROLE_LEFT_FOOT] = "left_foot",
    [LIMBER_ROLE_RIGHT_FOOT] = "right_foot",
    [LIMBER_ROLE_LEFT_KNEE] = "left_knee",
    [LIMBER_ROLE_RIGHT_KNEE] = "right_knee",
    [LIMBER_ROLE_LEFT_ELBOW] = "left_elbow",
    [LIMBER_ROLE_RIGHT_ELBOW] = "right_elbow",
    [LIMBER_ROLE_LEFT_SHOULDER] = "left_shoulder",
    [LIMBER_ROLE_RIGHT_SHOULDER] = "right_shoulder",
};

const char *limber_role_name(limber_role role) {
    return role >= 0 && role < LIMBER_ROLE_COUNT ? names[role] : NULL;
}

limber_role limber_role_find(const char *name) {
    for (limber_role role = 0; name && role < LIMBER_ROLE_COUNT; role++)
        if (lb_text_is(name, strlen(name), names[role]))
            return role;
    return LIMBER_ROLE_UNKNOWN;
}
