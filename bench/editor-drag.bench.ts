import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { Vec3 } from '../src/math/vec3.js';
import { openEditor, type Editor } from '../test/browser/support/editor.js';
import { hallGlb } from '../test/browser/support/hall.js';
import { layPipes } from './editor/lay-pipes.js';
import type { Figure } from './measure.js';

const PIPES = 200;
const HALL_BAYS = 8;
const MOVES = 40;
/** Metres either way that the end is dragged, and above it that the roof is cut away. */
const [SWING, SECTION_HEIGHT] = [1.5, 2.6];
const IDLE_FRAMES = 30;
const SEARCH_SIDE = 100;
/** Milliseconds in which all the pipes must have been routed. */
const PATIENCE = 600_000;

async function importLevel({ page }: Editor): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'pipewright-'));
  const hall = join(folder, 'hall.glb');
  writeFileSync(hall, await hallGlb(HALL_BAYS));
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.keyboard.press('Control+i')]);
  await chooser.setFiles(process.env.PIPEWRIGHT_LEVEL ?? hall);
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  rmSync(folder, { recursive: true });
}

const framesOf = (page: Page): Promise<number> => page.evaluate(() => window.pipewright.viewport.loop.frames);
const nextFrame = (page: Page): Promise<number> => page.evaluate(() => new Promise<number>(requestAnimationFrame));

/** Milliseconds of the main thread's own time: waiting for a software renderer is not counted. */
async function mainThreadClock(page: Page): Promise<() => Promise<{ script: number; all: number }>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    const milliseconds = (key: string): number => 1000 * metrics.find(({ name }) => name === key)!.value;
    return { script: milliseconds('ScriptDuration'), all: milliseconds('TaskDuration') };
  };
}

/** Swings the selected point to and fro by its gizmo, one move a frame. */
async function measureDrag(editor: Editor): Promise<Figure[]> {
  const { page } = editor;
  const arrow = await editor.gizmoArrow('x');
  const swung = (move: number): Vec3 => [arrow[0] + SWING * Math.sin((4 * Math.PI * move) / MOVES), arrow[1], arrow[2]];
  const pixels = await Promise.all(Array.from({ length: MOVES }, (_, move) => editor.screenPoint(swung(move + 1))));
  const results = await page.evaluateHandle(() => {
    const seen = { count: -1 };
    window.pipewright.state.built.subscribe(() => void seen.count++);
    return seen;
  });
  await editor.hover(arrow);
  await page.mouse.down();
  const clock = await mainThreadClock(page);
  const [before, firstFrame] = [await clock(), await framesOf(page)];
  for (const { x, y } of pixels) {
    await page.mouse.move(x, y);
    await nextFrame(page);
  }
  const [after, frames] = [await clock(), (await framesOf(page)) - firstFrame];
  const shown = await results.evaluate(({ count }) => count);
  await page.mouse.up();
  return [
    {
      name: `Drag among ${PIPES} pipes: script a frame`,
      value: (after.script - before.script) / frames,
      unit: 'ms',
      atMost: 8,
    },
    { name: 'Drag: all main thread work a frame', value: (after.all - before.all) / frames, unit: 'ms' },
    { name: `Drag: new routes shown in ${MOVES} moves`, value: shown, unit: 'routes', atLeast: 2 },
  ];
}

async function measureIdle(editor: Editor): Promise<Figure> {
  await editor.settle();
  const before = await framesOf(editor.page);
  for (let frame = 0; frame < IDLE_FRAMES; frame++) await nextFrame(editor.page);
  return { name: 'Drawn while idle', value: (await framesOf(editor.page)) - before, unit: 'frames', atMost: 0 };
}

/** Replays a made-up search that fills a cube, since no search of a small level is that large. */
async function measureSearch(editor: Editor): Promise<Figure> {
  const { page } = editor;
  await page.keyboard.press('t');
  await editor.settle();
  await page.evaluate((side) => {
    const { trace } = window.pipewright.worker;
    const cells = new Float32Array(3 * side ** 3).map((_, i) => Math.floor(i / 3 / side ** (i % 3)) % side);
    trace.value = { ...trace.value!, cells };
  }, SEARCH_SIDE);
  await editor.settle();
  const clock = await mainThreadClock(page);
  const [before, firstFrame] = [await clock(), await framesOf(page)];
  await page.keyboard.press('Shift+T');
  await page.waitForFunction(() => !window.pipewright.viewport.hud.search.isReplaying);
  const value = ((await clock()).script - before.script) / ((await framesOf(page)) - firstFrame);
  return { name: 'Replay of a million cells: script a frame', value, unit: 'ms', atMost: 8 };
}

export default async function editorDrag(): Promise<Figure[]> {
  const editor = await openEditor({ query: '?empty' });
  try {
    editor.page.setDefaultTimeout(PATIENCE);
    await importLevel(editor);
    const pipes = await layPipes(editor.page, PIPES);
    await editor.load({ levels: (await editor.project()).levels, pipes });
    // The first pipe, as every later one may have to make way for it.
    const [x, y, z] = pipes[0].start!;
    await editor.page.evaluate((top) => {
      window.pipewright.state.section.value = { min: [-1e6, -1e6, -1e6], max: [1e6, top, 1e6] };
    }, y + SECTION_HEIGHT);
    await editor.lookFrom([x + 1, y + 10, z + 5], [x, y, z]);
    await editor.page.evaluate((pipe) => {
      window.pipewright.state.selection.value = [{ kind: 'point', pipe, point: 'start' }];
    }, pipes[0].name);
    return [...(await measureDrag(editor)), await measureIdle(editor), await measureSearch(editor)];
  } finally {
    await editor.close();
  }
}
