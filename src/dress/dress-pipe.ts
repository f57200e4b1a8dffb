import type { Steps } from '../math/steps.js';
import { dot, heading, uprightTo } from '../math/vec3.js';
import { young } from '../math/young.js';
import type { Pipe } from '../project/pipe.js';
import { isFlexible } from '../project/styles.js';
import type { Centreline } from '../route/centreline.js';
import { addRun } from './add-run.js';
import type { Assembly } from './assembly.js';
import { dressCable } from './cable/dress-cable.js';
import {
  addFittings,
  makeWayForFrames,
  makeWayForJunctions,
  noConnections,
  type Connections,
  type Frames,
} from './connections.js';
import { fitEnds } from './ends.js';
import { fitEquipment } from './equipment/fit-equipment.js';
import { applyHandEdits, fitPlacedItems } from './hand/hand-edits.js';
import { numberItems } from './item-ids.js';
import { fitJacketBands } from './jacket.js';
import { fitElbowJoints, fitJoints, fitWelds } from './joints.js';
import { fitKitJoints } from './kit/kit-equipment.js';
import { isKitRun } from './kit/kit-pieces.js';
import { KitRun } from './kit/kit-run.js';
import { Layout } from './layout.js';
import { Marks } from './marks.js';
import { WARNING_FINISH } from './palette.js';
import type { Dressing, Hold, Item, PlainEnd } from './piece.js';
import { runOf, type Run } from './run.js';
import { fitSleeves } from './sleeves.js';
import { fitSupports } from './supports/fit-supports.js';
import { fitTrunnions } from './supports/trunnions.js';
import type { Surroundings } from './surroundings.js';
import { addTube, spansLeft, type Gaps } from './tube.js';

function gapsOf(assemblies: Assembly[]): Gaps {
  const gaps: Gaps = new Map();
  for (const { span, gap } of assemblies) {
    if (!gap || span.bend) continue;
    if (!gaps.has(span)) gaps.set(span, []);
    gaps.get(span)!.push(gap);
  }
  return gaps;
}

/** The run is not drawn inside its end fittings, but it is ordered from end to end and cut to fit on site. */
function billFullLength({ items }: Dressing, run: Run, endFittings: Assembly[]): void {
  const stock = items.find(({ length }) => length !== undefined);
  const drawn = spansLeft(run, gapsOf(endFittings)).reduce((total, { length }) => total + length, 0);
  if (stock) stock.length! += run.length - drawn;
}

function itemOf(assembly: Assembly, name: string, firstSolid: number): Item {
  const { id, kind, added, type, part, home, station, toward = station.up } = assembly;
  const item: Item = young({ name, point: station.point });
  if (id === undefined) return item;
  item.id = id;
  item.solids = [firstSolid, firstSolid + assembly.solids.length];
  if (kind) item.editable = { kind, added, type, part, forward: station.forward, toward, home };
  if (kind === 'valve' || kind === 'checkValve') item.top = toward;
  return item;
}

function addAssemblies({ pieces, items, solids }: Dressing, assemblies: Assembly[]): void {
  for (const assembly of assemblies) {
    const { name } = assembly;
    const item = name === undefined ? undefined : items.push(itemOf(assembly, name, solids.length)) - 1;
    for (const piece of assembly.pieces) {
      if (item !== undefined) piece.item = item;
      pieces.push(piece);
    }
    for (const solid of assembly.solids) solids.push(young(solid));
  }
}

/** Fits what has only one possible place. Everything else makes way for it. */
function fitFixedItems(layout: Layout, marks: Marks, connections: Connections): FixedItems {
  makeWayForJunctions(layout, connections);
  const frames = makeWayForFrames(layout, connections.holds);
  const firstEnd = layout.assemblies.length;
  const plainEnds = fitEnds(layout, connections.takes);
  const endFittings = layout.assemblies.slice(firstEnd);
  fitSleeves(layout);
  const kitRun = layout.run.pipe.kitRoom && new KitRun(layout, marks);
  if (!kitRun?.hasBends) fitElbowJoints(layout);
  return { frames, endFittings, plainEnds, kitRun };
}

interface FixedItems {
  frames: Frames;
  endFittings: Assembly[];
  plainEnds: PlainEnd[];
  kitRun?: KitRun;
}

/** Fits a pipe's hand-placed items alone, so that the automatic items of all pipes can keep clear of them. */
export function placeByHand(run: Run, surroundings: Surroundings, connections: Connections): Assembly[] {
  if (!run.pipe.added?.length) return [];
  const [layout, marks] = [new Layout(run, surroundings), new Marks(run)];
  fitFixedItems(layout, marks, { ...connections, holds: [] });
  for (const assembly of layout.assemblies) if (assembly.kind) layout.remove(assembly);
  return fitPlacedItems(layout, marks, connections.siblings);
}

const holdsOf = (frames: Assembly[], edit?: Hold['edit']): Hold[] =>
  frames.flatMap(({ holds = [] }) => (edit ? holds.map((hold) => ({ edit, ...hold })) : holds));

/** Places every piece of a pipe. Items that were placed by hand already must be those of this same run. */
export function* dressPipe(run: Run, surroundings: Surroundings, connections = noConnections()): Steps<Dressing> {
  if (isFlexible(run.pipe)) return dressCable(run.pipe, run.line, surroundings);
  const placed = connections.placed ?? placeByHand(run, surroundings, connections);
  const layout = new Layout(run, surroundings);
  const marks = new Marks(run);
  const others = connections.siblings;

  // Later items make way for earlier ones, so the least important come last.
  const { frames, endFittings, plainEnds, kitRun } = fitFixedItems(layout, marks, connections);
  yield;
  fitEquipment(layout, marks);
  yield;
  fitTrunnions(layout);
  yield* fitSupports(layout, connections, others, frames.planned);
  const hasOwnJoints = !fitKitJoints(layout, marks) && !isKitRun(run);
  if (hasOwnJoints) fitJoints(layout, marks);
  numberItems(layout.assemblies);
  const removed = applyHandEdits(layout, marks, { placed, spacers: frames.spacers, others });
  if (hasOwnJoints) fitWelds(layout, marks);
  fitJacketBands(layout, marks);

  const { assemblies } = layout;
  const gaps = gapsOf(assemblies);
  const supports = [...assemblies, ...removed]
    .filter(({ kind }) => kind === 'support' || kind === 'trunnion')
    .map(({ span, along }) => span.distance + along);
  const supportedAt = [...frames.planned, ...frames.added, ...supports];
  const dressing: Dressing = young({ pieces: [], items: [], solids: [], supportedAt });
  if (kitRun) kitRun.add(dressing, gaps, connections.takes);
  else addRun(dressing, run, gaps);
  if (!isKitRun(run)) billFullLength(dressing, run, endFittings);
  addAssemblies(dressing, assemblies);
  addFittings(dressing, connections.fittings);
  if (plainEnds.length > 0) dressing.plainEnds = plainEnds;
  if (others.length > 0) {
    const automatic = assemblies.filter(({ added }) => added === undefined);
    dressing.holds = [...holdsOf(automatic), ...holdsOf(placed, 'added'), ...holdsOf(removed, 'removed')];
  }
  return dressing;
}

/** The cosine below which a corner turns right back, so that no bend can round it. */
const FOLD = -1 + 1e-9;

function splitAtFolds(line: Centreline): Centreline[] {
  const { points, radii } = line;
  const headings = points.slice(1).map((point, i) => heading(points[i], point));
  const starts = headings.flatMap((way, i) => (i === 0 || dot(way, headings[i - 1]) < FOLD ? i : []));
  if (starts.length <= 1) return [line];
  return starts.map((from, i) => {
    const to = starts[i + 1] ?? headings.length;
    const part = { points: points.slice(from, to + 1), radii: [0, ...radii.slice(from + 1, to), 0] };
    return { ...line, ...part, closed: false, up: uprightTo(headings[from]) };
  });
}

/** The bare run of a pipe that found no route, in a warning colour. There is nothing to order, so it has no items. */
export function dressFailedRoute(pipe: Pipe, line: Centreline): Dressing {
  const dressing: Dressing = { pieces: [], items: [], solids: [] };
  for (const part of splitAtFolds(line)) addTube(dressing, runOf(pipe, part), WARNING_FINISH, new Map());
  return { ...dressing, items: [], pieces: dressing.pieces.map((piece) => ({ ...piece, item: undefined })) };
}
