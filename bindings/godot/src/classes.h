// Registers classes and their methods with Godot from tables.
#ifndef LIMBER_GODOT_CLASSES_H
#define LIMBER_GODOT_CLASSES_H

#include "engine.h"

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

enum { MOST_ARGUMENTS = 8 };

// Points at each argument's value: an int is an int64_t, a float is a double, and an object is a pointer.
typedef const void *const *arguments;

typedef struct parameter {
    const char *name;
    GDExtensionVariantType type;
} parameter;

typedef struct method {
    const char *name;
    void (*call)(void *self, arguments given, void *result); // `result` points at a default value of its type.
    GDExtensionVariantType result;
    parameter parameters[MOST_ARGUMENTS];
} method;

typedef struct class_table {
    const char *name, *parent;
    size_t size;                  // Of the instance's struct, which begins with an `instance` and starts as zeros.
    void (*start)(void *self);    // May be NULL.
    void (*finish)(void *self);   // Frees what the instance holds.
    const method *const *methods; // Lists that each end with a method without a name, and then NULL.
} class_table;

typedef struct instance {
    const class_table *table;
    GDExtensionObjectPtr object;
} instance;

void class_register(const class_table *table);
void class_unregister(const class_table *table);

// The struct behind an object, or NULL unless the object is of this class.
void *instance_of(GDExtensionObjectPtr object, const class_table *table);

GDExtensionPropertyInfo property_create(const char *name, GDExtensionVariantType type, uint32_t hint,
                                        const char *hint_text);
void property_destroy(GDExtensionPropertyInfo *info);

// Declares a method's function, which need not use all three of its parameters.
#define METHOD(name)                                                                              \
    static void name(__attribute__((unused)) void *self, __attribute__((unused)) arguments given, \
                     __attribute__((unused)) void *result)

static inline bool bool_at(arguments given, int index) {
    return *(const GDExtensionBool *)given[index];
}

static inline int32_t int_at(arguments given, int index) {
    return (int32_t) * (const int64_t *)given[index];
}

static inline double double_at(arguments given, int index) {
    return *(const double *)given[index];
}

static inline float float_at(arguments given, int index) {
    return (float)double_at(given, index);
}

static inline limber_side side_at(arguments given, int index) {
    return int_at(given, index) == LIMBER_LEFT ? LIMBER_LEFT : LIMBER_RIGHT;
}

static inline limber_vec3 vector_at(arguments given, int index) {
    return *(const limber_vec3 *)given[index];
}

static inline limber_transform transform_at(arguments given, int index) {
    return transform_from_godot(given[index], NULL);
}

static inline GDExtensionObjectPtr object_at(arguments given, int index) {
    return given[index] ? *(const GDExtensionObjectPtr *)given[index] : NULL;
}

#endif
