import { CollisionWorld } from '../collision/collision-world.js';
import type { Havok } from '../collision/havok.js';
import type { Solid } from '../collision/solid.js';
import type { LevelMesh } from '../level/level.js';
import { boundsOfPoints } from '../math/bounds.js';
import { IDENTITY } from '../math/matrix.js';
import type { Steps } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';

const [ABOVE, BELOW]: Vec3[] = [
  [0.2, 1, 0.2],
  [0.2, -1, 0.2],
];

/** A flat strip of triangles, the first of which lies between `ABOVE` and `BELOW`. */
function stripOf(triangles: number): LevelMesh {
  const positions = Float32Array.from(Array.from({ length: triangles + 2 }, (_, i) => [i >> 1, 0, i & 1]).flat());
  const indices = Uint32Array.from({ length: 3 * triangles }, (_, i) => Math.floor(i / 3) + (i % 3));
  return { level: 0, name: 'strip', geometry: { positions, indices }, matrix: IDENTITY, type: 'static' };
}

const warm = new WeakSet<Havok>();

/**
 * V8 compiles each of Havok's functions when it is first called, which makes the first shape and the first search take
 * a frame or two. This makes those calls a few at a time.
 */
export function* warmHavok(havok: Havok): Steps<void> {
  if (warm.has(havok)) return;
  const empty = havok.HP_World_Create()[1];
  havok.HP_World_Step(empty, 1);
  yield void havok.HP_World_Release(empty);
  const world = new CollisionWorld(havok);
  try {
    const layer = world.everything();
    // A mesh of many triangles is built by other code than a mesh of few.
    for (const triangles of [1, 200]) {
      world.setLevel([stripOf(triangles)]);
      yield layer.prepare(boundsOfPoints([ABOVE, BELOW]));
    }
    yield void layer.ray(ABOVE, BELOW);
    yield void layer.near(ABOVE, 2);
    for (const solid of [
      { kind: 'box', from: ABOVE, to: BELOW, up: [1, 0, 0], width: 0.1, height: 0.1 },
      { kind: 'cylinder', from: ABOVE, to: BELOW, radius: 0.1 },
    ] satisfies Solid[]) {
      yield void world.probes.sweepOf(solid);
      yield void layer.hit(solid);
    }
    warm.add(havok);
  } finally {
    world.dispose();
  }
}
