import type { Havok } from '../src/collision/havok.js';
import { finish } from '../src/math/steps.js';
import { loadHavok } from '../src/node/havok.js';
import { Plant } from '../src/plant/plant.js';
import { emptyProject } from '../src/project/project.js';
import { openPage, servePage } from '../test/browser/support/library-page.js';
import type { ReplayAt } from './drag/page.js';
import { PIPES, type Replay } from './drag/replay.js';
import { terrain } from './levels.js';
import { median, percentile, time, type Figure } from './measure.js';

declare const replayAt: ReplayAt;

const TARGET_MS = 8;
/** The seeds of the places for a drag. What it costs depends much on the clutter and the other pipes there. */
const PLACES = { 'in the middle': [undefined], 'at four other places': [1, 2, 3, 4] };

function figuresOf(place: string, replays: Record<string, Replay>[]): Figure[] {
  return Object.keys(replays[0]).flatMap((label) => {
    const samples = replays.flatMap((one) => one[label].samples);
    const faults = replays.reduce((sum, one) => sum + one[label].faults, 0);
    const name = `${label} among ${PIPES} pipes, ${place}`;
    return [
      { name: `${name}: median`, value: median(samples), unit: 'ms' },
      { name: `${name}: 95th percentile`, value: percentile(samples, 0.95), unit: 'ms', atMost: TARGET_MS },
      { name: `${name}: steps that failed, or differ from afresh`, value: faults, unit: '', atMost: 0 },
    ];
  });
}

/** The drags run where the editor's do: in a worker in Chromium, bundled for production. */
async function dragsIn(levelFile?: string): Promise<Figure[]> {
  const site = await servePage('bench/drag/page.ts', 'production');
  const opened = await openPage(site, 'webgl2');
  const figures: Figure[] = [];
  try {
    if (levelFile) await opened.page.setInputFiles('input', levelFile);
    for (const [place, seeds] of Object.entries(PLACES)) {
      const replays: Record<string, Replay>[] = [];
      for (const seed of seeds) replays.push(await opened.page.evaluate((one) => replayAt(one), seed));
      figures.push(...figuresOf(place, replays));
    }
  } finally {
    await opened.close();
    site.close();
  }
  return figures;
}

function firstRouteInHugeLevel(havok: Havok): Figure[] {
  const ground = terrain(1_000_000);
  const router = new Plant(havok);
  const ms = time(() => {
    router.setLevel([ground]);
    finish(router.route({ ...emptyProject(), pipes: [{ name: 'short', start: [100, 2, 100], end: [106, 2.5, 104] }] }));
  });
  const share = (100 * router.totals.trianglesBuilt) / (ground.geometry.indices.length / 3);
  router.dispose();
  return [
    { name: 'million triangles: first short route, shapes included', value: ms, unit: 'ms' },
    { name: 'million triangles: put into Havok shapes', value: share, unit: '%', atMost: 20 },
  ];
}

/** `LEVEL=file.glb` drags in that level, whose floor must be near height 0. */
export default async function dragBench(): Promise<Figure[]> {
  return [...(await dragsIn(process.env.LEVEL)), ...firstRouteInHugeLevel(await loadHavok())];
}
