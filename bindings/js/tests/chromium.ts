import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';

const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

/** Serves a folder, opens one of its pages, and fails on any error in the console. */
export async function visit(folder: string, address: string, use: (page: Page) => Promise<void>): Promise<void> {
    const server = createServer((request, response) => {
        const path = join(folder, new URL(request.url!, 'http://localhost').pathname);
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
    const errors: string[] = [];
    try {
        const page = await browser.newPage({ viewport: { width: 320, height: 160 } });
        page.setDefaultTimeout(120_000);
        page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
        page.on('pageerror', (error) => errors.push(error.message));
        await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${address}`);
        await use(page);
    } finally {
        await browser.close();
        server.close();
        assert.deepEqual(errors, []);
    }
}
