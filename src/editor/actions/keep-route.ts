import { invert, transformPoint } from '../../math/matrix.js';
import { nearestOnPolyline } from '../../math/segments.js';
import type { RoutedPipe } from '../../plant/built-pipe.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import { SAME_STOP, shapedRouteOf, steeredLineOf } from '../../route/steering/saved-legs.js';
import { isRouted } from '../run-kinds.js';
import { bundleOf } from './bundle-edits.js';
import type { BuiltPipes } from './joints.js';

/** A pipe's bundle as it is routed, first pipe first; with no bundle, the pipe alone. */
export const routedBundleOf = (project: Project, pipe: PipeSpec, built: BuiltPipes): RoutedPipe[] =>
  bundleOf(project, pipe)
    .filter((member) => isRouted(member, project))
    .flatMap(({ name }) => built.get(name) ?? [])
    .map(({ pipe: member, route, ms }) => ({ pipe: member, route, ms }));

/** Call this after adding a via. If the via lies on the pipe's route, the route is saved so that it does not change. */
export function keepRoute(project: Project, pipe: PipeSpec, built: BuiltPipes): void {
  const members = routedBundleOf(project, pipe, built);
  if (members[0]?.pipe.name !== pipe.name || members[0].route.failure) return;
  const [{ centreline }, toPipe, vias] = [members[0].route, invert(pipeToWorld(pipe)), pipe.via!];
  const corners = steeredLineOf(centreline).map((point) => transformPoint(toPipe, point));
  if (vias.some((via) => nearestOnPolyline(corners, via).gap > SAME_STOP)) return;
  pipe.shaped = shapedRouteOf(members, corners, vias);
}
