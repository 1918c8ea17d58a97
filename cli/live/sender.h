// A VMC sender set up from the command line.
#ifndef LIMBER_CLI_LIVE_SENDER_H
#define LIMBER_CLI_LIVE_SENDER_H

#include "take/solver.h"

extern const option vmc_option, vmc_bones_option, vmc_fingers_option, vmc_mannequin_option, mirror_option;
#define VMC_OPTIONS &vmc_option, &vmc_bones_option, &vmc_fingers_option, &vmc_mannequin_option, &mirror_option

typedef struct sender {
    struct limber_vmc *vmc; // NULL if nothing is to be sent.
    int fingers;            // The choice of --vmc-fingers.
    size_t frames;
    bool is_failing;
} sender;

// As HOST:PORT. NULL if the command line has neither a receiver nor an avatar.
const char *sender_address(const arguments *arguments);

sender sender_open(const arguments *arguments, const limber_rig *rig);
void sender_close(sender *sender);

// Sends the solver's last frame, which was of this input. Dies if the first cannot be sent; later failures are said,
// and outlasted.
void sender_send(sender *sender, const solver *solver, const limber_input *input);

#endif
