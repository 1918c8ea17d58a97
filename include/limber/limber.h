// Limber gives a humanoid avatar a body. This header includes all the others, but for math.h and the adapters' own.
#ifndef LIMBER_LIMBER_H
#define LIMBER_LIMBER_H

#include "limber/aim.h"
#include "limber/animate.h"
#include "limber/animator.h"
#include "limber/attach.h"
#include "limber/base.h"
#include "limber/batch.h"
#include "limber/body.h"
#include "limber/calibration.h"
#include "limber/camera.h"
#include "limber/capture.h"
#include "limber/character.h"
#include "limber/conformance.h"
#include "limber/controls.h"
#include "limber/io.h"
#include "limber/movement.h"
#include "limber/net.h"
#include "limber/physics.h"
#include "limber/ragdoll.h"
#include "limber/rig.h"
#include "limber/settings.h"
#include "limber/source.h"
#include "limber/track.h"

#endif
