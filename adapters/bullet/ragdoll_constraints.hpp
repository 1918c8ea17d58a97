// The constraints that a ragdoll needs and Bullet lacks. Each slows a body to arrive at a bound within the step.
#ifndef LIMBER_ADAPTERS_BULLET_RAGDOLL_CONSTRAINTS_HPP
#define LIMBER_ADAPTERS_BULLET_RAGDOLL_CONSTRAINTS_HPP

#include "limber/ragdoll.h"

#include <BulletDynamics/ConstraintSolver/btPoint2PointConstraint.h>
#include <BulletDynamics/Dynamics/btDynamicsWorld.h>

namespace limber::bullet_ragdoll {

inline btVector3 vector_of(limber_vec3 v) {
    return {v.x, v.y, v.z};
}

inline btQuaternion rotation_of(limber_quat q) {
    return {q.x, q.y, q.z, q.w};
}

// Bullet's own cone and hinge act only once a limit is passed, so a fall folds an elbow far backward for a few frames.
class Joint final : public btPoint2PointConstraint {
  public:
    Joint(const limber_ragdoll_joint &joint, btRigidBody &parent, btRigidBody &child)
        : btPoint2PointConstraint(parent, child, vector_of(joint.in_parent.position),
                                  vector_of(joint.in_child.position)),
          joint(joint) {
        setParam(BT_CONSTRAINT_ERP, mending);
    }

    void getInfo1(btConstraintInfo1 *info) override {
        info->m_numConstraintRows = joint.swing_y > 0 ? 6 : 7;
        info->nub = 0;
    }

    void getInfo2(btConstraintInfo2 *rows) override {
        btPoint2PointConstraint::getInfo2(rows);
        const btQuaternion parent = m_rbA.getOrientation() * rotation_of(joint.in_parent.rotation);
        const btQuaternion child = m_rbB.getOrientation() * rotation_of(joint.in_child.rotation);
        btQuaternion turn = parent.inverse() * child;
        turn = turn.w() < 0 ? -turn : turn;
        const btScalar twist = 2 * btAtan2(turn.x(), turn.w());
        const btQuaternion swing = turn * btQuaternion({1, 0, 0}, -twist);

        // Twist is about the axis halfway between the two frames', and is the more sensitive the farther they swing.
        const btVector3 axes = quatRotate(parent, {1, 0, 0}) + quatRotate(child, {1, 0, 0});
        const btVector3 twisting = axes * (2 / btMax(axes.length2(), btScalar(0.5)));
        limit(*rows, 3, twisting, twist - joint.twist);
        limit(*rows, 4, -twisting, -twist - joint.twist);
        if (joint.swing_y > 0) {
            limit_cone(*rows, parent, swing);
        } else {
            set_row(*rows, 5, quatRotate(parent, {0, 1, 0}), 2 * swing.y() * mending, -SIMD_INFINITY);
            set_row(*rows, 6, quatRotate(parent, {0, 0, 1}), 2 * swing.z() * mending, -SIMD_INFINITY);
        }
    }

  private:
    static constexpr btScalar mending = btScalar(0.4); // The share of an error that one step takes away.

    // Makes the child turn back about `axis` by `angle` in this step, or by more if the impulse may not be negative.
    static void set_row(btConstraintInfo2 &rows, int row, const btVector3 &axis, btScalar angle,
                        btScalar least_impulse) {
        const int at = row * rows.rowskip;
        for (int i = 0; i < 3; i++) {
            rows.m_J1angularAxis[at + i] = axis[i];
            rows.m_J2angularAxis[at + i] = -axis[i];
        }
        rows.m_constraintError[at] = angle * rows.fps;
        rows.m_lowerLimit[at] = least_impulse;
        rows.m_upperLimit[at] = SIMD_INFINITY;
    }

    // `excess` is negative within the limit.
    static void limit(btConstraintInfo2 &rows, int row, const btVector3 &axis, btScalar excess) {
        set_row(rows, row, axis, excess > 0 ? excess * mending : excess, 0);
    }

    void limit_cone(btConstraintInfo2 &rows, const btQuaternion &parent, const btQuaternion &swing) const {
        btVector3 axis(0, swing.y(), swing.z());
        const btScalar angle = 2 * btAtan2(axis.length(), swing.w());
        axis = angle > btScalar(1e-4) ? axis.normalized() : btVector3(0, 1, 0);
        const btVector3 radii(1, joint.swing_y, joint.swing_z);
        const btScalar rim = 1 / (axis / radii).length();
        const btVector3 outward = (axis / (radii * radii)).normalized();
        limit(rows, 5, quatRotate(parent * swing, outward), (angle - rim) * outward.dot(axis));
    }

    limber_ragdoll_joint joint;
};

struct StaticRay final : btCollisionWorld::ClosestRayResultCallback {
    using ClosestRayResultCallback::ClosestRayResultCallback;

    bool needsCollision(btBroadphaseProxy *proxy) const override {
        const auto &object = *static_cast<const btCollisionObject *>(proxy->m_clientObject);
        return object.isStaticObject() && !object.isKinematicObject() && object.hasContactResponse() &&
               ClosestRayResultCallback::needsCollision(proxy);
    }
};

// Keeps a capsule's ends from crossing static geometry. Bullet's own continuous collision would stop a fast part at
// the other parts that fly with it, and so tear it apart. It stops them half sunk, so contacts still do the rubbing.
class Backstop final : public btTypedConstraint {
  public:
    Backstop(const btDynamicsWorld &world, btRigidBody &body, const limber_ragdoll_part &part)
        : btTypedConstraint(CONTACT_CONSTRAINT_TYPE, body), world(world), radius(part.radius), half(part.cylinder / 2) {
    }

    void getInfo1(btConstraintInfo1 *info) override {
        info->m_numConstraintRows = 4;
        info->nub = 0;
    }

    // Each end looks the way that it is going, and down, which is where a landing will whip it.
    void getInfo2(btConstraintInfo2 *rows) override {
        for (int row = 0; row < 4; row++) {
            const btVector3 end = m_rbA.getWorldTransform().getBasis().getColumn(1) * (row < 2 ? half : -half);
            btVector3 motion = m_rbA.getVelocityInLocalPoint(end) / rows->fps;
            const btScalar reach = 2 * motion.length() + radius;
            motion = row % 2 == 0 ? motion : m_rbA.getGravity();
            const btVector3 from = m_rbA.getCenterOfMassPosition() + end;
            StaticRay ray(from, from + motion.safeNormalize() * reach);
            world.rayTest(from, ray.m_rayToWorld, ray);

            const int at = row * rows->rowskip;
            const btVector3 normal = ray.hasHit() ? ray.m_hitNormalWorld : motion, lever = end.cross(normal);
            for (int i = 0; i < 3; i++) {
                rows->m_J1linearAxis[at + i] = normal[i];
                rows->m_J1angularAxis[at + i] = lever[i];
            }
            const btScalar room = ray.hasHit() ? (from - ray.m_hitPointWorld).dot(normal) - radius / 2 : 0;
            rows->m_constraintError[at] = -btMax(room, btScalar(0)) * rows->fps;
            rows->m_lowerLimit[at] = 0;
            rows->m_upperLimit[at] = ray.hasHit() ? SIMD_INFINITY : 0;
        }
    }

    void setParam(int /*name*/, btScalar /*value*/, int /*axis*/) override {
    }

    [[nodiscard]] btScalar getParam(int /*name*/, int /*axis*/) const override {
        return 0;
    }

  private:
    const btDynamicsWorld &world;
    btScalar radius, half;
};

} // namespace limber::bullet_ragdoll

#endif
