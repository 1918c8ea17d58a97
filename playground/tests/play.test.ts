import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { CharacterFlag } from 'limber';
import type { PlayMode } from '../src/play/mode.js';
import { AVATARS, distance, near, needsSamples, Visit } from './harness.js';

type State = ReturnType<PlayMode['inspect']>;

const visit = await Visit.open<State>('?clock=manual#play');
const { page } = visit;
const { keyboard, mouse } = page;
after(visit.close);

const me = (state: State) => state.players[0]!;
const has = (state: State, flag: keyof typeof CharacterFlag) => (me(state).flags & CharacterFlag[flag]) !== 0;

async function goTo(station: string): Promise<State> {
    await visit.press(station);
    return visit.step(0.4);
}

async function holding<Result>(keys: string[], act: () => Promise<Result>): Promise<Result> {
    for (const key of keys) await keyboard.down(key);
    try {
        return await act();
    } finally {
        for (const key of keys) await keyboard.up(key);
    }
}

const hold = (keys: string[], seconds: number) => holding(keys, () => visit.step(seconds));

function tap(key: string, seconds: number): Promise<State> {
    return keyboard.press(key).then(() => visit.step(seconds));
}

test('enemies in their own tints watch the player', async () => {
    const state = await visit.step(1);
    assert.equal(new Set([...state.players, ...state.enemies].map(({ colour }) => colour)).size, 4);
    for (const { watching } of state.enemies) near(watching, 1, 0.01, "an enemy's look");
    await visit.shoot('play-mannequin');
    const { enemies } = await goTo('Ledge').then(() => visit.step(2));
    for (const [i, { watching, yaw }] of enemies.entries())
        assert.ok(watching > 0.9 && Math.cos(yaw - state.enemies[i]!.yaw) < 0.6);
});

test('stairs and a slope lead up to the terrace', async () => {
    for (const station of ['Stairs', 'Slopes']) {
        await goTo(station);
        const top = me(await hold(['KeyW'], 2.3));
        near(top.position.y, 1.8, 0.02, `the height after the ${station}`);
        assert.equal(top.clips.base, 'Playground run');
    }
});

test('the ledge is mantled, and the ladder climbed', async () => {
    await goTo('Ledge');
    await holding(['KeyW'], async () => {
        near(me(await visit.step(1)).position.y, 0, 0.02, 'the height before the jump');
        await keyboard.press('Space');
        await visit.until('a mantle', 1.5, (state) => has(state, 'mantling'));
        await visit.until('the top', 2, (state) => has(state, 'footing') && me(state).position.y > 1.78);
        await visit.press('Ladder');
        await visit.until('a climb', 1.5, (state) => me(state).clips.base === 'Playground climb');
        await visit.until('the top', 5, (state) => has(state, 'footing') && me(state).position.y > 4.48);
    });
});

test('the lift carries its rider to the tower', async () => {
    await goTo('Lift');
    await holding(['KeyW'], () => visit.until('the lift to come down', 11, (state) => me(state).position.z < -3.6));
    await visit.until('the top', 6, (state) => me(state).position.y > 4.45 && has(state, 'footing'));
});

test('wall jumps climb the shaft', async () => {
    const isOut = (state: State) => me(state).position.y > 5.45;
    await goTo('Shaft');
    await hold(['KeyW'], 0.9);
    let state = await visit.step(0.3);
    for (let jump = 0; jump < 7 && !isOut(state); jump++) {
        await keyboard.press('Space');
        state = await holding([jump % 2 ? 'KeyA' : 'KeyD'], async () => {
            await visit.step(0.2);
            return visit.until('a wall', 1.5, (now) => has(now, 'onWall') || isOut(now));
        });
    }
    near(me(await visit.step(1.5)).position.y, 5.5, 0.02, 'the height');
});

test('the duct takes a crouch, and the pool a swim', async () => {
    await goTo('Duct');
    assert.ok(me(await hold(['KeyW'], 1.5)).position.z > -3);
    await hold(['KeyW', 'KeyC'], 1.5);
    const inside = await visit.step(0.4);
    assert.ok(
        has(inside, 'cramped') && me(inside).position.z < -3.5 && me(inside).head.y < 1.2,
        JSON.stringify(me(inside)),
    );
    await goTo('Water');
    assert.equal(me(await hold(['KeyW'], 2)).clips.base, 'Playground swim');
    assert.ok(has(await hold(['KeyC'], 1), 'submerged'));
});

test('it dashes, locks on, attacks as it runs, and fells an enemy who gets up again', async () => {
    await goTo('Start');
    const dashing = me(await tap('KeyQ', 0.15));
    assert.ok(dashing.movement === 'dash' && dashing.velocity.z < -10);
    assert.equal(me(await tap('KeyE', 0.3)).lock, 1);
    const swinging = me(await holding(['KeyW'], () => visit.step(0.45).then(() => tap('KeyF', 0.2))));
    assert.deepEqual(swinging.clips, { base: 'Playground run', upper: 'Playground attack' });
    near(distance(swinging.sword, swinging.hand), 0.09, 0.01, "the sword's distance from the wrist");
    await visit.shoot('play-attack');
    assert.equal((await hold(['KeyW'], 1)).enemies[0]!.wounds, 1);
    const felled = (await tap('KeyF', 2)).enemies[0]!;
    assert.ok(felled.ragdoll === 'limp' && felled.head.y < 0.4, JSON.stringify(felled));
    await visit.shoot('play-ragdoll');
    const risen = (await visit.step(2.5)).enemies[0]!;
    assert.ok(risen.ragdoll === 'animated' && risen.head.y > 1.4, JSON.stringify(risen));
});

test('a first-person shot leaves the muzzle and lands under the crosshair', async () => {
    await visit.press('First person');
    await goTo('Start');
    const state = await tap('KeyF', 1 / 60);
    const { tracer, muzzle, camera, enemies } = state;
    assert.equal(me(state).visible, false);
    near(distance(tracer!.from, muzzle), 0, 1e-3, "the tracer's distance from the muzzle");
    assert.ok(muzzle.x > camera.pose.position.x + 0.1);
    near(tracer!.to.x, camera.pose.position.x, 1e-3, 'its end');
    assert.equal(enemies[0]!.wounds, 1);
    await visit.shoot('play-first-person');
});

test('the quarter camera turns the stick, and the side camera keeps it to a lane', async () => {
    const start = me(await tap('KeyV', 0.3)).position;
    const quarter = await hold(['KeyW'], 0.5);
    assert.equal(quarter.camera.name, 'quarter');
    near(me(quarter).position.x - start.x, me(quarter).position.z - start.z, 0.02, 'the diagonal');
    await visit.shoot('play-quarter');
    const lane = me(await tap('KeyV', 0.3)).position;
    const side = await hold(['KeyW', 'KeyD'], 0.5);
    assert.ok(side.camera.name === 'side' && me(side).position.x > lane.x + 0.8);
    near(me(side).position.z, lane.z, 1e-3, 'the lane');
    assert.equal((await tap('KeyV', 0.1)).camera.name, 'orbit');
});

test('the mouse looks only while a button is held or the pointer is locked', async () => {
    const yawAfter = async (x: number) => {
        await mouse.move(x, 300);
        return (await visit.step(0.1)).camera.yaw;
    };
    const still = await yawAfter(200);
    assert.equal(await yawAfter(300), still);
    await mouse.down();
    const dragged = await yawAfter(400);
    await mouse.up();
    near(dragged - still, -0.3, 0.01, 'the look');
    assert.equal(await yawAfter(200), dragged);

    await page.getByRole('button', { name: 'Capture the mouse' }).click();
    await page.waitForFunction(() => document.pointerLockElement !== null);
    const locked = (await visit.step(0.1)).camera.yaw;
    await page.locator('#canvas').dispatchEvent('pointermove', { movementX: -100 });
    near((await visit.step(0.1)).camera.yaw - locked, 0.3, 0.01, 'the locked look');
    await page.evaluate(() => {
        document.exitPointerLock();
    });
});

test('the stick and buttons of a touch screen work', async () => {
    await goTo('Start');
    const [pad, jump] = [page.locator('.touch'), page.locator('.touch button', { hasText: 'Jump' })];
    await pad.evaluate((element) => (element.style.display = 'flex'));
    const { x, y, width } = (await page.locator('.stick').boundingBox())!;
    await mouse.move(x + width - 4, y + width / 2);
    await mouse.down();
    for (const event of ['pointerdown', 'pointerup']) await jump.dispatchEvent(event);
    const { velocity, movement } = me(await visit.step(0.3));
    assert.ok(movement === 'airborne' && velocity.x > 1, JSON.stringify(velocity));
    await visit.shoot('play-touch');
    await mouse.up();
    near(me(await visit.step(1.5)).velocity.x, 0, 0.01, 'the speed once the stick is let go');
    await pad.evaluate((element) => (element.style.display = ''));
    await page.locator('#canvas').focus();
});

test('a second player shares the keyboard, and each has a gamepad', async () => {
    await visit.flip('Second player');
    const start = await goTo('Start');
    const apart = await hold(['KeyA', 'ArrowRight'], 0.7);
    assert.equal(apart.camera.name, 'group');
    assert.ok(me(apart).position.x < -2 && apart.players[1]!.position.x > start.players[1]!.position.x + 2);
    assert.equal((await tap('KeyP', 1)).players[1]!.ragdoll, 'limp');
    await visit.shoot('play-two');

    await goTo('Start');
    await page.evaluate(() => {
        const pad = (axes: number[], isJumping: boolean) =>
            ({ axes, buttons: [{ pressed: isJumping }] }) as unknown as Gamepad;
        navigator.getGamepads = () => [pad([0, -0.5, 0, 0], false), null, pad([0.1, 0, 0, 0], true)];
    });
    const [walker, jumper] = (await visit.step(0.4)).players;
    assert.deepEqual([walker!.movement, jumper!.movement, jumper!.velocity.x], ['walk', 'airborne', 0]);
    await page.evaluate(() => (navigator.getGamepads = () => []));
    await visit.flip('Second player');
});

test('public avatars play, with their own clips where they have them', needsSamples, async () => {
    for (const avatar of AVATARS) {
        await visit.drop(`avatars/${avatar}`);
        await goTo('Start');
        const { clips, head, sword, hand } = me(await hold(['KeyW', 'KeyD'], 0.6));
        assert.match(clips.base!, avatar.startsWith('kaykit') ? /^Running/ : /^Playground run$/);
        assert.ok(head.y > 0.7 && head.y < 1.7 && distance(sword, hand) < 0.1, JSON.stringify({ head, sword, hand }));
        await visit.shoot(`play-${avatar}`);
    }
});
