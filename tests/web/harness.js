// The program, a scratch folder, the sample avatars and Khronos's validator.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import validator from 'gltf-validator';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const AVATARS = join(ROOT, '../shared/data/avatars');
export const skip = !existsSync(AVATARS) && process.env.CI !== 'true' && `needs ${AVATARS}`;

export const scratch = mkdtempSync(join(tmpdir(), 'limber-web-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export const limber = (...words) => execFileSync(join(ROOT, 'build/limber'), words, { encoding: 'utf8' });

// How many errors there are of each code.
export async function errorsIn(path) {
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), {
        maxIssues: 0,
        externalResourceFunction: async (uri) => new Uint8Array(readFileSync(join(dirname(path), uri))),
    });
    const counts = {};
    for (const { code, severity } of issues.messages) if (severity === 0) counts[code] = (counts[code] ?? 0) + 1;
    return counts;
}
