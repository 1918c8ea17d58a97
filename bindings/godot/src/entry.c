// Where Godot loads the extension.
#include "preferences.h"
#include "recording.h"
#include "solver.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static const class_table *const classes[] = {&preferences_class, &solver_class, &recording_class, NULL};

static void initialize(void *context, GDExtensionInitializationLevel level) {
    (void)context;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        skeleton_find_methods();
        for (size_t i = 0; classes[i]; i++)
            class_register(classes[i]);
        preferences_add_properties();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        preferences_add_help();
    }
}

static void deinitialize(void *context, GDExtensionInitializationLevel level) {
    (void)context;
    for (size_t i = 0; level == GDEXTENSION_INITIALIZATION_SCENE && classes[i]; i++)
        class_unregister(classes[i]);
}

EXPORTED GDExtensionBool limber_godot_init(GDExtensionInterfaceGetProcAddress get_proc_address,
                                           GDExtensionClassLibraryPtr library, GDExtensionInitialization *setup) {
    *setup = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return engine_load(get_proc_address, library);
}
