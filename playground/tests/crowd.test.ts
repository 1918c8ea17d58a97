import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import type { CrowdMode } from '../src/crowd/mode.js';
import { distance, needsSamples, Visit } from './harness.js';

// Those with few triangles, since they are drawn in software.
const AVATARS = ['vrm0_zombie.vrm', 'vrm0_cryptovoxels.vrm', 'kenney_mixamo_names.glb'];

const visit = await Visit.open<ReturnType<CrowdMode['inspect']>>('?clock=manual#crowd');
after(visit.close);

test("hundreds of bodies move, each in its own way, with the solver's time on screen", async () => {
    const [before, now] = [await visit.step(0.2), await visit.step(0.5)];
    assert.equal(now.heads.length, 200);
    assert.ok(now.worstMiss < 0.01, `a head missed by ${now.worstMiss}`);
    assert.ok(now.heads.filter((head, i) => distance(head, before.heads[i]!) > 0.02).length > 100);
    assert.ok(new Set(now.heads.map(({ y }) => y.toFixed(3))).size > 50);
    assert.ok(now.milliseconds > 0);
    assert.equal(await visit.page.locator('.figure').innerText(), `${now.milliseconds.toFixed(1)} ms`);
});

test('the crowd grows and shrinks', async () => {
    for (const size of [400, 50]) {
        await visit.press(String(size));
        assert.equal((await visit.step(0.05)).heads.length, size);
    }
    await visit.shoot('crowd-mannequin');
});

test('public avatars make a crowd', needsSamples, async () => {
    for (const avatar of AVATARS) {
        await visit.drop(`avatars/${avatar}`);
        const state = await visit.step(0.3);
        assert.deepEqual([state.avatar, state.heads.length], [avatar, 50]);
        assert.ok(state.worstMiss < 0.02, `a head missed by ${state.worstMiss}`);
        await visit.shoot(`crowd-${avatar}`);
    }
});
