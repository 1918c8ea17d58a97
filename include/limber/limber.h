// Limber gives a humanoid avatar a body. This header includes all the others.
#ifndef LIMBER_LIMBER_H
#define LIMBER_LIMBER_H

#include "limber/animate.h"
#include "limber/base.h"
#include "limber/body.h"
#include "limber/calibration.h"
#include "limber/camera.h"
#include "limber/capture.h"
#include "limber/character.h"
#include "limber/controls.h"
#include "limber/io.h"
#include "limber/movement.h"
#include "limber/rig.h"
#include "limber/settings.h"
#include "limber/track.h"

#endif
