// The library's own scalars, vectors, quaternions and transforms, for the program and the adapters. All is inline.
#ifndef LIMBER_UTIL_GEOMETRY_H
#define LIMBER_UTIL_GEOMETRY_H

#include "base/quat.h"

#endif
