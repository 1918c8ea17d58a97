// Finds the active runtime's entry point, for a headless source.
#ifndef LIMBER_OPENXR_LOADER_H
#define LIMBER_OPENXR_LOADER_H

#include "common/adapter.h"
#include "limber/openxr.h"

typedef struct loader {
    void *library; // To be closed, even after a failure.
    PFN_xrGetInstanceProcAddr get_proc_address;
    bool has_version_1_1; // Otherwise it would refuse that version, and print an error.
} loader;

#define START_A_RUNTIME "start SteamVR or Monado, and make it the active OpenXR runtime"
#define NO_RUNTIME "no OpenXR runtime was found: install and " START_A_RUNTIME

limber_status lb_openxr_open_loader(loader *loader, limber_error *error);

#endif
