// A site's build, before and after its parts are loaded. `npm run test:site` makes one, and runs every test on it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Bank, Body, init, loadPart, type Part, Rig, updateBodies } from 'limber';

const site = process.env.LIMBER_WASM;
await init(site ? pathToFileURL(site) : undefined);
const rig = Rig.mannequin();

test('a part is missing only from a site, until it is loaded', async () => {
    const bodies = Array.from({ length: 4 }, () => new Body(rig));
    const advance = () => {
        for (const { input } of bodies) {
            input.time += 0.01;
            input.device('head').pose.position.y = 1.6;
        }
        updateBodies(bodies);
        assert.equal(bodies[3]!.roleReport('head').drive, 'tracked');
    };
    for (let frame = 0; frame < 3; frame++) advance();
    if (site) {
        assert.throws(() => new Bank(rig), /await loadPart\('game'\) first/);
        await assert.rejects(loadPart('game', new Uint8Array(8)), WebAssembly.CompileError);
    }
    await Promise.all([loadPart('game'), loadPart('lanes'), loadPart('game')]);
    new Bank(rig).dispose();
    advance();
});

test('an unknown part is refused', async () => {
    await assert.rejects(loadPart('games' as Part), /use files, game, lanes/);
});
