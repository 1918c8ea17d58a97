#include "preferences.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { HINT_NONE = 0, HINT_RANGE = 1, HINT_ENUM = 2 }; // Godot's PropertyHint.
enum { TEXT_SIZE = 256 };

#define DEGREES_PER_RADIAN 57.29577951308232
#define RANGE_SLACK 1e-3f // The inspector's range is in whole tenths of a degree, so it can overshoot by this much.

// ---- Values ----

static limber_pref_info describe(int32_t index) {
    limber_pref_info info = {.size = sizeof info, .name = ""};
    (void)limber_prefs_describe((uint32_t)index, &info); // A wrong index leaves a name that is refused.
    return info;
}

static void set_value(preferences *own, int32_t index, float value) {
    limber_pref_info info = describe(index);
    float nearest = fminf(fmaxf(value, info.minimum), info.maximum);
    limber_error error;
    if (limber_prefs_set(own->prefs, info.name, fabsf(nearest - value) < RANGE_SLACK ? nearest : value, &error))
        godot.print_error(error.message, preferences_class.name, __FILE__, __LINE__, false);
    else
        godot.object_method_bind_ptrcall(find_method("Resource", "emit_changed", 3218959716), own->base.object, NULL,
                                         NULL);
}

static float get_value(const preferences *own, int32_t index) {
    float value = 0;
    (void)limber_prefs_get(own->prefs, describe(index).name, &value, NULL);
    return value;
}

METHOD(set_number) {
    set_value(self, int_at(given, 0), float_at(given, 1));
}

METHOD(set_switch) {
    set_value(self, int_at(given, 0), bool_at(given, 1) ? 1 : 0);
}

METHOD(set_choice) {
    set_value(self, int_at(given, 0), (float)int_at(given, 1));
}

METHOD(get_number) {
    *(double *)result = get_value(self, int_at(given, 0));
}

METHOD(get_switch) {
    *(GDExtensionBool *)result = get_value(self, int_at(given, 0)) != 0;
}

METHOD(get_choice) {
    *(int64_t *)result = (int64_t)get_value(self, int_at(given, 0));
}

static void start(void *self) {
    (void)limber_prefs_create(&godot_allocator, &((preferences *)self)->prefs, NULL);
}

static void finish(void *self) {
    limber_prefs_destroy(((preferences *)self)->prefs);
}

// A setter and then a getter for each limber_pref_type, in its order.
static const method methods[] = {
    {"_set_number", set_number, TYPE(NIL), {{"index", TYPE(INT)}, {"value", TYPE(FLOAT)}}},
    {"_get_number", get_number, TYPE(FLOAT), {{"index", TYPE(INT)}}},
    {"_set_switch", set_switch, TYPE(NIL), {{"index", TYPE(INT)}, {"value", TYPE(BOOL)}}},
    {"_get_switch", get_switch, TYPE(BOOL), {{"index", TYPE(INT)}}},
    {"_set_choice", set_choice, TYPE(NIL), {{"index", TYPE(INT)}, {"value", TYPE(INT)}}},
    {"_get_choice", get_choice, TYPE(INT), {{"index", TYPE(INT)}}},
    {0},
};

const class_table preferences_class = {
    "LimberPreferences", "Resource", sizeof(preferences), start, finish, (const method *const[]){methods, NULL}};

// ---- Properties ----

// Advances to the next preference of a body. The others are for the character controller, cameras and so on.
static bool find_next(int32_t *index, limber_pref_info *info) {
    static const char *const groups[] = {"scale.", "calibration.", "hands.", "track.", "body.", "net."};
    info->size = sizeof *info;
    for (*index += 1; limber_prefs_describe((uint32_t)*index, info) == LIMBER_OK; *index += 1)
        for (size_t i = 0; i < COUNT_OF(groups); i++)
            if (strncmp(info->name, groups[i], strlen(groups[i])) == 0)
                return true;
    return false;
}

// "body.yaw.rate" becomes "body_yaw_rate".
static void write_property_name(const char *name, char text[TEXT_SIZE]) {
    (void)snprintf(text, TEXT_SIZE, "%s", name);
    for (char *dot = text; (dot = strchr(dot, '.'));)
        *dot = '_';
}

static uint32_t write_hint(const limber_pref_info *info, char text[TEXT_SIZE]) {
    *text = '\0';
    if (info->type == LIMBER_PREF_SWITCH)
        return HINT_NONE;
    if (info->type == LIMBER_PREF_CHOICE) {
        (void)snprintf(text, TEXT_SIZE, "%s", info->choices);
        for (char *letter = text; *letter; letter++) {
            if (*letter == '|')
                *letter = ',';
            else if (letter == text || letter[-1] == ',')
                *letter = (char)toupper(*letter);
        }
        return HINT_ENUM;
    }
    if (strcmp(info->unit, "rad") == 0)
        (void)snprintf(text, TEXT_SIZE, "%.1f,%.1f,0.1,radians_as_degrees", DEGREES_PER_RADIAN * info->minimum,
                       DEGREES_PER_RADIAN * info->maximum);
    else
        (void)snprintf(text, TEXT_SIZE, "%g,%g,0.001%s%s", info->minimum, info->maximum, *info->unit ? ",suffix:" : "",
                       info->unit);
    return HINT_RANGE;
}

// Opens an inspector group for the word at `word` in `name`, unless that is its last or `before` began the same way.
static void open_group(GDExtensionInterfaceClassdbRegisterExtensionClassPropertyGroup add, const godot_name *class_name,
                       const char *name, const char *word, const char *before) {
    const char *dot = strchr(word, '.');
    if (!dot || strncmp(name, before, (size_t)(dot + 1 - name)) == 0)
        return;
    char text[TEXT_SIZE];
    (void)snprintf(text, sizeof text, "%c%.*s", toupper(*word), (int)(dot - word - 1), word + 1);
    godot_string title = string_create(text);
    write_property_name(name, text);
    text[dot + 1 - name] = '\0';
    godot_string prefix = string_create(text);
    add(godot.library, class_name, &title, &prefix);
    string_destroy(&title);
    string_destroy(&prefix);
}

void preferences_add_properties(void) {
    godot_name class_name = name_create(preferences_class.name);
    const char *before = "";
    limber_pref_info info;
    for (int32_t index = -1; find_next(&index, &info); before = info.name) {
        open_group(godot.classdb_register_extension_class_property_group, &class_name, info.name, info.name, before);
        open_group(godot.classdb_register_extension_class_property_subgroup, &class_name, info.name,
                   strchr(info.name, '.') + 1, before);

        const method *accessors = &methods[2 * (size_t)info.type];
        char name[TEXT_SIZE], hint[TEXT_SIZE];
        write_property_name(info.name, name);
        GDExtensionPropertyInfo property = property_create(name, accessors[1].result, write_hint(&info, hint), hint);
        godot_name setter = name_create(accessors[0].name), getter = name_create(accessors[1].name);
        godot.classdb_register_extension_class_property_indexed(godot.library, &class_name, &property, &setter, &getter,
                                                                index);
        name_destroy(&setter);
        name_destroy(&getter);
        property_destroy(&property);
    }
    name_destroy(&class_name);
}

// ---- Help ----

static void append(void *xml, const char *text) {
    bytes_append(xml, text, strlen(text));
}

static void append_escaped(void *xml, const char *text) {
    for (; *text; text++) {
        if (*text == '&' || *text == '<')
            append(xml, *text == '&' ? "&amp;" : "&lt;");
        else
            bytes_append(xml, text, 1);
    }
}

void preferences_add_help(void) {
    static const char *const type_names[] = {"float", "bool", "int"};
    void *xml[2] = {0}; // An empty PackedByteArray.
    append(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?><class name=\"LimberPreferences\" inherits=\"Resource\">"
                "<brief_description>Tuning values for a [LimberBody].</brief_description>"
                "<description>Each property is one of Limber's preferences, with underscores in place of the dots in "
                "its name. Angles are in radians in code, and in degrees in the inspector.</description><members>");
    limber_pref_info info;
    for (int32_t index = -1; find_next(&index, &info);) {
        char name[TEXT_SIZE], tag[2 * TEXT_SIZE];
        write_property_name(info.name, name);
        (void)snprintf(tag, sizeof tag, "<member name=\"%s\" type=\"%s\" setter=\"\" getter=\"\">", name,
                       type_names[info.type]);
        append(xml, tag);
        append_escaped(xml, info.description);
        append(xml, "</member>");
    }
    append(xml, "</members></class>");

    size_t count = 0;
    const char *text = (const char *)bytes_read(xml, &count);
    GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8CharsAndLen load =
        (GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8CharsAndLen)find_function(
            "editor_help_load_xml_from_utf8_chars_and_len");
    load(text, (GDExtensionInt)count);
    destroy_value(TYPE(PACKED_BYTE_ARRAY), xml);
}
