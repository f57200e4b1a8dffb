import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { User } from '../test/browser/panels/user.js';
import { openEditor, type Editor } from '../test/browser/support/editor.js';
import { hallGlb } from '../test/browser/support/hall.js';
import { countGpuObjects, editOften, PIPES, ROUND } from './editor/busy-page.js';
import { memoryOfPlant } from './editor/plant-memory.js';
import type { Figure } from './measure.js';

const [EDITS, IMPORTS] = [1000, 20];
/** Done first, so that caches, pools and the imports that can be undone have filled. */
const [FIRST_EDITS, FIRST_IMPORTS] = [200, 6];
const HALL_BAYS = 4;
const MEGABYTE = 2 ** 20;
/** Megabytes. Each edit is kept as an undo step, and the page goes on compiling its code. */
const MAX_GROWTH = 3;

interface Usage {
  script: number;
  gpu: number;
}

async function importOften(editor: Editor, path: string, count: number): Promise<void> {
  const user = new User(editor);
  for (let round = 0; round < count; round++) {
    await user.drop(path);
    await user.confirmImport();
    await editor.settle();
  }
}

async function usageOf(page: Page): Promise<Usage> {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return { script: usedSize + backingStorageSize, gpu: await page.evaluate(() => window.gpuObjects.size) };
}

const growthOfPage = (what: string, before: Usage, after: Usage): Figure[] => [
  {
    name: `${what}: the page's heap grows`,
    value: (after.script - before.script) / MEGABYTE,
    unit: 'MB',
    atMost: MAX_GROWTH,
  },
  { name: `${what}: more WebGL objects`, value: after.gpu - before.gpu, unit: 'objects', atMost: 0 },
];

async function measurePage(level: Uint8Array): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'pipewright-'));
  const path = join(folder, 'hall.glb');
  writeFileSync(path, level);
  const editor = await openEditor({ query: '?empty', size: { width: 800, height: 400 } });
  const { page } = editor;
  try {
    await countGpuObjects(page);
    await editor.load({ pipes: PIPES });
    await importOften(editor, path, FIRST_IMPORTS);
    // Frames skip edits that come fast, so each kind is drawn once for its shaders and pools.
    for (let edit = 0; edit < ROUND; edit++) await editOften(editor, 1);
    await editOften(editor, FIRST_EDITS);
    const first = await usageOf(page);
    await editOften(editor, EDITS);
    const edited = await usageOf(page);
    await importOften(editor, path, IMPORTS);
    return [
      ...growthOfPage(`${EDITS} edits`, first, edited),
      ...growthOfPage(`${IMPORTS} re-imports`, edited, await usageOf(page)),
    ];
  } finally {
    await editor.close();
    rmSync(folder, { recursive: true });
  }
}

/** The worker's side is measured here in Node, where Havok's own memory can be read. */
async function measurePlant(level: Uint8Array): Promise<Figure[]> {
  const plant = await memoryOfPlant(level);
  await plant.after(FIRST_EDITS, FIRST_IMPORTS);
  const before = await plant.after(FIRST_EDITS, 0);
  const after = await plant.after(EDITS, IMPORTS);
  const what = `${EDITS} edits and ${IMPORTS} re-imports`;
  return [
    {
      name: `${what}: the router's heap grows`,
      value: (after.script - before.script) / MEGABYTE,
      unit: 'MB',
      atMost: MAX_GROWTH,
    },
    {
      name: `${what}: more Havok bodies and shapes`,
      value: after.handles - before.handles,
      unit: 'objects',
      atMost: 0,
    },
    { name: `${what}: Havok's memory grows`, value: (after.havok - before.havok) / MEGABYTE, unit: 'MB', atMost: 0 },
  ];
}

export default async function leaks(): Promise<Figure[]> {
  const level = await hallGlb(HALL_BAYS);
  return [...(await measurePlant(level)), ...(await measurePage(level))];
}
