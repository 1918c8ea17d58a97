// Serves the built page to Chromium, steps its clock, and fails a test on any error or warning in its console.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import type { Vector3Like } from 'three';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const SITE = join(ROOT, 'build/web');
const PICTURES = join(ROOT, 'build/screenshots');
const DATA = join(ROOT, '../shared/data');
export const sample = (path: string): string => join(DATA, path);
export const needsSamples = { skip: !existsSync(DATA) && process.env.CI !== 'true' && `needs ${DATA}` };
export const AVATARS = ['vrm0_godette.vrm', 'kaykit_knight.glb', 'ue_male.glb'];

const FLAGS = [
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
];
// Of the software driver, and of three-vrm on a feature of old avatars.
const HARMLESS = /GPU stall due to ReadPixels|KHR_parallel_shader_compile|Curves of LookAtDegreeMap/;

function findChromium(): string {
    const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
    return (
        process.env.CHROMIUM ??
        onPath.find((path) => existsSync(path)) ??
        assert.fail('install chromium, or set CHROMIUM')
    );
}

export const distance = (a: Vector3Like, b: Vector3Like): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export function near(value: number, wanted: number, within: number, what: string): void {
    assert.ok(Math.abs(value - wanted) <= within, `${what} is ${value}, not within ${within} of ${wanted}`);
}

type File = string | { name: string; content: string | Buffer };

/** One open page. `State` is what its mode's `inspect` gives. */
export class Visit<State> {
    #problems: string[] = [];
    #expected = HARMLESS;

    static async open<State>(
        address: string,
        options: BrowserContextOptions = {},
        script?: string,
    ): Promise<Visit<State>> {
        const server = await context({});
        const origin = `http://127.0.0.1:${(await server.serve({ servedir: SITE, host: '127.0.0.1', port: 0 })).port}/`;
        const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
        const page = await browser.newPage({ viewport: { width: 900, height: 500 }, ...options });
        const visit = new Visit<State>(page, origin, async () => {
            await browser.close();
            await server.dispose();
        });
        try {
            if (script) await page.addInitScript(script);
            const crash = new Promise((_, reject) => page.once('pageerror', reject));
            const start = page.goto(origin + address).then(() => page.locator('#veil').waitFor({ state: 'hidden' }));
            await Promise.race([start, crash]);
        } catch (thrown) {
            await visit.close();
            throw new Error(`the page did not start: ${visit.#problems.join('\n')}`, { cause: thrown });
        }
        return visit;
    }

    private constructor(
        readonly page: Page,
        origin: string,
        readonly close: () => Promise<void>,
    ) {
        page.setDefaultTimeout(120_000);
        page.on('pageerror', (error) => this.#problems.push(error.stack ?? error.message));
        page.on('console', (message) => {
            if (['error', 'warning'].includes(message.type()) && !this.#expected.test(message.text()))
                this.#problems.push(message.text());
        });
        page.on('request', (request) => {
            if (!request.url().startsWith(origin) && !/^(blob|data):/.test(request.url()))
                this.#problems.push(`it fetched ${request.url()}`);
        });
    }

    /** From now on, this in the console is no failure. */
    expect(message: RegExp): void {
        this.#expected = new RegExp(`${this.#expected.source}|${message.source}`);
    }

    assertQuiet(): void {
        assert.deepEqual(this.#problems.splice(0), []);
    }

    async step(seconds = 0, draws = false): Promise<State> {
        const state = await this.page.evaluate(([by, draw]) => window.playground!.step(by, draw), [
            seconds,
            draws,
        ] as const);
        this.assertQuiet();
        return state as State;
    }

    /** Steps until `isDone`, and fails if that takes longer than `seconds`. */
    async until(what: string, seconds: number, isDone: (state: State) => boolean): Promise<State> {
        for (let time = 0; ; time += 0.1) {
            const state = await this.step(0.1);
            if (isDone(state)) return state;
            assert.ok(time < seconds, `after ${seconds} s, still waiting for ${what}: ${JSON.stringify(state)}`);
        }
    }

    /** Drops files on the page, and returns the message that came of the last. */
    async drop(...files: File[]): Promise<string> {
        const named = files.map((file) =>
            typeof file === 'string' ? { name: file.split('/').pop()!, content: readFileSync(sample(file)) } : file,
        );
        const packed = named.map(({ name, content }) => ({ name, base64: Buffer.from(content).toString('base64') }));
        const message = await this.page.evaluate(async (list) => {
            const dataTransfer = new DataTransfer();
            for (const { name, base64 } of list)
                dataTransfer.items.add(
                    new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name),
                );
            document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
            await window.playground!.step(0);
            return document.querySelector('.notice:last-child')?.textContent ?? '';
        }, packed);
        this.assertQuiet();
        return message;
    }

    /** Flips a switch. */
    async flip(name: string): Promise<void> {
        await this.page.getByRole('switch', { name, exact: true }).dispatchEvent('click');
    }

    /** Presses a button without the pointer, which in Playwright waits for frames. */
    async press(name: string): Promise<void> {
        await this.page.getByRole('button', { name, exact: true }).dispatchEvent('click');
    }

    async download(button: string): Promise<Buffer> {
        const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
        return readFileSync(await download.path());
    }

    /** Draws the scene, and saves the page in build/screenshots. */
    async shoot(name: string, keepsNotices = false): Promise<void> {
        if (!keepsNotices)
            await this.page.locator('#notices').evaluate((notices) => {
                notices.replaceChildren();
            });
        await this.step(0, true);
        this.save(name, await this.page.screenshot());
    }

    save(name: string, picture: Buffer): void {
        mkdirSync(PICTURES, { recursive: true });
        writeFileSync(join(PICTURES, `${name}.png`), picture);
        this.assertQuiet();
    }
}
