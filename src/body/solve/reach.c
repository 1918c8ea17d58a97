// Maps the user's reach onto the avatar's. Both arms share one linear map, so hands that meet still meet, and
// what it would put inside the trunk is moved out.
#include "body/solve/clearance.h"

// An adult's, in arm lengths.
#define HALF_SPAN 1.3f                            // From between the shoulders to a wrist.
#define EYES_TO_HEAD ((vec3){0, -0.125f, 0.16f})  // To the head joint, in the head's axes,
#define HEAD_TO_SHOULDERS ((vec3){0, -0.245f, 0}) // and on to between the shoulders, in the chest's.

void lb_map_reach(const solve_input *input, observation *mapped) {
    const figure *figure = input->figure;
    const figure_side *left = &figure->side[LIMBER_LEFT], *right = &figure->side[LIMBER_RIGHT];
    transform head = input->seen->joint[LIMBER_ROLE_HEAD].pose;
    spine_pose spine;
    lb_spine_solve(&figure->spine, head, &input->targets->torso, &spine);
    transform chest = spine.bone[LIMBER_BONE_UPPER_CHEST];
    vec3 own = vec3_middle(shoulder_on_chest(left), shoulder_on_chest(right));
    capsule trunk = lb_trunk_capsule(figure, &spine);

    float user_arm = input->seen->user_arm_length, arm = (left->arm.length + right->arm.length) / 2;
    vec3 users = transform_point(head, vec3_add_scaled(figure->eye, EYES_TO_HEAD, user_arm));
    users = vec3_add_scaled(users, quat_rotate(chest.rotation, HEAD_TO_SHOULDERS), user_arm);
    float across = (arm + (right->shoulder.x - left->shoulder.x) / 2) / (HALF_SPAN * user_arm), along = arm / user_arm;

    static const limber_role moved[] = {LIMBER_ROLE_LEFT_HAND, LIMBER_ROLE_LEFT_ELBOW, LIMBER_ROLE_LEFT_SHOULDER};
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < COUNT_OF(moved) && !mapped->owns_hand[side]; i++) {
            vec3 *place = &mapped->joint[moved[i] + side].pose.position;
            vec3 reach = quat_unrotate(chest.rotation, vec3_sub(*place, users));
            vec3 on_chest = vec3_add(own, (vec3){across * reach.x, along * reach.y, along * reach.z});
            if (moved[i] != LIMBER_ROLE_LEFT_SHOULDER)
                on_chest = vec3_add(on_chest, capsule_push(&trunk, on_chest));
            *place = vec3_lerp(*place, transform_point(chest, on_chest), input->prefs->reach);
        }
    }
}
