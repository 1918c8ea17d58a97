#include "track/calibration/matching.h"

enum { ROLE_SETS = 1 << TRACKER_COUNT };

// A role's bit in a set of tracker roles. The unknown role has none, since any number of trackers may be spare.
static unsigned set_of(limber_role role) {
    return role_bit(role) >> (unsigned)LIMBER_ROLE_HIPS;
}

// For each set of roles, the least cost of matching exactly that set to the trackers other than `left_out`. This is
// dynamic programming over the subsets, one tracker at a time.
static void match_others(const role_costs *costs, int left_out, float least[ROLE_SETS]) {
    for (unsigned set = 0; set < ROLE_SETS; set++)
        least[set] = set == 0 ? 0 : IMPOSSIBLE;
    for (int tracker = 0; tracker < costs->count; tracker++) {
        for (unsigned set = ROLE_SETS; tracker != left_out && set-- > 0;) {
            float before = least[set];
            if (before >= IMPOSSIBLE / 2)
                continue;
            least[set] = before + costs->of[tracker][LIMBER_ROLE_UNKNOWN];
            for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
                if (!(set & set_of(role)))
                    least[set | set_of(role)] = minf(least[set | set_of(role)], before + costs->of[tracker][role]);
        }
    }
}

role_choice lb_match_roles(const role_costs *costs, int tracker) {
    float least[ROLE_SETS];
    match_others(costs, tracker, least);
    float best = IMPOSSIBLE, next = IMPOSSIBLE;
    limber_role choice = LIMBER_ROLE_UNKNOWN;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role = role ? role + 1 : LIMBER_ROLE_HIPS) {
        float total = IMPOSSIBLE;
        for (unsigned set = 0; set < ROLE_SETS; set++) {
            unsigned trunk = (set | set_of(role)) & (set_of(LIMBER_ROLE_HIPS) | set_of(LIMBER_ROLE_CHEST));
            float penalty = trunk == set_of(LIMBER_ROLE_CHEST) ? costs->lone_chest : 0;
            if (!(set & set_of(role)))
                total = minf(total, least[set] + costs->of[tracker][role] + penalty);
        }
        next = minf(next, maxf(total, best));
        choice = total < best ? role : choice;
        best = minf(best, total);
    }
    return (role_choice){choice, next - best};
}
