// The WebAssembly against the native library, which `make` builds.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Avatar, Body, Calibrator, Recording, Writer } from 'limber';
import { packageFolder } from './support.js';

const program = join(packageFolder, '../../build/limber');
const skip = !existsSync(program) && process.env.CI !== 'true' && 'the limber program is not built';

// Ten seconds of walking to and fro, with a crouch.
function stroll(): string {
    const rows = ['time,device,px,py,pz,qx,qy,qz,qw'];
    for (let frame = 0; frame < 640; frame++) {
        const time = frame / 64;
        const [x, y, turn] = [1.5 * Math.sin(time / 2), 1.6 - 0.5 * Math.exp(-((time - 6) ** 2)), Math.sin(time) / 2];
        const rotation = [0, Math.sin(turn), 0, Math.cos(turn)];
        rows.push([time, 'head', x, y, 0, ...rotation].join());
        rows.push([time, 'left_hand', x - 0.25, y - 0.5, -0.2 * Math.sin(4 * time), ...rotation].join());
        rows.push([time, 'right_hand', x + 0.25, y - 0.3 + 0.3 * Math.sin(3 * time), -0.3, ...rotation].join());
    }
    return rows.join('\n');
}

test("a solve gives the native program's file, byte for byte", { skip }, () => {
    const [avatar, recording] = [Avatar.mannequin(), Recording.load(stroll())];
    const [body, writer] = [new Body(avatar.rig), new Writer(avatar, 'vrma')];
    const survey = new Calibrator();
    recording.times.forEach((_, frame) => survey.update(recording.read(frame, body.input)));
    body.calibrator = new Calibrator();
    body.calibrator.setCalibration(survey.best);
    recording.times.forEach((time, frame) => writer.add(time, body.update(recording.read(frame, body.input))));

    const folder = mkdtempSync(join(tmpdir(), 'limber-'));
    try {
        writeFileSync(join(folder, 'stroll.csv'), stroll());
        execFileSync(program, ['solve', 'stroll.csv', '-o', 'stroll.vrma'], { cwd: folder, stdio: 'pipe' });
        assert.ok(readFileSync(join(folder, 'stroll.vrma')).equals(writer.finish()));
    } finally {
        rmSync(folder, { recursive: true });
    }
});
