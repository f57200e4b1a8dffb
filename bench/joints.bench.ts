import { finish } from '../src/math/steps.js';
import type { Vec3 } from '../src/math/vec3.js';
import { loadHavok } from '../src/node/havok.js';
import type { RoutedPipe } from '../src/plant/built-pipe.js';
import { Joints } from '../src/plant/joints.js';
import { Plant } from '../src/plant/plant.js';
import { emptyProject } from '../src/project/project.js';
import { medianTime, type Figure } from './measure.js';

const BLOCK = 5;

/** A street grid, in which four pipes meet at each crossing. */
function gridOf(router: Plant, count: number): RoutedPipe[] {
  const side = Math.ceil(Math.sqrt(count / 2));
  const pipes = Array.from({ length: count }, (_, i) => {
    const from: Vec3 = [BLOCK * ((i >> 1) % side), 0, BLOCK * Math.floor((i >> 1) / side)];
    const axis = 2 * (i % 2);
    return { name: `pipe ${i}`, path: [from, from.with(axis, from[axis] + BLOCK) as Vec3] };
  });
  return finish(router.route({ ...emptyProject(), pipes }));
}

export default async function jointsBench(): Promise<Figure[]> {
  const router = new Plant(await loadHavok());
  const [few, many] = [1000, 10_000].map((count) => gridOf(router, count));
  router.dispose();
  const [short, long] = [few, many].map((pipes) => medianTime(() => finish(new Joints().update(pipes)), 5));
  const joints = new Joints();
  finish(joints.update(many));
  const again = medianTime(() => finish(joints.update(many.with(0, { ...many[0] }))), 9);
  return [
    { name: 'Find and fit the joints of 10,000 pipes', value: long, unit: 'ms' },
    { name: 'The same, over 1,000 pipes', value: long / short, unit: 'x', atMost: 12 },
    { name: 'Again, after one of 10,000 changed', value: again, unit: 'ms' },
  ];
}
