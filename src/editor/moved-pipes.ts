import { distance } from '../math/vec3.js';
import { HELD_WITHIN } from '../plant/ends/end-place.js';
import type { Project } from '../project/project.js';
import type { ChangedPipe } from './level-changes.js';
import { worldPointsOfPipe } from './viewport/picking/handles.js';

/** The pipes whose ends or vias are elsewhere in the second project. */
export function movedPipes(before: Project, after: Project): ChangedPipe[] {
  const olds = new Map(before.pipes.map((pipe) => [pipe.name, pipe]));
  return after.pipes.flatMap((pipe) => {
    const old = olds.get(pipe.name) ?? pipe;
    const [was, now] = old === pipe ? [[], []] : [worldPointsOfPipe(old), worldPointsOfPipe(pipe)];
    const moves = was.length === now.length ? was.map((from, index) => ({ from, to: now[index] })) : [];
    const moved = moves.filter(({ from, to }) => distance(from, to) > HELD_WITHIN);
    return moved.length > 0 ? { name: pipe.name, moves: moved } : [];
  });
}
