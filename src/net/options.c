#include "net/options.h"

#include "base/sized.h"

void limber_net_options_init(limber_net_options *options, size_t size) {
    limber_net_options defaults = lb_net_options_read(NULL);
    sized_init(options, size, &defaults);
}

limber_net_options lb_net_options_read(const limber_net_options *options) {
    limber_net_options chosen = {.size = sizeof chosen};
    if (options)
        sized_copy(&chosen, options);
    return chosen;
}
