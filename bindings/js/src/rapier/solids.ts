import { type Collider, RigidBody } from '@dimforge/rapier3d-compat';
import { SolidKind } from '../generated/enums.js';
import type { Solid } from '../physics.js';

export function kindOf(body: RigidBody | null): number {
    if (!body || body.isFixed()) return SolidKind.static;
    return body.isKinematic() ? SolidKind.kinematic : SolidKind.dynamic;
}

/** Numbers Rapier's bodies, and its colliders that have none. Its own handles are not whole numbers. */
export class Solids {
    readonly #numbers = new WeakMap<RigidBody | Collider, Solid>();
    readonly #things = new Map<Solid, RigidBody | Collider>();
    #last = 0;
    #sweepAt = 64;

    numberOf(thing: RigidBody | Collider): Solid {
        const owner = thing instanceof RigidBody ? thing : (thing.parent() ?? thing);
        let solid = this.#numbers.get(owner);
        if (solid === undefined) {
            if (this.#things.size >= this.#sweepAt) this.#forgetRemoved();
            this.#numbers.set(owner, (solid = ++this.#last));
            this.#things.set(solid, owner);
        }
        return solid;
    }

    find(solid: Solid): RigidBody | Collider | undefined {
        const thing = this.#things.get(solid);
        return thing?.isValid() ? thing : undefined;
    }

    #forgetRemoved(): void {
        for (const [solid, thing] of this.#things) if (!thing.isValid()) this.#things.delete(solid);
        this.#sweepAt = 64 + 2 * this.#things.size;
    }
}
