// A Bullet world: its solids, and the scenes that are built in it.
#include "limber/bullet.h"

#include "queries.hpp"

#include <btBulletDynamicsCommon.h>

#include <memory>

namespace limber::bullet {
namespace {

struct OwnWorld {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

struct Piece {
    std::unique_ptr<btTriangleMesh> mesh;
    std::unique_ptr<btCollisionShape> shape;
    std::unique_ptr<btRigidBody> body;
    btVector3 velocity{0, 0, 0}, spin{0, 0, 0}; // Of a platform, which Bullet leaves to its host to move.
};

void make_shape(const limber_piece &piece, Piece &made) {
    if (piece.type == LIMBER_PIECE_BOX) {
        made.shape = std::make_unique<btBoxShape>(to_bullet(piece.extent) / 2);
    } else if (piece.type == LIMBER_PIECE_CAPSULE) {
        made.shape = std::make_unique<btCapsuleShape>(piece.extent.x / 2, btMax(piece.extent.y - piece.extent.x, 0.F));
    } else {
        made.mesh = std::make_unique<btTriangleMesh>();
        for (size_t i = 0; i < 3 * size_t{piece.triangle_count}; i += 3)
            made.mesh->addTriangle(to_bullet(piece.vertices[i]), to_bullet(piece.vertices[i + 1]),
                                   to_bullet(piece.vertices[i + 2]));
        made.shape = std::make_unique<btBvhTriangleMeshShape>(made.mesh.get(), true);
    }
}

bool is_capsule(const btCollisionShape &shape) {
    return shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE &&
           static_cast<const btCapsuleShape &>(shape).getUpAxis() == 1;
}

uint32_t flags_of(const btRigidBody &body) {
    const bool turns = !body.getAngularFactor().isZero() && !body.getInvInertiaDiagLocal().isZero();
    return (body.getGravity().isZero() ? 0 : LIMBER_SOLID_FALLS) | (turns ? LIMBER_SOLID_TURNS : 0) |
           (body.getFriction() > 0 ? LIMBER_SOLID_RUBS : 0) | (body.getLinearDamping() > 0 ? LIMBER_SOLID_DAMPED : 0);
}

class Engine {
  public:
    explicit Engine(btDiscreteDynamicsWorld *hosts)
        : own(hosts == nullptr ? new OwnWorld : nullptr), world(own ? &own->world : hosts) {
        if (own) {
            world->setGravity({0, -gravity, 0});
            world->setForceUpdateAllAabbs(false);
        }
    }

    ~Engine() {
        clear();
    }

    [[nodiscard]] btDiscreteDynamicsWorld *get_world() const {
        return world;
    }

    bool cast_ray(const limber_query &query, limber_hit &hit) {
        return bullet::cast_ray(*world, query, hit);
    }

    bool sweep(const limber_query &query, limber_hit &hit) {
        return bullet::sweep(*world, query, hit);
    }

    void overlap(const limber_query &query, Overlaps &overlaps) {
        bullet::overlap(*world, query, overlaps);
    }

    bool get_solid(limber_solid solid, limber_solid_info &state) const {
        const btCollisionObject *object = find(solid);
        if (object == nullptr)
            return false;
        const btQuaternion q = object->getWorldTransform().getRotation();
        state.kind = kind_of(*object);
        state.flags = is_capsule(*object->getCollisionShape()) ? 0 : LIMBER_SOLID_NOT_CAPSULE;
        state.pose = {to_limber(object->getWorldTransform().getOrigin()), {q.x(), q.y(), q.z(), q.w()}};
        if (const btRigidBody *body = btRigidBody::upcast(object)) {
            state.flags |= flags_of(*body);
            state.velocity = to_limber(body->getLinearVelocity());
            state.spin = to_limber(body->getAngularVelocity());
        }
        return true;
    }

    void drive_capsule(limber_solid solid, const limber_capsule &capsule) {
        btCollisionObject *object = find(solid);
        if (object == nullptr || !is_capsule(*object->getCollisionShape()))
            return;
        auto &shape = *static_cast<btCapsuleShape *>(object->getCollisionShape());
        shape.setImplicitShapeDimensions({capsule.radius, capsule.cylinder / 2, capsule.radius});
        shape.btConvexInternalShape::setMargin(capsule.radius); // A capsule's margin is its radius.
        if (capsule.is_placed != 0) {
            object->setWorldTransform(btTransform(btMatrix3x3::getIdentity(), to_bullet(capsule.centre)));
            object->setInterpolationWorldTransform(object->getWorldTransform());
        }
        if (btRigidBody *body = btRigidBody::upcast(object)) {
            if (capsule.is_placed != 0 && body->getMotionState() != nullptr)
                body->getMotionState()->setWorldTransform(body->getWorldTransform());
            body->setLinearVelocity(to_bullet(capsule.velocity));
            body->activate();
        }
        world->updateSingleAabb(object);
    }

    limber_solid add(const limber_piece &piece) {
        Piece made;
        make_shape(piece, made);
        const float mass = piece.kind == LIMBER_SOLID_KIND_DYNAMIC ? piece.mass : 0;
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, made.shape.get());
        const limber_quat &q = piece.pose.rotation;
        info.m_startWorldTransform = btTransform({q.x, q.y, q.z, q.w}, to_bullet(piece.pose.position));
        if (piece.type == LIMBER_PIECE_CAPSULE)
            info.m_friction = 0; // And with no inertia it cannot turn.
        else if (mass > 0)
            made.shape->calculateLocalInertia(mass, info.m_localInertia);
        made.body = std::make_unique<btRigidBody>(info);

        btRigidBody *body = made.body.get();
        if (piece.type == LIMBER_PIECE_CAPSULE)
            body->setFlags(body->getFlags() | BT_DISABLE_WORLD_GRAVITY);
        if (piece.kind == LIMBER_SOLID_KIND_KINEMATIC) {
            body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
            body->setActivationState(DISABLE_DEACTIVATION);
        }
        pieces.push_back(std::move(made));
        world->addRigidBody(body);
        return solid_of(body);
    }

    void set_velocity(limber_solid solid, limber_vec3 velocity, limber_vec3 spin) {
        btCollisionObject *object = find(solid);
        btRigidBody *body = object == nullptr ? nullptr : btRigidBody::upcast(object);
        if (body == nullptr || body->isStaticObject())
            return;
        body->setLinearVelocity(to_bullet(velocity));
        body->setAngularVelocity(to_bullet(spin));
        body->activate();
        for (Piece &piece : pieces) {
            if (piece.body.get() == body && body->isKinematicObject()) {
                piece.velocity = to_bullet(velocity);
                piece.spin = to_bullet(spin);
            }
        }
    }

    void step(float seconds) {
        for (const Piece &piece : pieces) {
            if (piece.velocity.isZero() && piece.spin.isZero())
                continue;
            btTransform moved;
            btTransformUtil::integrateTransform(piece.body->getWorldTransform(), piece.velocity, piece.spin, seconds,
                                                moved);
            piece.body->setWorldTransform(moved);
        }
        world->stepSimulation(seconds, 0);
        world->updateAabbs();
    }

    void clear() {
        for (; !pieces.empty(); pieces.pop_back())
            world->removeRigidBody(pieces.back().body.get());
    }

  private:
    // The host may have deleted a solid since it was last seen, so an address counts only if the world has it.
    [[nodiscard]] btCollisionObject *find(limber_solid solid) const {
        const btCollisionObjectArray &objects = world->getCollisionObjectArray();
        for (int i = objects.size() - 1; i >= 0; i--)
            if (solid_of(objects[i]) == solid)
                return objects[i];
        return nullptr;
    }

    std::unique_ptr<OwnWorld> own;
    btDiscreteDynamicsWorld *world;
    std::vector<Piece> pieces;
};

} // namespace
} // namespace limber::bullet

struct limber_bullet : limber::Adapter<limber::bullet::Engine> {
    using Adapter::Adapter;
};

limber_status limber_bullet_create(void *world, limber_bullet **bullet, limber_error *error) {
    *bullet = nullptr;
    try {
        *bullet = new limber_bullet(static_cast<btDiscreteDynamicsWorld *>(world));
    } catch (const std::bad_alloc &) {
        return limber::fail(error, LIMBER_ERROR_MEMORY, "out of memory");
    }
    return LIMBER_OK;
}

void limber_bullet_destroy(limber_bullet *bullet) {
    delete bullet;
}

const limber_scene *limber_bullet_get_scene(const limber_bullet *bullet) {
    return bullet->get_scene();
}

void *limber_bullet_get_world(const limber_bullet *bullet) {
    return bullet->get_engine().get_world();
}
