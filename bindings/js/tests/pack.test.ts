// The package as a user gets it: packed, and installed in an empty folder.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { Avatar, Bone, version } from 'limber';
import { visit } from './chromium.js';
import { near, packageFolder } from './support.js';

const manifest = JSON.parse(readFileSync(join(packageFolder, 'package.json'), 'utf8')) as {
    version: string;
    devDependencies: Record<string, string>;
};

// The mannequin as a VRM 1.0, so that this needs no file from elsewhere.
function mannequinVrm(): Buffer {
    const avatar = Avatar.mannequin();
    const glb = Buffer.from(avatar.toGlb());
    const end = 20 + glb.readUInt32LE(12);
    const mapped = Bone.names.filter((bone) => avatar.rig.nodeOf(bone) >= 0);
    const humanBones = Object.fromEntries(mapped.map((bone) => [bone, { node: avatar.rig.nodeOf(bone) }]));
    const meta = { name: 'Mannequin', authors: ['Limber'], licenseUrl: 'https://vrm.dev/licenses/1.0/' };
    const extensions = { VRMC_vrm: { specVersion: '1.0', meta, humanoid: { humanBones } } };
    const json = JSON.stringify({
        ...JSON.parse(glb.toString('utf8', 20, end)),
        extensionsUsed: ['VRMC_vrm'],
        extensions,
    });
    const chunk = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
    const file = Buffer.concat([glb.subarray(0, 20), chunk, glb.subarray(end)]);
    file.writeUInt32LE(file.length, 8);
    file.writeUInt32LE(chunk.length, 12);
    return file;
}

test("the package has the library's version", () => {
    assert.equal(manifest.version, version());
});

const folder = mkdtempSync(join(tmpdir(), 'limber-'));
const run = (program: string, ...words: string[]) => execFileSync(program, words, { cwd: folder, encoding: 'utf8' });
after(() => {
    rmSync(folder, { recursive: true });
});

const packed = run('npm', 'pack', '--silent', packageFolder).trim();
const peers = ['three', '@pixiv/three-vrm'].map((name) => `${name}@${manifest.devDependencies[name]!}`);
writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', `./${packed}`, ...peers);
writeFileSync(join(folder, 'avatar.vrm'), mannequinVrm());

const firstScript = (page: string): string => /```js\n(.*?)```/s.exec(readFileSync(page, 'utf8'))![1]!;

test('its example drives a VRM in Node, in twenty lines', () => {
    const example = join(folder, 'node_modules/limber/examples/wave.js');
    const heights = run(process.execPath, example, 'avatar.vrm').trim().split('\n').map(Number);
    assert.equal(heights.length, 3);
    for (const i of [1, 2]) assert.ok(Math.abs(heights[i]! - heights[i - 1]! - 0.25) < 0.03, heights.join());
    assert.ok(readFileSync(example, 'utf8').split('\n').length <= 20);
});

test("the manual's quick start, which its README has too, puts the wearer in the avatar", async () => {
    const script = firstScript(join(packageFolder, '../../docs/javascript.md'));
    assert.equal(firstScript(join(folder, 'node_modules/limber/README.md')), script);
    writeFileSync(join(folder, 'main.js'), `${script}export { avatar, camera, model, renderer, scene };`);
    for (const file of ['tests/quick-start.html', 'tests/quick-start.js', 'node_modules/iwer/build/iwer.module.js'])
        copyFileSync(join(packageFolder, file), join(folder, basename(file)));

    await visit(folder, 'quick-start.html', async (page) => {
        await page.getByRole('button', { name: 'ENTER VR' }).dispatchEvent('click');
        const seen = await page.evaluate<Record<string, number>>("import('./quick-start.js').then((it) => it.look())");
        assert.ok(seen.scale! > 1.15, `the wearer is ${seen.scale!} times the avatar's size`);
        assert.ok(seen.walked! > 0.5, `the stick walked ${seen.walked!} m`);
        near(seen.eyeMiss!, 0, 0.005, "the eyes' distance from the headset");
        near(seen.wristFromGrip!, 0.08, 0.01, "the wrist's distance from the controller's grip");
        assert.deepEqual([seen.ownHead, seen.ownChest, seen.othersHead], [0, 1, 1]);
    });
});
