// Trackers that jump and jitter.
#include "calibration/watched.h"
#include "track/calibration/record.h"

// How far the body's target for a tracked joint is from the truth.
static double target_error(const trial *trial, const watched *seen, limber_role role) {
    vec3 target = transform_point(transform_inverse(trial->user.corner), trial_role(trial, role).target.position);
    return distance(target, seen->truth[lb_role_bone(role)].position);
}

// Dances for a second, with the tracker 7 cm off for some frames. Returns the worst error, and the last.
static double dance_with_jump(trial *trial, limber_role role, int frames, double *last) {
    vec3 jump = vec3_scale(roll_direction(&trial->user.dice), 0.07f);
    double worst = 0;
    for (int frame = 0; frame < USER_RATE; frame++) {
        limber_pose pose = user_dance(&trial->user, trial->user.input.time);
        user_show(&trial->user, &pose);
        vec3 *place = &trial_device(trial, role)->pose.position;
        *place = vec3_add_scaled(*place, jump, frame >= 20 && frame < 20 + frames ? 1 : 0);
        watched seen = trial_watch(trial, &pose);
        *last = target_error(trial, &seen, role);
        worst = fmax(worst, *last);
    }
    return worst;
}

Test(jitter, a_jump_of_a_frame_or_two_does_not_show_and_honest_motion_has_no_lag) {
    trial trial = trial_tracked(ELEVEN_POINTS, STRAP_USUAL, 1);
    trial_set(&trial, "track.feet.floor", "0");
    double last = 0;
    for (limber_role role = LIMBER_ROLE_HIPS; role <= LIMBER_ROLE_RIGHT_ELBOW; role++) {
        assert_below(dance_with_jump(&trial, role, 0, &last), 1 * MM);
        for (int frames = 1; frames <= 2; frames++) {
            assert_below(dance_with_jump(&trial, role, frames, &last), 10 * MM);
            assert_below(last, 1 * MM);
        }
    }
    trial_end(&trial);
}

Test(jitter, a_tracker_that_stays_where_it_jumped_slides_there) {
    trial trial = trial_tracked(SIX_POINTS, STRAP_USUAL, 2);
    limber_pose pose = user_pose(&trial.user, A_POSE);
    double before = 0;
    for (int frame = 0; frame < USER_RATE; frame++) {
        user_show(&trial.user, &pose);
        trial_device(&trial, LIMBER_ROLE_LEFT_FOOT)->pose.position.y += frame >= 30 ? 0.07f : 0;
        watched seen = trial_watch(&trial, &pose);
        double moved = target_error(&trial, &seen, LIMBER_ROLE_LEFT_FOOT);
        assert_near(moved, before, 22 * MM);
        before = moved;
    }
    assert_near(before, 0.07, 1 * MM);
    trial_end(&trial);
}

Test(jitter, noise_shakes_a_joint_less_than_its_tracker_at_rest_or_moving) {
    for (int dances = 0; dances < 2; dances++) {
        trial trial = trial_tracked(SIX_POINTS, STRAP_USUAL, 3);
        vec3 last_noise = VEC3_ZERO, last_error = VEC3_ZERO;
        double given = 0, shown = 0;
        for (int frame = 0; frame < 5 * USER_RATE; frame++) {
            limber_pose pose = dances ? user_dance(&trial.user, trial.user.input.time) : user_pose(&trial.user, A_POSE);
            user_show(&trial.user, &pose);
            vec3 noise = vec3_scale(roll_direction(&trial.user.dice), 0.002f);
            vec3 *place = &trial_device(&trial, LIMBER_ROLE_HIPS)->pose.position;
            *place = vec3_add(*place, noise);
            watched seen = trial_watch(&trial, &pose);
            vec3 error = vec3_sub(trial_role(&trial, LIMBER_ROLE_HIPS).target.position,
                                  transform_point(trial.user.corner, seen.truth[LIMBER_BONE_HIPS].position));
            assert_below(vec3_length(error), 7 * MM);
            given += distance(noise, last_noise);
            shown += distance(error, last_error);
            last_noise = noise;
            last_error = error;
        }
        assert_below(shown, 0.6 * given);
        trial_end(&trial);
    }
}
