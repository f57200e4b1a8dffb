import { transformDirection } from '../../math/matrix.js';
import { subtract, type Vec3 } from '../../math/vec3.js';
import { pipeToWorld, resolvePipe } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import { sectionOf } from '../../project/section.js';
import { hasEnds } from '../run-kinds.js';
import { pointListOf } from './pipe-edits.js';
import { directionVector } from '../../project/setting.js';

/** Ties go to the horizontal axes. */
const AXES = [0, 2, 1];
/** Penalties, in metres, for offsetting along the direction that an end faces, and for offsetting upward. */
const FACING_COST = 1e4;
const UPRIGHT_COST = 1e3;
/** This many metres leave room for flanges and handwheels. */
const GAP = 0.3;
const ROUNDED_TO = 0.25;

/** The step that puts a copy beside its original: across its run, and along the surfaces that its ends lie on. */
export function copyOffset({ pipes, levels, presets }: Project): Vec3 {
  const costs = [0, UPRIGHT_COST, 0];
  const sizes = [0, 0, 0];
  for (const spec of pipes) {
    const pipe = resolvePipe(spec, presets);
    const { width, height } = sectionOf(pipe);
    const inWorld = (vector: Vec3): Vec3 => transformDirection(pipeToWorld(pipe), vector);
    const points = hasEnds(spec) ? [spec.start, spec.end].filter((point) => point !== undefined) : pointListOf(spec);
    const span = inWorld(points.length > 0 ? subtract(points.at(-1)!, points[0]) : [0, 0, 0]);
    const facings = [pipe.startDir, pipe.endDir].map((direction) => inWorld(directionVector(direction)));
    for (const axis of AXES) {
      const cost = Math.abs(span[axis]) + FACING_COST * Math.hypot(facings[0][axis], facings[1][axis]);
      costs[axis] += cost / pipes.length;
      sizes[axis] = Math.max(sizes[axis], width + GAP, height + GAP);
    }
  }
  const [axis] = AXES.toSorted((a, b) => costs[a] - costs[b]);
  const size = levels.reduce((most, { box }) => Math.max(most, box?.[axis] ?? 1), sizes[axis]);
  return [0, 0, 0].with(axis, Math.max(1, Math.ceil(size / ROUNDED_TO)) * ROUNDED_TO) as Vec3;
}
