// The package in Chromium with no bundler, fed by WebXR through the iwer emulator.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { near, packageFolder } from './support.js';

const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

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
    const server = createServer((request, response) => {
        const path = join(packageFolder, new URL(request.url!, 'http://localhost').pathname);
        readFile(path).then(
            (bytes) => response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(bytes),
            () => response.writeHead(404).end(),
        );
    });
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const browser = await chromium.launch({
        executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
        args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
    });
    try {
        const page = await browser.newPage();
        const errors: string[] = [];
        page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
        page.on('pageerror', (error) => errors.push(error.message));
        await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/tests/webxr.html`, { timeout: 0 });
        const steps = await page.evaluate<Record<'open' | 'fist' | 'gone' | 'hand' | 'pinch' | 'back', Step>>(
            "import('./webxr.js').then((page) => page.steps)",
        );
        assert.deepEqual(errors, []);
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
    } finally {
        await browser.close();
        server.close();
    }
});
