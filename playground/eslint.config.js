import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
    { ignores: ['build'] },
    js.configs.recommended,
    { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
    { files: ['**/*.js'], languageOptions: { globals: globals.node } },
    { files: ['static/*.js'], languageOptions: { globals: globals.worker } },
    {
        files: ['**/*.ts'],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            // An indexed read is `T | undefined` here, and a check in a frame's loops would be noise.
            '@typescript-eslint/no-non-null-assertion': 'off',
            '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
            '@typescript-eslint/no-floating-promises': [
                'error',
                { allowForKnownSafeCalls: [{ from: 'package', package: 'node:test', name: 'test' }] },
            ],
        },
    },
);
