// Two runtimes give the headset's pose for slightly different times, so they disagree by as much as it moves. The
// alignment is therefore a running mean in which a sample's weight is seconds / (1 + (speed / STILL_SPEED)^2 + (turning
// / STILL_TURNING)^2)^2.
#include "source/alignment.h"

#include "source/origin.h"

#define STILL_SPEED 0.05f   // Metres a second.
#define STILL_TURNING 0.1f  // Radians a second.
#define MEMORY 1.0f         // The cap on the mean's total weight, in seconds of a still head.
#define LONGEST_STEP 0.1f   // Seconds.
#define LEAST_WEIGHT 1e-12f // The weight of a sample whose speed is not known.
#define LONGEST_LAG 0.1f    // Seconds between the two runtimes' poses.
#define SAME_TIME 1e-4f     // Seconds. Two samples that are closer are the same one.
#define JUMP_DISTANCE 0.1f  // Metres beyond what that lag explains, at which a space has moved unannounced.
#define JUMP_ANGLE 0.15f    // Radians, likewise.

typedef struct head_speed {
    float speed, turning;
} head_speed;

static head_speed speed_between(transform from, transform to, float seconds) {
    return (head_speed){vec3_distance(from.position, to.position) / seconds,
                        quat_angle_between(from.rotation, to.rotation) / seconds};
}

// Adds a sample's weight to the total, and returns its share of the mean.
static float weigh(alignment *alignment, head_speed first, head_speed second, float seconds, float slide, float yaw) {
    float motion = square(maxf(first.speed, second.speed) / STILL_SPEED) +
                   square(maxf(first.turning, second.turning) / STILL_TURNING);
    float weight = maxf(minf(seconds, LONGEST_STEP) / square(1 + motion), LEAST_WEIGHT);

    // A jump shows in one space only, so the slower of the two is the head's real speed.
    bool has_jumped = slide > JUMP_DISTANCE + LONGEST_LAG * minf(first.speed, second.speed) ||
                      fabsf(yaw) > JUMP_ANGLE + LONGEST_LAG * minf(first.turning, second.turning);
    alignment->weight = has_jumped ? weight : minf(alignment->weight + weight, MEMORY);
    return weight / alignment->weight;
}

void lb_align(alignment *alignment, transform head_in_first, transform head_in_second, double time) {
    float seconds = (float)(time - alignment->time);
    if (alignment->weight > 0 && fabsf(seconds) < SAME_TIME)
        return;
    head_in_first.rotation = quat_normalize(head_in_first.rotation);
    head_in_second.rotation = quat_normalize(head_in_second.rotation);
    transform aligned = transform_mul(alignment->second_in_first, head_in_second);
    vec3 slide = vec3_sub(head_in_first.position, aligned.position);
    float yaw = lb_yaw_of(quat_mul(head_in_first.rotation, quat_inverse(aligned.rotation)));

    float share = 1;
    if (alignment->weight > 0 && seconds > 0)
        share =
            weigh(alignment, speed_between(alignment->last_head[0], head_in_first, seconds),
                  speed_between(alignment->last_head[1], head_in_second, seconds), seconds, vec3_length(slide), yaw);
    else
        alignment->weight = LEAST_WEIGHT;

    // Turning about the head, and not about the origin, keeps an error of yaw from moving the body.
    quat turn = quat_normalize(quat_mul(quat_about(VEC3_UP, share * yaw), alignment->second_in_first.rotation));
    vec3 head = vec3_add_scaled(aligned.position, slide, share);
    alignment->second_in_first = (transform){vec3_sub(head, quat_rotate(turn, head_in_second.position)), turn};
    alignment->time = time;
    alignment->last_head[0] = head_in_first;
    alignment->last_head[1] = head_in_second;
}
