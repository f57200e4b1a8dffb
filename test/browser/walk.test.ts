import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENGINES, openPage, servePage } from './support/library-page.js';
import { builtFolder } from './support/site.js';

const FOLDER = 'docs/examples/walk';
/** Software rendering is slow, so the test draws each frame itself, and each stands for this many milliseconds. */
const FRAME_MS = 700;

let site;
beforeAll(async () => {
  for (const [, words] of readFileSync('docs/library.md', 'utf8').matchAll(/^npx pipewright (.*)$/gm))
    execFileSync('node', [join(builtFolder(), 'cli/pipewright.js'), ...words.split(' ')], { cwd: FOLDER });
  site = await servePage(`${FOLDER}/main.js`);
}, 300_000);
afterAll(() => site.close());

/** Runs in the page. A frame gives the light of each of its pixels. */
function takeOver(frameMs) {
  const { scene, works } = window.game;
  const engine = scene.getEngine();
  engine.stopRenderLoop();
  Object.assign(engine, { getDeltaTime: () => frameMs, getFps: () => 1000 / frameMs });
  works.view.time = 0;
  const copy = new OffscreenCanvas(120, 68).getContext('2d', { willReadFrequently: true });
  window.frame = async () => {
    await new Promise(requestAnimationFrame);
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    copy.drawImage(engine.getRenderingCanvas(), 0, 0, 120, 68);
    return [...copy.getImageData(0, 0, 120, 68).data.filter((_, i) => i % 4 === 1)];
  };
}

/** Runs in the page: how far the mouse must move to aim at an item, or at so many metres along a pipe. */
function mouseTo([name, target]) {
  const { camera, works } = window.game;
  const pipe = works.pipe(name);
  const { x, y, z } = (typeof target === 'number' ? pipe.at(target).point : pipe.item(target).position).subtract(
    camera.position,
  );
  const turn = [Math.atan2(x, z) - camera.rotation.y, Math.atan2(-y, Math.hypot(x, z)) - camera.rotation.x];
  return turn.map((radians) => (radians * camera.angularSensibility) / 2);
}

const countDarker = (before, after) => before.filter((light, i) => after[i] < light - 20).length;

test.each(ENGINES)(
  'on %s, a player walks among shadows, turns valves and shoots a pipe',
  async (engine) => {
    const { page, faults, close } = await openPage(site, engine);
    const frame = () => page.evaluate(() => window.frame());
    const settledFrame = () => page.evaluate(() => window.game.works.view.whenReady()).then(frame);
    const mouse = [240, 135];
    async function aimAt(...target) {
      (await page.evaluate(mouseTo, target)).forEach((pixels, axis) => (mouse[axis] += pixels));
      await page.mouse.move(...mouse);
      return frame();
    }
    const hint = () => page.locator('p').textContent();
    const read = (code) => page.evaluate(`(({ scene, camera, works, shadows }) => ${code})(game)`);
    try {
      await page.waitForFunction(() => window.game, undefined, { timeout: 0, polling: 100 });
      await page.evaluate(takeOver, FRAME_MS);
      const shaded = await settledFrame();
      await read(
        'void (shadows.getShadowMap().getCustomRenderList = (_, all) => [...all].filter((mesh) => mesh.checkCollisions))',
      );
      expect(countDarker(await frame(), shaded)).toBeGreaterThan(40);
      await read('void (shadows.getShadowMap().getCustomRenderList = null)');

      await page.mouse.click(...mouse);
      await page.waitForFunction(() => document.pointerLockElement);
      await page.keyboard.down('w');
      await frame();
      await page.keyboard.up('w');
      expect(await read('camera.position.z')).toBeGreaterThan(9);

      await aimAt('steam', 6.3);
      await page.mouse.down();
      await page.mouse.up();
      await frame();
      expect(await read('scene.particleSystems.map(({ emitRate }) => emitRate > 0)')).toEqual([true, false]);

      await aimAt('steam', 'hand-0');
      await page.keyboard.press('e');
      const lit = await aimAt('power', 'hand-0');
      await page.keyboard.press('e');
      await frame();
      expect(await hint()).toBe('E turns the ball valve, which is 65% open');
      await frame();
      expect(countDarker(lit, await frame())).toBeGreaterThan(10);
      expect(await read('scene.particleSystems.map(({ emitRate }) => emitRate)')).toEqual([0, 0]);
      expect(await read(`[works.pipe('steam').item('hand-1').reading, works.pipe('power branch').flowsAt(1)]`)).toEqual(
        [0, false],
      );

      await page.keyboard.down('w');
      await frame();
      await page.keyboard.up('w');
      expect(await read(`works.pipe('steam').at(5).point.z - camera.position.z`)).toBeGreaterThan(0.25);
      expect(faults).toEqual([]);
    } finally {
      await close();
    }
  },
  400_000,
);
