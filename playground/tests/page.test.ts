import { test } from 'node:test';
import { Visit } from './harness.js';

test('on its own clock it moves unasked, and the keyboard goes from mode to mode and back', async () => {
    const visit = await Visit.open<unknown>('', { viewport: { width: 360, height: 300 } });
    const { page } = visit;
    try {
        await page.getByText(/^0:00\.[2-9]|^0:0[1-9]/).waitFor();
        for (const [keys, mode, text] of [
            [['Tab', 'Tab'], 'VR', 'this is a preview'],
            [['Tab'], 'Play', 'Idle'],
        ] as const) {
            for (const key of [...keys, 'Enter']) await page.keyboard.press(key);
            await page.locator('[aria-current]', { hasText: mode }).waitFor();
            await page.locator('#overlay', { hasText: text }).waitFor();
        }
        await page.evaluate(() => {
            history.go(-2);
        });
        await page.locator('#overlay', { hasText: 'Posture' }).waitFor();
        visit.assertQuiet();
    } finally {
        await visit.close();
    }
});
