// The package as a user gets it: packed, and installed in an empty folder.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Avatar, Bone, version } from 'limber';
import { packageFolder } from './support.js';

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

test('packed and installed in an empty folder, it drives a VRM in twenty lines', () => {
    const folder = mkdtempSync(join(tmpdir(), 'limber-'));
    const run = (program: string, ...words: string[]) =>
        execFileSync(program, words, { cwd: folder, encoding: 'utf8' });
    try {
        const packed = run('npm', 'pack', '--silent', packageFolder).trim();
        const peers = ['three', '@pixiv/three-vrm'].map((name) => `${name}@${manifest.devDependencies[name]!}`);
        writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
        run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', `./${packed}`, ...peers);
        copyFileSync(join(packageFolder, 'examples/wave.js'), join(folder, 'wave.js'));
        writeFileSync(join(folder, 'avatar.vrm'), mannequinVrm());

        const heights = run(process.execPath, 'wave.js', 'avatar.vrm').trim().split('\n').map(Number);
        assert.equal(heights.length, 3);
        for (const i of [1, 2]) assert.ok(Math.abs(heights[i]! - heights[i - 1]! - 0.25) < 0.03, heights.join());
        assert.ok(readFileSync(join(folder, 'wave.js'), 'utf8').split('\n').length <= 20);
    } finally {
        rmSync(folder, { recursive: true });
    }
});
