import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkScene, conformanceChecks, type Hit, type Query } from 'limber';
import { RapierPhysics } from 'limber/rapier';
import './support.js';

const physics = await RapierPhysics.create();

for (const name of conformanceChecks())
    test(`Rapier: ${name}`, () => {
        checkScene(physics, name);
    });

test('the suite catches an adapter whose sweeps go too far', () => {
    class Careless extends RapierPhysics {
        override sweep(query: Query, hit: Hit): boolean {
            const isFound = super.sweep(query, hit);
            hit.distance += 0.05;
            return isFound;
        }
    }
    const careless = new Careless(physics.world);
    assert.throws(
        () => {
            for (const name of conformanceChecks()) checkScene(careless, name);
        },
        { name: 'LimberError' },
    );
});
