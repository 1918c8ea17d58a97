import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Avatar, CharacterFlag, init, Writer } from 'limber';
import type { PlayMode } from '../src/play/mode.js';
import { AVATARS, distance, near, needsSamples, Visit } from './harness.js';

type State = ReturnType<PlayMode['inspect']>;

await init();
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
    const swimmer = me(await hold(['KeyW'], 2));
    assert.equal(swimmer.clips.base, 'Playground swim');
    assert.equal(me(await tap('KeyF', 0.2)).clips.upper, undefined);
    await visit.press('First person');
    assert.equal((await visit.step(1)).isUnderwater, false);
    const diver = await hold(['KeyC'], 1);
    assert.ok(has(diver, 'submerged') && diver.isUnderwater);
    assert.match(await page.locator('.card').innerText(), /Under water/);
    await visit.press('Side');
    assert.ok((await hold(['KeyC'], 0.3)).faded.length > 0);
    await visit.shoot('play-dive');
    await visit.press('Orbit');
    assert.ok(!has(await visit.step(5), 'submerged'));
});

test('what hides the player is faded, and against a wall the player stands still and stays in view', async () => {
    await goTo('Shaft');
    await hold(['KeyW'], 1);
    await visit.press('Quarter');
    assert.ok((await visit.step(0.4)).faded.some(({ x }) => Math.abs(x - 11.2) < 0.01));
    await visit.shoot('play-faded');
    await visit.press('Orbit');
    await goTo('Shaft');
    const pushing = await hold(['KeyW'], 2.5);
    assert.deepEqual([me(pushing).movement, pushing.faded], ['idle', []]);

    await mouse.move(10, 300);
    await mouse.down();
    await mouse.move(10 + Math.PI / 2 / 0.003, 300);
    await mouse.up();
    const backed = await hold(['KeyS'], 1);
    assert.ok(me(backed).visible && backed.camera.distance > 1.4, JSON.stringify(backed.camera));
    await visit.shoot('play-wall');
});

test('the sword does not hit through a wall', async () => {
    await visit.flip('Second player');
    await goTo('Shaft');
    await hold(['ArrowRight'], 0.5);
    await hold(['KeyW', 'ArrowUp'], 1);
    const walled = await hold(['KeyD', 'ArrowLeft'], 0.8);
    const [first, second] = walled.players;
    assert.ok(
        first!.centre.x < 10.7 && second!.centre.x > 11.7 && distance(first!.centre, second!.centre) < 1.8,
        JSON.stringify(walled.players.map(({ centre }) => centre)),
    );
    assert.equal((await tap('KeyF', 0.8)).players[1]!.wounds, 0);
    await visit.flip('Second player');

    await visit.flip('Second player'); // Its usual side is in the wall.
    const joined = (await visit.step(0.5)).players[1]!;
    assert.ok(joined.centre.x < 10.7 && joined.position.y > -0.01 && distance(joined.centre, first!.centre) < 1);
    await visit.flip('Second player');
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
    await tap('KeyE', 1); // The first enemy is wherever its fall left it.
    const state = await tap('KeyF', 1 / 60);
    const { tracer, muzzle, camera, enemies } = state;
    assert.equal(me(state).visible, false);
    near(distance(tracer!.from, muzzle), 0, 1e-3, "the tracer's distance from the muzzle");
    const eye = camera.pose.position;
    const rightOfEye = (muzzle.x - eye.x) * Math.cos(camera.yaw) - (muzzle.z - eye.z) * Math.sin(camera.yaw);
    assert.ok(rightOfEye > 0.1);
    near(Math.atan2(eye.x - tracer!.to.x, eye.z - tracer!.to.z), camera.yaw, 1e-3, 'the bearing of its end');
    assert.equal(enemies[me(state).lock - 1]!.wounds, 1);
    await visit.shoot('play-first-person');
    await tap('KeyR', 0.5);
    assert.equal((await tap('KeyF', 1 / 60)).tracer, undefined);
    await goTo('Start');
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
    const touch = (hasText: string) => page.locator('.touch button', { hasText });
    await goTo('Start');
    for (const event of ['pointerdown', 'pointerup']) await touch('Lock on').dispatchEvent(event);
    await touch('Sprint').dispatchEvent('pointerdown');
    const sprinter = me(await hold(['KeyD'], 0.3));
    assert.ok(sprinter.movement === 'fastRun' && sprinter.lock > 0);
    await touch('Sprint').dispatchEvent('pointerup');
    await tap('KeyE', 0.1);
    await pad.evaluate((element) => (element.style.display = ''));
    await page.locator('#canvas').focus();
});

test('the keys come back after the panel is used, and a cue shows while they cannot', async () => {
    await goTo('Start');
    const cue = page.locator('.cue');
    await page.getByText('What each state plays').click();
    await page.waitForFunction(() => document.activeElement?.id === 'canvas');
    await page.getByRole('button', { name: 'Reset' }).focus();
    assert.equal(me(await hold(['KeyA'], 0.2)).movement, 'run');
    assert.ok(await cue.isHidden());
    await page.getByLabel('Find a preference').focus();
    assert.equal(me(await hold(['KeyA'], 0.2)).movement, 'idle');
    assert.ok(await cue.isVisible());
    await tap('Escape', 0.1);
    assert.ok(await cue.isHidden());
});

test('a second player shares the keyboard, and each has a gamepad', async () => {
    await visit.flip('Second player');
    const start = await goTo('Start');
    const apart = await hold(['KeyA', 'ArrowRight'], 0.7);
    assert.equal(apart.camera.name, 'group');
    assert.ok(me(apart).position.x < -2 && apart.players[1]!.position.x > start.players[1]!.position.x + 2);
    for (const camera of ['Side', 'Quarter']) {
        await visit.press(camera);
        const { players } = await hold(['KeyA', 'ArrowRight'], 1.5);
        for (const { pixel } of players) assert.ok(Math.max(Math.abs(pixel.x), Math.abs(pixel.y)) < 1, camera);
    }
    await visit.press('Orbit');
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

test('a clip that is opened again under the same name replaces the old one', async () => {
    const avatar = Avatar.mannequin();
    const heads = [];
    await goTo('Start');
    for (const z of [0, 0.6]) {
        const pose = avatar.rig.restPose().setRotation('spine', { x: 0, y: 0, z, w: Math.sqrt(1 - z * z) });
        const content = Buffer.from(new Writer(avatar, 'vrma').add(0, pose).add(1, pose).finish());
        await visit.drop({ name: 'Idle.vrma', content });
        heads.push(me(await visit.step(0.5)).head.y);
    }
    assert.ok(heads[1]! < heads[0]! - 0.2, heads.join());
});

test('public avatars play, with their own clips where they have them', needsSamples, async () => {
    for (const avatar of AVATARS) {
        await visit.drop(`avatars/${avatar}`);
        await goTo('Start');
        const { clips, head, sword, hand } = me(await hold(['KeyW', 'KeyD'], 0.6));
        assert.match(clips.base!, avatar.startsWith('kaykit') ? /^Running/ : /^Playground run$/);
        assert.ok(head.y > 0.7 && head.y < 1.7 && distance(sword, hand) < 0.1, JSON.stringify({ head, sword, hand }));
        await visit.shoot(`play-${avatar}`);
        await goTo('Water');
        await hold(['KeyW'], 1.5);
        const swimmer = me(await visit.step(1.5));
        assert.ok(swimmer.movement === 'swim' && swimmer.head.y > -0.2, `${avatar}'s head is at ${swimmer.head.y}`);
    }
});
