import { BROWSERS, launchChromium } from '../support/browsers.js';
import { openEditor } from '../support/editor.js';
import { serveEditor } from '../support/site.js';
import { pictureOf } from './picture.js';

test('with no WebGL, the page says so and what to do', async () => {
  const [site, browser] = [await serveEditor(), await launchChromium(['--disable-3d-apis'])];
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    const text = await page.getByRole('alert').innerText({ timeout: 20_000 });
    expect(text).toMatch(/Pipewright cannot start.*WebGL.*hardware acceleration/s);
  } finally {
    await browser.close().finally(() => site.close());
  }
});

test.each(Object.entries(BROWSERS))('bare metal does not sparkle in %s', async (_, launch) => {
  const editor = await openEditor({ query: '?empty', launch });
  try {
    const bare = { preset: 'plumbing', diameter: 2, flangeEvery: 0, labelEvery: 0, valveChance: 0, supports: 'none' };
    await editor.load({ pipes: [{ name: 'Copper', start: [0, -20, 0], end: [0, 20, 0], ...bare }] });
    await editor.lookFrom([0.8, 3.5, 1.3], [0, 3, 0]);
    const picture = await pictureOf(editor);
    const isCopper = ([red, , blue]) => red > 1.3 * blue;
    const isSpeck = (color, index) => {
      const isBesideAxisWidget = index < 100 * picture.width;
      const beside = [picture.colorOf(index - 2), picture.colorOf(index + 2)];
      const steps = beside.map(([red]) => color[0] - red);
      return !isBesideAxisWidget && beside.every(isCopper) && (Math.min(...steps) > 30 || Math.max(...steps) < -30);
    };
    expect(picture.count(isCopper)).toBeGreaterThan(100_000);
    expect(picture.count(isSpeck)).toBeLessThan(20);
  } finally {
    await editor.close();
  }
});
