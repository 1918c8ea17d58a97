// Named clips, and which of them each movement state plays.
#include "animate/bank.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "base/text.h"
#include "util/hash.h"

// What plays for a state that has no clip.
static const limber_movement stand_in[LIMBER_MOVEMENT_COUNT] = {
    [LIMBER_MOVEMENT_IDLE] = LIMBER_NONE,
    [LIMBER_MOVEMENT_WALK] = LIMBER_MOVEMENT_IDLE,
    [LIMBER_MOVEMENT_RUN] = LIMBER_MOVEMENT_WALK,
    [LIMBER_MOVEMENT_FAST_RUN] = LIMBER_MOVEMENT_RUN,
    [LIMBER_MOVEMENT_AIRBORNE] = LIMBER_MOVEMENT_IDLE,
    [LIMBER_MOVEMENT_SWIM] = LIMBER_MOVEMENT_WALK,
    [LIMBER_MOVEMENT_CLIMB] = LIMBER_MOVEMENT_WALK,
    [LIMBER_MOVEMENT_CROUCH] = LIMBER_MOVEMENT_IDLE,
    [LIMBER_MOVEMENT_SNEAK] = LIMBER_MOVEMENT_WALK,
    [LIMBER_MOVEMENT_DASH] = LIMBER_MOVEMENT_FAST_RUN,
};

name_key lb_name_key(const char *name) {
    name_key key = FNV64_START;
    for (; *name; name++)
        key = fnv64_add(key, (uint8_t)lower_case(*name));
    return key;
}

static char *copy_name(const limber_bank *bank, const char *name) {
    char *copy = lb_allocate(&bank->allocator, strlen(name) + 1, 1);
    return copy ? memcpy(copy, name, strlen(name) + 1) : NULL;
}

static void find_state_clips(limber_bank *bank) {
    for (state_mapping *state = bank->states; state < bank->states + LIMBER_MOVEMENT_COUNT; state++)
        state->clip = limber_bank_find_clip(bank, state->name);
}

limber_status limber_bank_create(const limber_rig *rig, const limber_allocator *allocator, limber_bank **bank,
                                 limber_error *error) {
    *bank = NULL;
    if (!rig)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a bank needs a rig");
    limber_allocator memory = lb_allocator_or_default(allocator);
    *bank = lb_allocate(&memory, 1, sizeof **bank);
    if (!*bank)
        return FAIL_MEMORY(error);
    **bank = (limber_bank){.allocator = memory, .rig = rig};
    find_state_clips(*bank);
    return LIMBER_OK;
}

void limber_bank_destroy(limber_bank *bank) {
    if (!bank)
        return;
    lb_bank_truncate(bank, 0);
    for (limber_movement movement = 0; movement < LIMBER_MOVEMENT_COUNT; movement++)
        lb_free(&bank->allocator, bank->states[movement].name);
    lb_free(&bank->allocator, bank->entries);
    lb_free(&bank->allocator, bank);
}

// ---- Clips ----

limber_status limber_bank_add_clip(limber_bank *bank, const char *name, const limber_clip *clip,
                                   const limber_retarget_options *options, limber_error *error) {
    if (!name || !*name)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a bank's clip needs a name");
    if (limber_bank_find_clip(bank, name) != LIMBER_NONE)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the bank has a clip named \"%.100s\" already", name);
    size_t needed = (size_t)bank->count + 1;
    bank_entry *grown = lb_grow(&bank->allocator, bank->entries, &bank->capacity, needed, sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(error);
    bank->entries = grown;

    TRY(CHECK_SIZE(options, limber_retarget_options, allocator, error));
    limber_retarget_options chosen;
    limber_retarget_options_init(&chosen, sizeof chosen);
    if (options)
        sized_copy(&chosen, options);
    chosen.allocator = &bank->allocator;
    bank_entry entry = {.key = lb_name_key(name)};
    uint32_t first_key = clip && lb_clip_starts_with_reference_pose(clip); // It would flash by in every loop.
    TRY(lb_clip_retarget(clip, first_key, bank->rig, &chosen, &entry.clip, error));
    entry.name = copy_name(bank, name);
    if (!entry.name) {
        limber_clip_destroy(entry.clip);
        return FAIL_MEMORY(error);
    }
    bank->entries[bank->count++] = entry;
    find_state_clips(bank);
    return LIMBER_OK;
}

void lb_bank_truncate(limber_bank *bank, int32_t count) {
    for (; bank->count > count; bank->count--) {
        limber_clip_destroy(bank->entries[bank->count - 1].clip);
        lb_free(&bank->allocator, bank->entries[bank->count - 1].name);
    }
    find_state_clips(bank);
}

int32_t lb_bank_find_key(const limber_bank *bank, name_key key) {
    for (int32_t i = 0; i < bank->count; i++)
        if (bank->entries[i].key == key)
            return i;
    return LIMBER_NONE;
}

int32_t limber_bank_find_clip(const limber_bank *bank, const char *name) {
    return name ? lb_bank_find_key(bank, lb_name_key(name)) : LIMBER_NONE;
}

const char *limber_bank_get_clip_name(const limber_bank *bank, int32_t index) {
    return index >= 0 && index < bank->count ? bank->entries[index].name : NULL;
}

const limber_clip *limber_bank_get_clip(const limber_bank *bank, int32_t index) {
    return index >= 0 && index < bank->count ? bank->entries[index].clip : NULL;
}

// ---- The map ----

limber_status lb_bank_set_map(limber_bank *bank, const char *const names[LIMBER_MOVEMENT_COUNT],
                              const float speeds[LIMBER_MOVEMENT_COUNT], limber_error *error) {
    char *copies[LIMBER_MOVEMENT_COUNT];
    bool has_failed = false;
    for (limber_movement i = 0; i < LIMBER_MOVEMENT_COUNT; i++) {
        copies[i] = names[i] ? copy_name(bank, names[i]) : NULL;
        has_failed = has_failed || (names[i] && !copies[i]);
    }
    for (limber_movement i = 0; i < LIMBER_MOVEMENT_COUNT; i++) {
        lb_free(&bank->allocator, has_failed ? copies[i] : bank->states[i].name);
        if (!has_failed)
            bank->states[i] = (state_mapping){copies[i], LIMBER_NONE, speeds[i]};
    }
    find_state_clips(bank);
    return has_failed ? FAIL_MEMORY(error) : LIMBER_OK;
}

limber_status limber_bank_map_state(limber_bank *bank, limber_movement movement, const char *name, float speed,
                                    limber_error *error) {
    if (!is_movement(movement))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no movement state %d", (int)movement);
    if (!isfinite(speed))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the speed of %s is not finite", limber_movement_name(movement));
    char *copy = name ? copy_name(bank, name) : NULL;
    if (name && !copy)
        return FAIL_MEMORY(error);
    lb_free(&bank->allocator, bank->states[movement].name);
    bank->states[movement] = (state_mapping){copy, limber_bank_find_clip(bank, copy), speed};
    return LIMBER_OK;
}

const char *limber_bank_get_state_name(const limber_bank *bank, limber_movement movement) {
    return is_movement(movement) ? bank->states[movement].name : NULL;
}

limber_movement lb_bank_fall_back(const limber_bank *bank, limber_movement movement) {
    while (is_movement(movement) && bank->states[movement].clip == LIMBER_NONE)
        movement = stand_in[movement];
    return is_movement(movement) ? movement : LIMBER_NONE;
}

int32_t limber_bank_get_state_clip(const limber_bank *bank, limber_movement movement) {
    movement = lb_bank_fall_back(bank, movement);
    return movement == LIMBER_NONE ? LIMBER_NONE : bank->states[movement].clip;
}
