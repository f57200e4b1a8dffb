import { distance } from '../../../math/vec3.js';
import type { Project } from '../../../project/project.js';
import type { Centreline } from '../../../route/centreline.js';
import { leaderOf } from '../../actions/bundle-edits.js';
import type { PipeHit } from '../picking/picker.js';
import { minBy, placesNearPoint } from '../picking/centreline-queries.js';

/** The pipe whose vias shape a route, the line that they lie on, and a place on that line. */
export type Steering = Pick<PipeHit, 'pipe' | 'point' | 'distance' | 'span'> & { line: Centreline };

/** A pipe steers itself, but a bundle is steered by the vias of its first pipe, which lie on its trunk. */
export function steeringAt(project: Project, hit: PipeHit): Steering {
  const { centreline } = hit.built.route;
  const pipe = leaderOf(project, hit.pipe);
  if (!centreline.trunk) return { ...hit, pipe, line: centreline };
  const { points, up } = centreline.trunk;
  const line = { points, up, radii: points.map(() => 0), closed: false, crossings: [] };
  const place = minBy(placesNearPoint(line, hit.point), ({ point }) => distance(point, hit.point))!;
  return { ...place, line, pipe };
}
