import type { Dressing, Piece } from '../../src/dress/piece.js';
import { emptyBounds, include } from '../../src/math/bounds.js';
import { advance, distance, lerp, normalize, type Vec3 } from '../../src/math/vec3.js';
import type { PipeSpec } from '../../src/project/pipe.js';
import { BUILT_IN_PRESETS } from '../../src/project/presets.js';
import { sectionOf } from '../../src/project/section.js';
import { boundsOfPiece } from '../../src/view/piece-bounds.js';
import type { Shot, Stage } from '../../test/browser/studio/shot.js';
import { ACROSS_THE_ROOM, exhibit, SHOWROOM, type Exhibit } from '../../test/browser/studio/showroom.js';

export type Framing = Pick<Shot, 'from' | 'to'>;

export interface Subject {
  name: string;
  stage: Stage;
  near: Framing;
  far: Framing;
}

const CLOSE_UP_SIDE = normalize([-0.55, 0.3, 1]);
/** The camera's distance over the size of what it frames, close up. */
const CLOSE_UP = 1.75;
const ROOM_WIDTH = 5;

const staged = ({ dressing }: Exhibit): Stage => ({
  pipes: [{ name: 'exhibit', pieces: dressing.pieces }],
  level: SHOWROOM,
  shadows: true,
});

export const lookAt = (to: Vec3, away: number, side = CLOSE_UP_SIDE): Framing => ({
  from: advance(to, side, away),
  to,
});

export function frameAll(pieces: Piece[], leastSize = 0): { centre: Vec3; away: number } {
  const { min, max } = pieces.map(boundsOfPiece).reduce(include, emptyBounds());
  return { centre: lerp(min, max, 0.5), away: CLOSE_UP * Math.max(leastSize, distance(min, max)) };
}

/** A short run, scaled to the pipe, with an elbow and as much of the preset's equipment as one picture holds. */
export function presetSample(preset: string): { sample: Exhibit; near: Framing } {
  const { pipe } = exhibit({ preset });
  const { round, width } = sectionOf(pipe);
  const size = round ? width : width / 2.4;
  const hasValves = pipe.valveEvery + pipe.valveChance > 0;
  const hasGauges = pipe.gaugeEvery + pipe.gaugeChance > 0;
  const length = 17 * size;
  const settings: Partial<PipeSpec> = {
    preset,
    valveAtStart: hasValves,
    valveEvery: 0,
    valveChance: 0,
    gaugeEvery: hasGauges ? 0.95 * length : 0,
    labelEvery: pipe.labelEvery && 1.45 * length,
    flangeEvery: hasValves || hasGauges ? 0 : 0.45 * length,
  };
  const height = 5 * size;
  const points: Vec3[] = [[-length, height, 0], [0, height, 0], [0, 2.9, 0]]; // prettier-ignore
  return { sample: exhibit(settings, points), near: lookAt([-0.56 * length, height + size, 0], 1.05 * length) };
}

/** Each preset twice: a sample for close up, and a whole run for across the room. */
export function presetSubjects(): (Subject & { farStage: Stage })[] {
  return Object.keys(BUILT_IN_PRESETS).map((name) => {
    const { sample, near } = presetSample(name);
    return { name, stage: staged(sample), near, farStage: staged(exhibit({ preset: name })), far: ACROSS_THE_ROOM };
  });
}

const BARE = { labelEvery: 0, flangeEvery: 0, supports: 'none', wear: 0.2 } as const;
// prettier-ignore
const JOGS: Vec3[] = [[-3, 1, 0], [-1, 1, 0], [0, 2, 0], [2, 2, 0], [3, 1.6, 0], [3, 0, 0]];
const THROUGH_THE_WALL: Vec3[] = [[0, 1.2, 2], [0, 1.2, -2]]; // prettier-ignore

/** Pipes that between them have every kind of part. The first to have a part shows it. */
function catalogue(): Exhibit[] {
  const settings: Partial<PipeSpec>[] = [
    { style: 'painted', flangeEvery: 3, valveEvery: 4, valveType: 'gate', gaugeEvery: 5, hazardStripes: true },
    { style: 'steel', weldEvery: 2, valveEvery: 4, valveType: 'ball', startFitting: 'cap', elbowType: 'short' },
    { style: 'painted', color: '#2f6b4a', valveEvery: 4, valveType: 'butterfly', checkValveChance: 1 },
    ...[1, 2, 3].map((seed) => ({ style: 'steel' as const, drainVentChance: 1, seed, startFitting: 'none' as const })),
    { style: 'steel', labelEvery: 4, labelStyle: 'wrap', service: 'gas', supports: 'floor', trunnions: true },
    { style: 'steel', labelEvery: 4, labelStyle: 'plate', service: 'air', label: 'Luft 6 bar', supports: 'ceiling' },
    { style: 'painted', supports: 'wall' },
    { style: 'steel', insulated: true, supports: 'floor' },
    { style: 'copper', diameter: 0.04, flangeEvery: 2 },
    { style: 'conduit', flangeEvery: 2 },
    { style: 'tray', flangeEvery: 2, supports: 'ceiling' },
    { style: 'duct', flangeEvery: 2 },
  ];
  return [
    ...settings.map((each) => exhibit({ ...BARE, ...each })),
    exhibit({ ...BARE, style: 'painted' }, JOGS),
    exhibit(BARE, THROUGH_THE_WALL, { crossings: [{ entry: [0, 1.2, -0.7], exit: [0, 1.2, -0.9] }] }),
  ];
}

/** One subject for each kind of item that is not sold by length. */
export function itemSubjects(dressing: Dressing, stage: Stage, leastSize: number): Subject[] {
  return dressing.items.flatMap(({ name, length }, item) => {
    const pieces = dressing.pieces.filter((piece) => piece.item === item);
    if (length !== undefined || pieces.length === 0) return [];
    const { centre, away } = frameAll(pieces, leastSize);
    return { name, stage, near: lookAt(centre, away), far: lookAt(centre, Math.max(ROOM_WIDTH, 2 * away)) };
  });
}

export const firstOfEachName = (subjects: Subject[]): Subject[] =>
  subjects.filter(({ name }, i) => subjects.findIndex((other) => other.name === name) === i);

export const partSubjects = (): Subject[] =>
  firstOfEachName(
    catalogue().flatMap((each) => itemSubjects(each.dressing, staged(each), 3.5 * sectionOf(each.pipe).height)),
  );
