import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { packageFolder } from './support.js';

test("a site's small C library prints as the host's does, and its heap keeps and gives back every byte", () => {
    const program = join(packageFolder, 'build/libc-test');
    execFileSync('cc', ['-std=c11', '-O1', join(packageFolder, 'tests/libc.c'), '-lm', '-o', program]);
    execFileSync(program);
});
