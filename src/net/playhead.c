#include "net/playhead.h"

#include "base/scalar.h"

#define FIRST_INTERVAL 0.05f
#define LONGEST_INTERVAL 0.25f // A longer wait is an outage, and says nothing of the rate.
#define ASSUMED_JITTER 0.05f   // Seconds, until a few packets have shown it.
#define FARTHEST_BEHIND 0.5    // Seconds. From farther, it jumps.

// It gains this share of its error in a second, and more of a larger one.
#define GAIN 0.5f
#define GAIN_PER_SECOND 8.0f

void lb_playhead_start(playhead *playhead, double sent, double arrived) {
    *playhead = (struct playhead){.typical = arrived - sent, .newest = sent, .interval = FIRST_INTERVAL};
}

// Once the ring is full, the oldest makes way.
static void add_transit(playhead *playhead, double transit) {
    double *sorted = playhead->sorted;
    int place = playhead->count;
    if (place < REMEMBERED_TRANSITS)
        playhead->count++;
    else
        for (place--; place > 0 && sorted[place] > playhead->transit[playhead->next];)
            place--;
    for (; place > 0 && sorted[place - 1] > transit; place--)
        sorted[place] = sorted[place - 1];
    for (; place + 1 < playhead->count && sorted[place + 1] < transit; place++)
        sorted[place] = sorted[place + 1];
    sorted[place] = playhead->transit[playhead->next] = transit;
    playhead->next = (playhead->next + 1) % REMEMBERED_TRANSITS;
    playhead->typical = sorted[playhead->count / 2];
    playhead->slow = sorted[playhead->count * 9 / 10];
}

void lb_playhead_hear(playhead *playhead, double sent, double arrived) {
    // Nothing comes much sooner than usual, unless what came before had been held up.
    if (arrived - sent < playhead->typical - FARTHEST_BEHIND)
        playhead->count = playhead->next = 0;
    add_transit(playhead, arrived - sent);

    // One that was overtaken counts as no wait, which makes up for the double one before it.
    float wait = maxf((float)(sent - playhead->newest), 0);
    if (wait < LONGEST_INTERVAL && playhead->count > 1)
        playhead->interval = lerp(playhead->interval, wait, 1 / (float)(playhead->count + 2));
    playhead->newest = wait > 0 ? sent : playhead->newest;
}

bool lb_playhead_advance(playhead *playhead, const net_prefs *prefs, double now) {
    float jitter =
        maxf((float)(playhead->slow - playhead->typical), ASSUMED_JITTER * ramp((float)playhead->count, 16, 4));
    double wanted = now - playhead->typical - minf(jitter + prefs->cushion * playhead->interval, prefs->most_delay);
    double elapsed = now > playhead->now ? now - playhead->now : 0;
    double error = wanted - (playhead->time + elapsed);
    bool jumps = !playhead->running || error > FARTHEST_BEHIND || error < -4 * FARTHEST_BEHIND;
    if (jumps) {
        playhead->time = wanted;
    } else {
        double share = elapsed * (GAIN + GAIN_PER_SECOND * fabs(error));
        double step = elapsed + error * (share < 1 ? share : 1);
        playhead->time += step > 0 ? step : 0;
    }
    playhead->running = true;
    playhead->now = now;
    return jumps;
}
