#include "live/sender.h"

#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"
#include "live/status.h"

#define USUAL_RECEIVER "127.0.0.1:39539"

enum { FINGERS_AUTO, FINGERS_ALWAYS, FINGERS_NEVER };

const option vmc_option = {.name = "--vmc",
                           .value = "HOST:PORT",
                           .help = "Where to send the body. Default, with an avatar: " USUAL_RECEIVER "."};
const option vmc_bones_option = {.name = "--vmc-bones",
                                 .value = "raw|normalised",
                                 .help =
                                     "Normalised is for a receiver that poses a VRM 1.0 control rig. Default: raw."};
const option vmc_fingers_option = {.name = "--vmc-fingers",
                                   .value = "auto|always|never",
                                   .help = "When to send fingers. Default: auto, while the source gives them."};
const option vmc_mannequin_option = {
    .name = "--vmc-mannequin",
    .help = "Send the mannequin, with no --avatar, to a receiver that ignores bone positions."};
const option mirror_option = {.name = "--mirror", .help = "Swap left and right in what is sent, as a mirror does."};

const char *sender_address(const arguments *arguments) {
    if (option_given(arguments, &vmc_option))
        return option_text(arguments, &vmc_option);
    return option_given(arguments, &avatar_option) || option_given(arguments, &vmc_mannequin_option) ? USUAL_RECEIVER
                                                                                                     : NULL;
}

#ifdef HAS_VMC

#include "limber/vmc.h"

#include <stdlib.h>
#include <string.h>

sender sender_open(const arguments *arguments, const limber_rig *rig) {
    sender opened = {.fingers = option_choice(arguments, &vmc_fingers_option, FINGERS_AUTO)};
    const char *address = sender_address(arguments);
    if (!address)
        return opened;
    const char *colon = strchr(address, ':');
    bool has_port = colon && colon > address && strspn(colon + 1, "0123456789") == strlen(colon + 1);
    unsigned long port = has_port ? strtoul(colon + 1, NULL, 10) : 0;
    if (port < 1 || port > UINT16_MAX)
        die("--vmc takes a host's name or IPv4 address and a port from 1 to 65535, such as 127.0.0.1:39539, not \"%s\"",
            address);
    bool has_avatar = option_given(arguments, &avatar_option);
    if (has_avatar && option_given(arguments, &vmc_mannequin_option))
        die("give either --avatar or --vmc-mannequin");
    if (!has_avatar && !option_given(arguments, &vmc_mannequin_option))
        die("many VMC receivers apply the bone lengths that are sent, so the mannequin's would deform your avatar: "
            "give --avatar the file that the receiver shows, or --vmc-mannequin if it ignores bone positions");
    char *host = format_text("%.*s", (int)(colon - address), address);
    limber_vmc_options options = {.size = sizeof options,
                                  .host = host,
                                  .port = (uint32_t)port,
                                  .bones = option_choice(arguments, &vmc_bones_option, LIMBER_VMC_BONES_RAW),
                                  .is_mirrored = option_given(arguments, &mirror_option)};
    limber_error error;
    require(limber_vmc_create(rig, &options, &opened.vmc, &error), NULL, &error);
    free(host);
    return opened;
}

void sender_close(sender *sender) {
    limber_vmc_destroy(sender->vmc);
}

void sender_send(sender *sender, const solver *solver, const limber_input *input) {
    if (!sender->vmc)
        return;
    limber_vmc_input status = {.size = sizeof status,
                               .calibration = solver->calibration.report.state,
                               .is_tracked = solver->roles[LIMBER_ROLE_HEAD].loss == LIMBER_LOSS_NONE,
                               .time = (float)solver->time};
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        status.has_idle_fingers[side] =
            sender->fingers == FINGERS_AUTO ? !input->fingers[side] : sender->fingers == FINGERS_NEVER;
        status.wrist_offset[side] = solver->report.wrist_offset[side];
    }
    limber_error error;
    bool has_failed = limber_vmc_send(sender->vmc, limber_body_get_pose(solver->body), &status, &error) != LIMBER_OK;
    if (has_failed && sender->frames == 0)
        die("%s", error.message);
    if (has_failed != sender->is_failing)
        say("%s", has_failed ? error.message : "Sending again.");
    sender->is_failing = has_failed;
    sender->frames += !has_failed;
}

#else

sender sender_open(const arguments *arguments, const limber_rig *rig) {
    (void)rig;
    if (sender_address(arguments))
        die("this limber was built without VMC: build it with its adapters");
    return (sender){0};
}

void sender_close(sender *sender) {
    (void)sender;
}

void sender_send(sender *sender, const solver *solver, const limber_input *input) {
    (void)sender, (void)solver, (void)input;
}

#endif
