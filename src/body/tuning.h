// The rules' constants that tools/fit tunes on motion capture. Lengths are an adult's, in metres.
#ifndef LIMBER_BODY_TUNING_H
#define LIMBER_BODY_TUNING_H

// X(name, points, start, least, most). Each is tuned with that many tracked points. The bounds keep the search to
// values that look right.
// clang-format off
#define TUNING_TABLE(X) \
    X(neck_give, 3, 0.5f, 0, 1)              /* How much of a hand's miss the neck takes up. */ \
    X(chest_give, 3, 0.6f, 0, 1)             /* And the chest, by turning. */ \
    X(give_keeps_pelvis, 3, 1, 0.8f, 1)      /* How far the pelvis then stays where it was. */ \
    X(give_half_life, 3, 0.02f, 0.01f, 0.05f) \
    X(step_distance, 3, 0.16f, 0.12f, 0.3f)  /* How far from home a standing foot may be. */ \
    X(stride_distance, 3, 0.15f, 0.05f, 0.4f) /* The same while travelling. */ \
    X(lean_allowance, 3, 0.6f, 0.5f, 1) /* How much of a lean is added to that. */ \
    X(step_turn, 3, 0.65f, 0.5f, 0.7f)       /* How many radians from its home heading. */ \
    X(travel_speed, 3, 0.6f, 0.4f, 1)        /* Metres a second at which standing has become travelling. */ \
    X(lift_notice, 3, 0.2f, 0.16f, 0.4f) /* Seconds before a leg runs out of reach that its foot wants to lift. */ \
    X(stance_time, 3, 0.7f, 0.5f, 0.8f)     /* A walking foot's seconds on the ground. */ \
    X(swing_share, 3, 0.7f, 0.55f, 0.95f)    /* Its time in the air, as a share of that. */ \
    X(run_swing_time, 3, 0.42f, 0.3f, 0.55f) \
    X(stance_length, 3, 0.8f, 0.6f, 1)       /* How far the body travels over a planted foot. */ \
    X(landing_lead, 3, 0.42f, 0.25f, 0.55f)  /* The share of that which the foot lands ahead. */ \
    X(retarget_half_life, 3, 0.025f, 0.02f, 0.08f) \
    X(step_height, 3, 0.05f, 0.03f, 0.08f) \
    X(run_height, 3, 0.16f, 0.05f, 0.25f) \
    X(swing_roll, 3, 0.5f, 0.4f, 1.2f)       /* Radians that the toes trail in a full stride. */ \
    X(push_roll, 3, 0.6f, 0.2f, 0.9f)           /* And that the heel lifts behind the body. */ \
    X(strike_roll, 3, 0.2f, 0.1f, 0.35f)     /* And that the toes lift ahead of it. */ \
    X(knee_half_life, 3, 0.016f, 0.012f, 0.035f) \
    X(knee_foresight, 3, 5, 2, 7)         /* In the time that each of the knee's smoothings lags. */ \
    X(jump_roll, 3, 0.6f, 0.4f, 1.4f) /* The most that a heel lifts in a jump. */ \
    X(jump_bend, 3, 0.07f, 0.03f, 0.15f) /* And how much more softly the knee then bends. */ \
    X(landing_foresight, 3, 0.5f, 0, 1) /* The share of that with which a falling knee bends before touching down. */ \
    X(walking_bend, 3, 0.04f, 0, 0.08f)      /* The least that a travelling knee stands off its leg's line. */ \
    X(leg_acceleration, 3, 60, 40, 100)      /* The most that passes without being absorbed. */ \
    X(absorb_half_life, 3, 0.03f, 0.02f, 0.06f) \
    X(feet_follow_hips, 4, 0.5f, 0, 1) /* How far inferred feet go with tracked hips that were not where expected. */ \
    X(chest_follows_hips, 6, 0.35f, 0, 0.6f) /* And how far the chest turns with them. */ \
    X(neck_compliance, 6, 1, 0.2f, 4) /* Beside the chest's 1, in joining tracked hips to the head. */ \
    X(bulge_compliance, 6, 0.6f, 0.1f, 1) \
    X(spine_stiffness, 6, 0.03f, 0.025f, 0.08f) \
    X(knee_follows_foot, 6, 0.8f, 0.75f, 1) /* The rest follows the hips. */ \
    X(hinted_home, 3, 1, 0, 1)               /* How much each hint for the feet counts. */ \
    X(hinted_landing, 3, 1, 0, 1) \
    X(hinted_urge, 3, 1, 0, 4) \
    X(hinted_pace, 3, 0.8f, 0, 1)
// clang-format on

#define TUNING_FIELD(name, ...) float name;

typedef struct tuning {
    TUNING_TABLE(TUNING_FIELD)
} tuning;

#undef TUNING_FIELD

extern const tuning lb_fitted_tuning;

#endif
