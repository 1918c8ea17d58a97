// Turns a scene's pieces into Rapier's descriptions.
import { CoefficientCombineRule, ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import type { Piece } from '../scene.js';

function describeShape({ type, kind = 'static', extent, vertices }: Piece): ColliderDesc | undefined {
    if (type === 'mesh') {
        if (kind !== 'static' || !vertices?.length || vertices.length % 9 !== 0) return undefined;
        return ColliderDesc.trimesh(
            vertices,
            Uint32Array.from({ length: vertices.length / 3 }, (_, i) => i),
        );
    }
    if (!extent || !(extent.x > 0 && extent.y > 0 && extent.z > 0)) return undefined;
    if (type === 'box') return ColliderDesc.cuboid(extent.x / 2, extent.y / 2, extent.z / 2);
    const capsule = ColliderDesc.capsule(Math.max(extent.y - extent.x, 0) / 2, extent.x / 2);
    return capsule.setFriction(0).setFrictionCombineRule(CoefficientCombineRule.Min);
}

function describeBody({ type, kind = 'static' }: Piece): RigidBodyDesc {
    if (kind === 'static') return RigidBodyDesc.fixed();
    if (kind === 'kinematic') return RigidBodyDesc.kinematicVelocityBased().setCanSleep(false);
    const body = RigidBodyDesc.dynamic();
    return type === 'capsule' ? body.lockRotations().setGravityScale(0).setCcdEnabled(true).setCanSleep(false) : body;
}

/** Undefined for a piece that cannot be made. */
export function describe(piece: Piece): { body: RigidBodyDesc; collider: ColliderDesc } | undefined {
    const { kind, position, rotation, mass = 0 } = piece;
    const [body, collider] = [describeBody(piece), describeShape(piece)];
    if (!collider || (kind === 'dynamic' && !(mass > 0))) return undefined;
    if (kind === 'dynamic') collider.setMass(mass);
    if (position) body.setTranslation(position.x, position.y, position.z);
    if (rotation) body.setRotation(rotation);
    return { body, collider };
}
