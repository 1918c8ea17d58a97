#include "track/input.h"

#include "base/error.h"
#include "base/sized.h"

limber_status lb_input_read(const limber_input *input, limber_input *whole, limber_error *error) {
    if (!input || input->size < offsetof(limber_input, ground))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the input's size must be sizeof(limber_input)");
    if (input->size >= sizeof *whole) {
        *whole = *input;
    } else {
        *whole = (limber_input){.size = sizeof *whole};
        sized_copy(whole, input);
    }
    if (whole->device_count > 0 && !whole->devices)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the input counts %u devices but points at none",
                    whole->device_count);
    if (whole->device_count > 0 && whole->devices->size < offsetof(limber_device, name))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the first device's size must be sizeof(limber_device)");
    return LIMBER_OK;
}
