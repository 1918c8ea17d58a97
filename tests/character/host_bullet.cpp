#include "character/hosts.h"

#include "limber/bullet.h"

#include <btBulletDynamicsCommon.h>

#include <deque>
#include <memory>

namespace {

struct Game {
    btStaticPlaneShape floor{{0, 1, 0}, 0};
    btBoxShape box{{2, 1, 1}};
    btCompoundShape steps;
    btConvexHullShape hull;
    btCylinderShape pillar{{0.5F, 3, 0.5F}};
    btSphereShape ball{2};
    btCapsuleShape capsule{0.5F, 1};
    std::deque<btRigidBody> bodies;

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    limber_bullet *adapter = nullptr;
};

std::unique_ptr<Game> game;

btTransform at(float x, float y, float z) {
    return btTransform(btMatrix3x3::getIdentity(), {x, y, z});
}

btRigidBody &add(btCollisionShape &shape, const btTransform &pose, float mass = 0) {
    btRigidBody &body = game->bodies.emplace_back(mass, nullptr, &shape, btVector3(mass, mass, mass));
    body.setWorldTransform(pose);
    game->world.addRigidBody(&body);
    return body;
}

void mend(uint32_t flag) {
    btRigidBody &body = game->bodies.back();
    if (flag == LIMBER_SOLID_TURNS)
        body.setAngularFactor(0);
    else if (flag == LIMBER_SOLID_FALLS)
        body.setGravity({0, 0, 0});
    else if (flag == LIMBER_SOLID_RUBS)
        body.setFriction(0);
    else
        body.setDamping(0, 0);
}

void close_game() {
    limber_bullet_destroy(game->adapter);
    game.reset();
}

} // namespace

host host_open_bullet() {
    game = std::make_unique<Game>();
    game->steps.addChildShape(at(0, -0.67F, 1), &game->box);
    game->steps.addChildShape(at(0, -0.34F, -1), &game->box);
    const float margin = game->hull.getMargin(); // Bullet grows a hull by it.
    for (const float x : {-2.0F, 2.0F})
        for (const float y : {0.0F, 1 - margin})
            for (const float z : {-12.0F, -7 - margin})
                game->hull.addPoint({x, y, z});

    add(game->floor, at(0, 0, 0));
    btRigidBody &trigger = add(game->box, at(0, 1, -1.5F));
    trigger.setCollisionFlags(trigger.getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    add(game->steps, at(0, 0, -5));
    add(game->hull, at(0, 0, 0));
    add(game->pillar, at(0.2F, 0, -10));
    add(game->ball, at(10, 0, 0));
    btRigidBody &body = add(game->capsule, at(0, 1, 0), 70);
    body.setDamping(0.05F, 0);

    limber_bullet_create(&game->world, &game->adapter, nullptr);
    return {limber_bullet_get_scene(game->adapter), reinterpret_cast<uintptr_t>(&body), mend, close_game};
}
