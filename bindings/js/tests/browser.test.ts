// The package in Chromium with no bundler, fed by WebXR through the iwer emulator.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from './chromium.js';
import { near, packageFolder } from './support.js';

interface Step {
    miss: number;
    sharpestTurn: number;
    fromJoint: number;
    turnFromJoint: number;
    wristHeight: number;
    fingers: string;
    indexBend: number;
    stickY: number;
    loss: string;
}

test('a WebXR session drives a model', async () => {
    await visit(packageFolder, 'tests/webxr.html', async (page) => {
        const steps = await page.evaluate<Record<'open' | 'fist' | 'gone' | 'hand' | 'pinch' | 'back', Step>>(
            "import('./webxr.js').then((page) => page.steps)",
        );
        const { open, fist, gone, hand, pinch, back } = steps;
        near(open.miss, 0, 0.005, "the wrist's miss");
        near(fist.wristHeight - open.wristHeight, 0.2, 0.03, "the wrist's rise");
        assert.deepEqual(
            [open.fingers, fist.stickY, gone.fingers, gone.loss, hand.fingers],
            ['curl', 1, 'none', 'flagged', 'joints'],
        );
        assert.ok(fist.indexBend > open.indexBend + 0.5, JSON.stringify(steps));
        assert.ok(pinch.indexBend > hand.indexBend + 0.1, JSON.stringify(steps));
        near(hand.fromJoint, 0, 0.001, "the wrist's distance from its tracked joint");
        near(hand.turnFromJoint, 0, 0.005, "the hand's turn from its tracked joint");
        assert.deepEqual([back.fingers, back.loss], ['curl', 'none']);
        near(back.sharpestTurn, 0, 0.15, 'the most that the hand turns in a frame, on taking up a controller,');
    });
});
