import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import typescript from 'typescript';

test('no module of the page imports itself by way of others, even for a type', () => {
    const checked = new Set<string>();
    const visit = (file: string, chain: string[]) => {
        assert.ok(!chain.includes(file), [...chain, file].join(' imports '));
        if (checked.has(file)) return;
        checked.add(file);
        for (const { fileName } of typescript.preProcessFile(readFileSync(file, 'utf8')).importedFiles)
            if (fileName.startsWith('.')) visit(join(dirname(file), fileName.replace(/js$/, 'ts')), [...chain, file]);
    };
    visit(fileURLToPath(new URL('../src/main.ts', import.meta.url)), []);
    assert.ok(checked.size > 30);
});
