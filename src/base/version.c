#include "limber/base.h"

const char *limber_version(void) {
    return LIMBER_VERSION;
}
