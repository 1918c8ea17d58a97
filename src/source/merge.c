// Joins a second source's devices to a first's.
#include "base/error.h"
#include "source/alignment.h"
#include "source/source.h"
#include "track/input.h"
#include "track/names.h"

#include <math.h>

#define LONGEST_SILENCE 0.1 // Seconds for which a head or a hand that is left out may only be slow.

typedef struct merger {
    limber_source *first, *second;
    bool is_given; // The host has said how the spaces lie.
    alignment alignment;
    uint32_t notes_taken[2];
    double first_has_until[LIMBER_ROLE_COUNT];
    uint32_t first_joints; // The set of roles for which the first source has given a joint.
} merger;

static const limber_input NO_INPUT = {.size = sizeof NO_INPUT};

static bool has_role(const limber_device *device) {
    return device->role > LIMBER_ROLE_UNKNOWN && device->role < LIMBER_ROLE_COUNT;
}

static transform first_space_of(const limber_input *input) {
    return input->play_space ? input->play_space->pose : TRANSFORM_IDENTITY;
}

// The alignment is between the spaces that the two began in, so that a recentre of either leaves it true.
static transform align(merger *merger, const limber_input *first, const limber_input *second) {
    const limber_device *a = lb_find_tracked(first, LIMBER_ROLE_HEAD), *b = lb_find_tracked(second, LIMBER_ROLE_HEAD);
    transform to_second_start = transform_inverse(first_space_of(second));
    if (a && b && !merger->is_given)
        lb_align(&merger->alignment, transform_mul(transform_inverse(first_space_of(first)), a->pose),
                 transform_mul(to_second_start, b->pose), first->time);
    return transform_mul(first_space_of(first), transform_mul(merger->alignment.second_in_first, to_second_start));
}

// The head or a hand belongs to the first source while that tracks it. A tracker's role belongs to it permanently,
// because a calibration knows trackers by name.
static void claim_roles(merger *merger, const limber_input *first) {
    for (uint32_t i = 0; i < first->device_count; i++) {
        limber_role role = first->devices[i].role;
        if (is_head_or_hand(role))
            merger->first_has_until[role] = lb_find_tracked(first, role) ? first->time + LONGEST_SILENCE : -INFINITY;
        else if (is_body_joint(&first->devices[i]))
            merger->first_joints |= role_bit(role);
        else if (has_role(&first->devices[i]))
            merger->first_has_until[role] = INFINITY;
    }
}

static bool stands_in(const merger *merger, const limber_input *second, limber_role role, double time) {
    return is_head_or_hand(role) && time > merger->first_has_until[role] && lb_find_tracked(second, role);
}

static bool is_named_in(const limber_input *input, const char *name) {
    for (const limber_device *other = input->devices; other < input->devices + input->device_count; other++)
        if (name && other->name && !is_body_joint(other) && is_same_name(other->name, name))
            return true;
    return false;
}

static bool is_first_with_role(const limber_input *input, const limber_device *device) {
    const limber_device *other = input->devices;
    while (other->role != device->role)
        other++;
    return other == device;
}

static bool is_wanted(const merger *merger, const limber_input *first, const limber_input *second,
                      const limber_device *device) {
    // A further device that claims a hand is a tracker whose class has changed, which the calibrator must hear of.
    if (is_head_or_hand(device->role) && is_first_with_role(second, device))
        return stands_in(merger, second, device->role, first->time);
    if (is_body_joint(device)) // A tracker may share its role, since the body takes the better of the two.
        return !(merger->first_joints & role_bit(device->role));
    bool is_claimed = has_role(device) && merger->first_has_until[device->role] == INFINITY;
    return !is_claimed && !is_named_in(first, device->name);
}

static void take_notes(limber_source *source, const limber_source *from, uint32_t *taken) {
    for (; *taken < from->note_count; ++*taken)
        limber_source_add_note(source, from->notes[*taken]);
}

static limber_status merge(void *context, double time, limber_source *source, limber_source_report *report,
                           limber_error *error) {
    merger *merger = context;
    const limber_input *first = NULL, *second = NULL;
    TRY(limber_source_read(merger->first, time, &first, error));
    limber_status status = limber_source_read(merger->second, time, &second, error);
    if (status != LIMBER_OK && status != LIMBER_END)
        return status;
    second = second ? second : &NO_INPUT;
    *report = merger->first->report;
    take_notes(source, merger->first, &merger->notes_taken[0]);
    take_notes(source, merger->second, &merger->notes_taken[1]);
    source->origin.first_space = merger->first->origin.first_space;
    source->origin.has_moved = merger->first->origin.has_moved;

    transform second_in_first = align(merger, first, second);
    claim_roles(merger, first);
    for (uint32_t i = 0; i < first->device_count; i++)
        if (!stands_in(merger, second, first->devices[i].role, time))
            TRY(lb_source_push_from(source, &first->devices[i], first, merger->first, error));
    for (uint32_t i = 0; i < second->device_count; i++) {
        limber_device device = second->devices[i];
        device.pose = transform_mul(second_in_first, device.pose);
        if (is_wanted(merger, first, second, &second->devices[i]))
            TRY(lb_source_push_from(source, &device, second, merger->second, error));
    }
    return LIMBER_OK;
}

limber_status limber_source_create_merged(limber_source *first, limber_source *second,
                                          const limber_transform *second_in_first, const limber_source_options *options,
                                          limber_source **source, limber_error *error) {
    *source = NULL;
    if (!first || !second || first == second)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "merging needs two different sources");
    transform given = second_in_first ? *second_in_first : TRANSFORM_IDENTITY;
    if (!is_place(given.position) || !is_rotation(given.rotation))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the second source's origin is not a finite pose with a rotation");
    TRY(lb_source_create((limber_reader){.read = merge}, sizeof(merger), options, source, error));
    merger *made = (*source)->reader.context;
    *made = (merger){.first = first, .second = second, .is_given = second_in_first != NULL};
    made->alignment.second_in_first = (transform){given.position, quat_normalize(given.rotation)};
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        made->first_has_until[role] = -INFINITY;
    return LIMBER_OK;
}
