import { nearestOnPolyline } from '../../math/segments.js';
import type { Vec3 } from '../../math/vec3.js';
import { PIPE_SETTINGS } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import type { EditorState } from '../state.js';
import { leaderOf } from './bundle-edits.js';
import type { Editor } from './editor.js';
import { selectedRouted } from './route-actions.js';
import { pipesNamed } from './selection-edits.js';

const { control } = PIPE_SETTINGS.alternative;
const ALTERNATIVES = (control.kind === 'number' ? control.max : 0) + 1;

/** Two routes that are never more than this many metres apart look the same. */
const SAME_ROUTE = 0.1;

/** The corners of each pipe whose alternatives are being tried. */
type Centrelines = Vec3[][];

/** The routes shown so far, keyed by pipes and alternative. Any other edit makes a new project, and so clears them. */
const seenBy = new WeakMap<Project, Map<string, Centrelines>>();

const liesAlong = (line: Vec3[], other: Vec3[]): boolean =>
  line.every((point) => nearestOnPolyline(other, point).gap < SAME_ROUTE);

const areAlike = (a: Centrelines, b: Centrelines): boolean =>
  a.length === b.length && a.every((line, i) => liesAlong(line, b[i]) && liesAlong(b[i], line));

function centrelinesOf({ built }: EditorState, names: ReadonlySet<string>): Centrelines | undefined {
  const routes = [...names].flatMap((name) => built.value.get(name)?.route ?? []);
  return routes.length === names.size ? routes.map(({ centreline }) => centreline.points) : undefined;
}

function choose({ history }: EditorState, names: ReadonlySet<string>, alternative: number): void {
  history.edit('Alternative route', (project) => {
    for (const pipe of pipesNamed(project, names)) {
      if (alternative > 0) pipe.alternative = alternative;
      else delete pipe.alternative;
    }
  });
}

/** Steps to the next or the previous route, wrapping round after the last. Duplicate routes are skipped. */
export async function stepAlternative({ state, worker }: Editor, by: 1 | -1): Promise<void> {
  const before = state.project.value;
  const leaders = selectedRouted(state).map((pipe) => leaderOf(before, pipe));
  const [names, first] = [new Set(leaders.map(({ name }) => name)), leaders[0].alternative ?? 0];
  const keyOf = (alternative: number): string => JSON.stringify([...names, alternative]);
  const seen = seenBy.get(before) ?? new Map<string, Centrelines>();
  const shown = state.routing.value ? undefined : centrelinesOf(state, names);
  if (shown) seen.set(keyOf(first), shown);

  for (let steps = 1; steps < ALTERNATIVES; steps++) {
    const alternative = (first + by * steps + ALTERNATIVES) % ALTERNATIVES;
    choose(state, names, alternative);
    const tried = state.project.value;
    seenBy.set(tried, seen);
    await worker.settled();
    const shapes = centrelinesOf(state, names);
    if (state.project.value !== tried || state.history.inGesture || !shapes) return;
    if (![...seen].some(([key, other]) => key !== keyOf(alternative) && areAlike(shapes, other))) return;
    state.history.retract();
  }
  state.notify('No other route was found. Add a via to steer this one.');
}
