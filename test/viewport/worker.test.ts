import { LatestJobRunner } from '../../src/editor/worker/latest-job-runner.js';
import { packRequest, unpackRequest } from '../../src/plant/build-request.js';
import { PlantService } from '../../src/editor/worker/plant-service.js';
import { LevelPlacer } from '../../src/level/place-levels.js';
import { loadHavok } from '../../src/node/havok.js';
import { Plant } from '../../src/plant/plant.js';

/** Work in which each step takes a millisecond of pretended time. New work arrives at each pause until `dragUntil`. */
async function simulate({ dragUntil, costAt }) {
  let now = 0;
  const finished = [];
  const submit = (asked = now) =>
    latest.run(function* () {
      for (let step = 0; step < costAt(asked); step++) yield void now++;
      finished.push({ asked, at: now });
    });
  const pause = async () => {
    await undefined;
    if (now < dragUntil) submit();
  };
  const latest = new LatestJobRunner({ now: () => now, pause });
  await submit();
  while (now < dragUntil) await submit();
  return finished;
}

test.each([5, 150, 700])('results keep coming through a drag whose every route takes %d ms', async (cost) => {
  const finished = await simulate({ dragUntil: 10_000, costAt: () => cost });
  const gaps = finished.map(({ at }, i) => at - (finished[i - 1]?.at ?? 0));
  expect(Math.max(...gaps)).toBeLessThanOrEqual(3 * cost);
  expect(finished.at(-1).asked).toBeGreaterThan(9980);
});

test('a long search that has gone stale is dropped', async () => {
  const finished = await simulate({ dragUntil: 50, costAt: (asked) => (asked === 0 ? 1e6 : 5) });
  expect(finished).toHaveLength(1);
  expect(finished[0].at).toBeLessThan(150);
});

const pipeAt = (name, z) => ({ name, start: [-3, 1, z], end: [3, 1, z] });
const boxAt = (z) => ({ box: [1, 4, 1], position: [0, 1, z] });

function requests() {
  const placer = new LevelPlacer();
  let version = 0;
  return (levels, pipes, traced) => ({
    version: ++version,
    traced,
    project: { version: 1, levels, pipes },
    meshes: placer.place(levels, new Map()),
  });
}

test('geometry is sent once, and what did not change keeps its identity in the worker', () => {
  const [request, kept, box] = [requests(), pipeAt('a', 0), boxAt(0)];
  const first = request([box, boxAt(5)], [kept, pipeAt('b', 5)]);
  const second = request([box, boxAt(6)], [pipeAt('b', 6), kept]);
  const patch = structuredClone(packRequest(first, second));
  expect([patch.level.geometries, patch.level.meshes[0], patch.pipes[1]]).toEqual([[0], 0, 0]);
  const before = unpackRequest(undefined, structuredClone(packRequest(undefined, first)));
  const after = unpackRequest(before, patch);
  expect(after.project.pipes[1]).toBe(before.project.pipes[0]);
  expect(after.meshes[1].geometry).toBe(before.meshes[1].geometry);
  expect([...after.meshes[1].matrix]).toEqual(second.meshes[1].matrix);
  expect(packRequest(second, request(second.project.levels, [])).level).toBeUndefined();
});

test('only the pipes that changed come back, and a search only when it is asked for or has changed', async () => {
  const reports = [];
  const clock = { now: () => 0, pause: async () => {} };
  const service = new PlantService(new Plant(await loadHavok()), (report) => reports.push(report), clock);
  const request = requests();
  let sent;
  const send = async (...parts) => {
    await service.submit(packRequest(sent, (sent = request(...parts))));
    expect(reports.at(-1).version).toBe(sent.version);
    return reports.at(-1);
  };
  const [levels, first] = [[boxAt(0)], pipeAt('a', 0)];
  await send(levels, [first, pipeAt('b', 30)]);
  expect((await send(levels, [first, pipeAt('b', 31)])).pipes).toEqual([
    0,
    expect.objectContaining({ route: expect.anything() }),
  ]);
  expect((await send(levels, sent.project.pipes, 'a')).trace.blocked.length).toBeGreaterThan(0);
  expect((await send(levels, [first, pipeAt('b', 32)], 'a')).trace).toBeUndefined();
  expect((await send(levels, sent.project.pipes)).trace).toBeNull();
});
