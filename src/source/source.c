// A source gathers what its reader or its host pushes, and hands it out as one frame at each read.
#include "source/source.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "track/grip.h"
#include "track/input.h"
#include "util/unicode.h"

#include <math.h>

#define FINGERS_LAST 0.2        // Seconds after their hand's last pose, so that a slow hand's do not flicker.
#define SHORTEST_INTERVAL 1e-3f // Seconds. Samples that are closer give no useful speed.

_Static_assert((int)LIMBER_HAND_POSE_GRIP == HAND_POSE_GRIP && (int)LIMBER_HAND_POSE_PALM == HAND_POSE_PALM &&
                   (int)LIMBER_HAND_POSE_WRIST == HAND_POSE_WRIST && (int)LIMBER_HAND_POSE_AIM == HAND_POSE_AIM,
               "A hand pose is a value of the preference.");

// ---- Making ----

void limber_source_options_init(limber_source_options *options, size_t size) {
    sized_init(options, size, &(limber_source_options){.size = sizeof *options});
}

limber_status lb_source_create(limber_reader reader, size_t state_size, const limber_source_options *options,
                               limber_source **made, limber_error *error) {
    TRY(CHECK_SIZE(options, limber_source_options, allocator, error));
    limber_source_options chosen = {.size = sizeof chosen};
    if (options)
        sized_copy(&chosen, options);
    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_source *source = *made = lb_allocate(&allocator, 1, sizeof *source + state_size);
    if (!source)
        return FAIL_MEMORY(error);
    source->allocator = allocator;
    source->reader = reader;
    if (state_size > 0)
        source->reader.context = source->reader_state;
    source->prefs = lb_prefs_values(chosen.prefs);
    source->report.size = sizeof source->report;
    source->origin.first_space = TRANSFORM_IDENTITY;
    return LIMBER_OK;
}

limber_status limber_source_create(const limber_reader *reader, const limber_source_options *options,
                                   limber_source **source, limber_error *error) {
    *source = NULL;
    limber_reader whole = {.size = sizeof whole};
    if (reader)
        sized_copy(&whole, reader);
    if (reader && (reader->size < SIZE_THROUGH(limber_reader, context) || !whole.read))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the reader needs its size and a read function");
    return lb_source_create(whole, 0, options, source, error);
}

void limber_source_destroy(limber_source *source) {
    if (!source)
        return;
    if (source->reader.destroy)
        source->reader.destroy(source->reader.context);
    lb_free(&source->allocator, source);
}

void limber_source_set_prefs(limber_source *source, const limber_prefs *prefs) {
    source->prefs = lb_prefs_values(prefs);
}

// ---- Pushing ----

static limber_status read_device(const limber_device *device, limber_device *whole, limber_error *error) {
    if (!device || device->size < SIZE_THROUGH(limber_device, time))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the device's size must be sizeof(limber_device)");
    *whole = whole_device(device, device->size);
    whole->name = whole->name ? whole->name : "";
    if (strlen(whole->name) > LONGEST_DEVICE_NAME)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a device's name may have at most %d bytes", LONGEST_DEVICE_NAME);
    return LIMBER_OK;
}

static limber_status gather(recorded_frame *frame, const limber_device *device, limber_error *error) {
    uint32_t slot = 0;
    while (slot < frame->input.device_count &&
           (!has_same_job(&frame->devices[slot], device) || strcmp(frame->names[slot], device->name) != 0))
        slot++;
    if (slot == MOST_RECORDED_DEVICES)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a frame may have at most %d devices", MOST_RECORDED_DEVICES);
    frame->devices[slot] = *device;
    memcpy(frame->names[slot], device->name, strlen(device->name) + 1);
    frame->input.device_count += slot == frame->input.device_count;
    return LIMBER_OK;
}

// Of two devices that claim one hand, the first has the fingers.
static bool owns_hand(const recorded_frame *frame, const limber_device *hand) {
    uint32_t slot = 0;
    while (frame->devices[slot].role != hand->role)
        slot++;
    return strcmp(frame->names[slot], hand->name ? hand->name : "") == 0;
}

static void take_fingers(pushed_fingers *pushed, const limber_fingers *fingers) {
    pushed->are_given = fingers != NULL;
    pushed->fingers = (limber_fingers){.size = sizeof pushed->fingers};
    if (fingers)
        sized_copy(&pushed->fingers, fingers);
    if (pushed->fingers.joints)
        memcpy(pushed->joints, pushed->fingers.joints, sizeof pushed->joints);
}

// The pose is of the preferred kind already, and `kind` is what it was converted from.
static limber_status push(limber_source *source, const limber_device *device, limber_hand_pose kind,
                          const limber_fingers *fingers, limber_error *error) {
    TRY(gather(&source->gathered, device, error));
    if (is_hand_role(device->role) && owns_hand(&source->gathered, device)) {
        limber_side side = hand_side(device->role);
        take_fingers(&source->fingers[side], fingers);
        source->has_new_hand[side] = true;
        source->hands[side].pushed_kind = kind;
    }
    return LIMBER_OK;
}

// The user's own offsets are left out, since the body adds them to whichever pose it is given.
static limber_status convert_and_push(limber_source *source, limber_device device, limber_hand_pose kind,
                                      const limber_fingers *fingers, limber_error *error) {
    const preferences *prefs = &source->prefs;
    if (is_hand_role(device.role) && is_wrist(device.flags)) {
        kind = LIMBER_HAND_POSE_WRIST;
        device.pose = lb_preferred_pose(prefs, &device, device.pose, 1);
    } else if (is_hand_role(device.role) && kind != prefs->hand_pose) {
        device.pose =
            transform_mul(device.pose, lb_hand_pose_change(prefs, hand_side(device.role), kind, prefs->hand_pose));
    }
    device.flags &= ~(uint32_t)(LIMBER_DEVICE_WRIST | (is_body_joint(&device) ? 0 : LIMBER_DEVICE_JOINT));
    return push(source, &device, kind, fingers, error);
}

limber_status limber_source_push(limber_source *source, const limber_device *device, limber_error *error) {
    limber_device whole;
    TRY(read_device(device, &whole, error));
    return convert_and_push(source, whole, source->prefs.hand_pose, NULL, error);
}

limber_status limber_source_push_hand(limber_source *source, const limber_device *hand, limber_hand_pose pose,
                                      const limber_fingers *fingers, limber_error *error) {
    limber_device whole;
    TRY(read_device(hand, &whole, error));
    if (!is_hand_role(whole.role))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a hand's role must be the left hand or the right");
    if (pose < LIMBER_HAND_POSE_GRIP || pose > LIMBER_HAND_POSE_AIM)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "%d is not a kind of hand pose", pose);
    TRY(CHECK_SIZE(fingers, limber_fingers, joints, error));
    return convert_and_push(source, whole, pose, fingers, error);
}

limber_status lb_source_push_from(limber_source *into, const limber_device *device, const limber_input *input,
                                  const limber_source *from, limber_error *error) {
    limber_device whole;
    TRY(read_device(device, &whole, error));
    if (!is_hand_role(whole.role))
        return push(into, &whole, into->prefs.hand_pose, NULL, error);
    limber_side side = hand_side(whole.role);
    return push(into, &whole, from ? from->hands[side].pushed_kind : into->prefs.hand_pose, input->fingers[side],
                error);
}

void limber_source_recentre(limber_source *source, const limber_transform *new_origin) {
    if (!new_origin || !is_place(new_origin->position) || !is_rotation(new_origin->rotation)) {
        source->origin.is_unknown = true;
        source->gathered.input.device_count = 0; // There is no telling where they are now.
        source->hands[LIMBER_LEFT].has_trail = source->hands[LIMBER_RIGHT].has_trail = false;
        return;
    }
    transform change = {new_origin->position, quat_normalize(new_origin->rotation)};
    lb_origin_move(&source->origin, change);
    for (uint32_t i = 0; i < source->gathered.input.device_count; i++)
        source->gathered.devices[i].pose = transform_mul(transform_inverse(change), source->gathered.devices[i].pose);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        wrist_trail *trail = &source->hands[side].trail;
        trail->previous = transform_mul(transform_inverse(change), trail->previous);
        trail->last = transform_mul(transform_inverse(change), trail->last);
    }
}

void limber_source_add_note(limber_source *source, const char *note) {
    size_t length = strlen(note) < NOTE_SIZE ? strlen(note) : NOTE_SIZE - 1;
    while (length > 0 && is_utf8_continuation(note[length]))
        length--; // Not in the middle of a character.
    for (uint32_t i = 0; i < source->note_count; i++)
        if (strlen(source->notes[i]) == length && memcmp(source->notes[i], note, length) == 0)
            return;
    if (source->note_count < MOST_NOTES)
        memcpy(source->notes[source->note_count++], note, length);
}

// ---- Reading ----

const limber_device *lb_find_tracked(const limber_input *input, limber_role role) {
    for (uint32_t i = 0; i < input->device_count; i++) {
        const limber_device *device = &input->devices[i];
        if (device->role == role && !(device->flags & LIMBER_DEVICE_LOST) && is_place(device->pose.position) &&
            is_rotation(device->pose.rotation))
            return device;
    }
    return NULL;
}

static void give_devices(recorded_frame *given, recorded_frame *gathered, double time) {
    uint32_t count = gathered->input.device_count;
    given->input =
        (limber_input){.size = sizeof given->input, .device_count = count, .devices = given->devices, .time = time};
    for (uint32_t i = 0; i < count; i++) {
        given->devices[i] = gathered->devices[i];
        memcpy(given->names[i], gathered->names[i], strlen(gathered->names[i]) + 1);
        given->devices[i].name = *given->names[i] ? given->names[i] : NULL;
    }
    gathered->input.device_count = 0;
}

static void blend_hand(limber_source *source, limber_side side) {
    recorded_frame *given = &source->given;
    const limber_device *found = lb_find_tracked(&given->input, hand_role(side));
    if (!found || !owns_hand(given, found))
        return;
    limber_device *hand = &given->devices[found - given->devices];
    hand_history *history = &source->hands[side];
    double time = given->input.time - age_of(hand, given->input.time);
    float seconds = (float)(time - history->time);

    transform to_wrist = lb_hand_pose_change(&source->prefs, side, source->prefs.hand_pose, HAND_POSE_WRIST);
    transform wrist = transform_mul((transform){hand->pose.position, quat_normalize(hand->pose.rotation)}, to_wrist);
    wrist = lb_hand_blend(&history->blend, history->pushed_kind, wrist, history->has_trail ? &history->trail : NULL,
                          seconds);
    if (history->blend.seconds_left > 0)
        hand->pose = transform_mul(wrist, transform_inverse(to_wrist));
    history->trail =
        (wrist_trail){history->trail.last, wrist, history->has_trail && seconds > SHORTEST_INTERVAL ? seconds : 0};
    history->time = time;
    history->has_trail = true;
}

static void give_fingers(limber_source *source, limber_side side) {
    recorded_frame *given = &source->given;
    const pushed_fingers *pushed = &source->fingers[side];
    if (source->has_new_hand[side])
        source->hand_time[side] = given->input.time;
    source->has_new_hand[side] = false;
    if (!pushed->are_given || given->input.time - source->hand_time[side] > FINGERS_LAST)
        return;
    given->fingers[side] = pushed->fingers;
    if (pushed->fingers.joints)
        given->fingers[side].joints = memcpy(given->joints[side], pushed->joints, sizeof pushed->joints);
    given->input.fingers[side] = &given->fingers[side];
}

static void give_play_space(limber_source *source) {
    limber_input *input = &source->given.input;
    const limber_device *head = lb_find_tracked(input, LIMBER_ROLE_HEAD);
    if (head)
        lb_origin_see_head(&source->origin, head->pose, input->time - age_of(head, input->time));
    source->play_space = (limber_play_space){source->origin.first_space, 1};
    input->play_space = source->origin.has_moved ? &source->play_space : NULL;
}

limber_status limber_source_read(limber_source *source, double time, const limber_input **input, limber_error *error) {
    *input = NULL;
    if (!isfinite(time))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the time is not a number");
    source->report = (limber_source_report){.size = sizeof source->report, .next_time = time};
    limber_error unheard;
    if (source->reader.read)
        TRY(source->reader.read(source->reader.context, time, source, &source->report, error ? error : &unheard));
    give_devices(&source->given, &source->gathered, time);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        blend_hand(source, side);
        give_fingers(source, side);
    }
    give_play_space(source);
    *input = &source->given.input;
    return LIMBER_OK;
}

void limber_source_get_report(const limber_source *source, limber_source_report *report) {
    sized_copy(report, &source->report);
}

const char *limber_source_get_note(const limber_source *source, uint32_t index) {
    return index < source->note_count ? source->notes[index] : NULL;
}
