// Files that are compressed, damaged, or short of something that the page must ask for.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { type Document, Logger, NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression, KHRTextureBasisu } from '@gltf-transform/extensions';
import { createEncoderModule } from 'draco3dgltf';
import { Avatar, init } from 'limber';
import type { BodyMode } from '../src/body/mode.js';
import { near, Visit } from './harness.js';

await init();
const visit = await Visit.open<ReturnType<BodyMode['inspect']>>('?clock=manual', {
    viewport: { width: 780, height: 400 },
});
const { page } = visit;
after(visit.close);

const io = new NodeIO()
    .setLogger(new Logger(Logger.Verbosity.ERROR))
    .registerExtensions([KHRDracoMeshCompression, KHRTextureBasisu])
    .registerDependencies({ 'draco3d.encoder': await createEncoderModule() });

async function mannequin(change: (file: Document) => void): Promise<Buffer> {
    const file = await io.readBinary(Avatar.mannequin().toGlb());
    change(file);
    return Buffer.from(await io.writeBinary(file));
}

function paint(file: Document, image: Uint8Array, type: string): void {
    const texture = file.createTexture('skin').setImage(image).setMimeType(type);
    for (const material of file.getRoot().listMaterials())
        material.setBaseColorTexture(texture).setBaseColorFactor([1, 1, 1, 1]);
    for (const primitive of file.getRoot().listMeshes()[0]!.listPrimitives()) {
        const places = new Float32Array(2 * primitive.getAttribute('POSITION')!.getCount()).fill(0.5);
        primitive.setAttribute('TEXCOORD_0', file.createAccessor().setType('VEC2').setArray(places));
    }
}

// One magenta block of 4 by 4 pixels, in Basis Universal's UASTC.
function magentaKtx2(): Buffer {
    const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
    const header = words(0, 1, 4, 4, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 0, 0);
    const level = words(160, 0, 16, 0, 16, 0);
    const format = words(44, 0, 2 | (40 << 16), 166 | (1 << 8) | (2 << 16), 0x303, 16, 0, 127 << 16, 0, 0, 0xffffffff);
    const block = Buffer.alloc(16);
    block.writeBigUInt64LE(0x17n | (0xffff00ffn << 5n)); // The mode for one colour, and then its RGBA.
    return Buffer.concat([
        Buffer.from('ab4b5458203230bb0d0a1a0a', 'hex'),
        header,
        level,
        format,
        Buffer.alloc(12),
        block,
    ]);
}

// Rewrites a GLB's JSON, however badly.
function withJson(glb: Uint8Array, change: (json: Record<string, Record<string, unknown>[]>) => void): Buffer {
    const file = Buffer.from(glb);
    const end = 20 + file.readUInt32LE(12);
    const json = JSON.parse(file.toString('utf8', 20, end)) as Record<string, Record<string, unknown>[]>;
    change(json);
    const text = JSON.stringify(json);
    const chunk = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
    const result = Buffer.concat([file.subarray(0, 20), chunk, file.subarray(end)]);
    result.writeUInt32LE(result.length, 8);
    result.writeUInt32LE(chunk.length, 12);
    return result;
}

const countMagenta = () =>
    page.evaluate(async () => {
        await window.playground!.step(0, true);
        const { canvas } = window.playground!.stage;
        const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d')!;
        pen.drawImage(canvas, 0, 0);
        const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((red, i) => i % 4 === 0 && red > data[i + 1]! + 80 && data[i + 2]! > data[i + 1]! + 80)
            .length;
    });

test('a Draco mesh with a KTX2 texture is drawn', async () => {
    const content = await mannequin((file) => {
        paint(file, magentaKtx2(), 'image/ktx2');
        file.createExtension(KHRTextureBasisu).setRequired(true);
        file.createExtension(KHRDracoMeshCompression).setRequired(true);
    });
    assert.match(await visit.drop({ name: 'small.glb', content }), /now the avatar\.×$/);
    await visit.step(0.1);
    assert.ok((await countMagenta()) > 1000);
});

test('a damaged avatar is refused with its fault, and the old one stays', async () => {
    const glb = Avatar.mannequin().toGlb();
    const fill = (attribute: string, value: number) =>
        mannequin((file) => {
            for (const primitive of file.getRoot().listMeshes()[0]!.listPrimitives())
                (primitive.getAttribute(attribute)!.getArray() as Float32Array).fill(value);
        });
    const cases: [Buffer, RegExp][] = [
        [withJson(glb, (json) => (json.accessors!.length = 1)), /accessors\[\d+\], which it does not have/],
        [withJson(glb, (json) => (json.meshes = [])), /meshes\[0\], which it does not have/],
        [withJson(glb, (json) => delete json.meshes![0]!.primitives), /meshes\[0\] lacks a field/],
        [withJson(glb, (json) => (json.materials = [])), /materials\[0\], which it does not have/],
        [withJson(glb, (json) => (json.accessors![0]!.count = 1e6)), /past the end/],
        [withJson(glb, (json) => delete json.scenes && delete json.scene), /no scene/],
        [await fill('POSITION', 0), /triangles have no area/],
        [await fill('POSITION', NaN), /not finite/],
        [await fill('JOINTS_0', 200), /joints that its skin does not have/],
    ];
    const { avatar } = await visit.step();
    for (const [content, fault] of cases) assert.match(await visit.drop({ name: 'bad.glb', content }), fault);
    assert.equal((await visit.step()).avatar, avatar);
});

test('a texture that is missing or cannot be decoded is named, and is never fetched', async () => {
    const painted = await mannequin((file) => {
        paint(file, Buffer.from('no picture'), 'image/png');
    });
    const content = withJson(painted, (json) => (json.images = [{ uri: 'face.png' }]));
    assert.match(await visit.drop({ name: 'bare.glb', content }), /now the avatar.*texture is missing.*face\.png/);
    visit.expect(/Couldn't load texture/);
    assert.match(await visit.drop({ name: 'smudged.glb', content: painted }), /"skin", cannot be decoded/);
    assert.match(await page.locator('#avatar').innerText(), /"skin"/);
});

test('an error outlasts later news', async () => {
    await visit.drop(
        { name: 'first.csv', content: '' },
        ...[1, 2, 3, 4].map((i) => ({ name: `${i}.json`, content: '{"body.yaw.threshold": 1}' })),
    );
    assert.equal(await page.locator('[role=alert]', { hasText: 'first.csv' }).count(), 1);
    assert.ok((await page.locator('.notice[role=status]').count()) <= 3);
});

test('a settings file changes only what it names, in UTF-16 too', async () => {
    await visit.drop({ name: 'one.json', content: Buffer.from('\ufeff{"hands.right.y": 0.1}', 'utf16le') });
    assert.match(await visit.drop({ name: 'empty.json', content: '{}' }), /names no preference/);
    const saved = JSON.parse(String(await visit.download('Download settings'))) as unknown;
    assert.deepEqual(saved, { version: 1, 'body.yaw.threshold': 1, 'hands.right.y': 0.1 });
    await visit.press('Reset');
});

const csv = (row: (time: number) => string) =>
    ['time,device,px,py,pz,qx,qy,qz,qw', ...Array.from({ length: 120 }, (_, i) => row(i / 60))].join('\n');
const standing = (eyes: number) =>
    csv((time) =>
        [`head,0,${eyes},0`, `left_hand,-0.25,${eyes - 0.5},-0.25`, `right_hand,0.25,${eyes - 0.5},-0.25`]
            .map((place) => `${time},${place},0,0,0,1`)
            .join('\n'),
    );

test('a recording with no finite pose is refused', async () => {
    const content = csv((time) => `${time},head,nan,nan,nan,nan,nan,nan,nan`);
    assert.match(await visit.drop({ name: 'void.csv', content }), /^Cannot open void\.csv.*(usable|finite)/);
});

test('the page asks for the floor of a CSV that does not show it', async () => {
    assert.match(await visit.drop({ name: 'eyes.csv', content: standing(0) }), /How should eyes\.csv be read/);
    await visit.shoot('files-question', true);
    await page.getByLabel('Floor height in metres').fill('-1.6');
    await page.keyboard.press('Enter');
    const { motion, bones } = await visit.step(1);
    assert.equal(motion, 'eyes.csv');
    near(bones.head.y, 1.53, 0.05, "the head's height");
});

test('the page asks for the handedness of a log', async () => {
    const columns = ['head', 'left_hand', 'right_hand'].flatMap((name) =>
        ['px', 'py', 'pz', 'qx', 'qy', 'qz', 'qw'].map((field) => `${name}_${field}`),
    );
    const rows = Array.from({ length: 120 }, (_, i) => `${i / 60},0,1.6,0,0,0,0,1,-0.25,1,0,0,0,0,1,0.25,1,0,0,0,0,1`);
    await visit.drop({ name: 'log.csv', content: [['time', ...columns].join(), ...rows].join('\n') });
    await page.getByLabel('Axes').selectOption('left');
    await visit.press('Read it');
    assert.equal((await visit.step(0.1)).motion, 'log.csv');
});

test("a recording's devices are not left switched on for the next motion", async () => {
    await visit.drop({ name: 'take.csv', content: standing(1.6) });
    await visit.press('Routine');
    assert.equal((await visit.step(0.1)).devices.length, 3);
});
