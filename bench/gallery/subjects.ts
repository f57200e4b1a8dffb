import type { Dressing, Piece } from '../../src/dress/piece.js';
import { emptyBounds, include } from '../../src/math/bounds.js';
import { distance, lerp, type Vec3 } from '../../src/math/vec3.js';
import { AssetLibrary } from '../../src/parts/asset-library.js';
import type { PipeSpec } from '../../src/project/pipe.js';
import { BUILT_IN_PRESETS } from '../../src/project/presets.js';
import { sectionOf } from '../../src/project/section.js';
import { centrelineThrough } from '../../src/route/centreline-through.js';
import { drapeOfLength, pointsOf } from '../../src/route/hang/catenary.js';
import { thinned } from '../../src/route/hang/polyline.js';
import { boundsOfPiece } from '../../src/view/piece-bounds.js';
import { isFlexible } from '../../src/project/styles.js';
import type { Framing, Stage } from '../../test/browser/studio/shot.js';
import {
  ACROSS_THE_ROOM,
  exhibit,
  lookAt,
  closeUpSample,
  SHOWROOM,
  type Exhibit,
} from '../../test/browser/studio/showroom.js';

const assets = new AssetLibrary();

export interface Subject {
  name: string;
  stage: Stage;
  near: Framing;
  far: Framing;
}

/** The camera's distance over the size of what it frames, close up. */
const CLOSE_UP = 1.75;
const ROOM_WIDTH = 5;

const staged = ({ dressing }: Exhibit): Stage => ({
  pipes: [{ name: 'exhibit', pieces: dressing.pieces }],
  level: SHOWROOM,
  shadows: true,
});

export function frameAll(pieces: Piece[], leastSize = 0): { centre: Vec3; away: number } {
  const { min, max } = pieces.map((piece) => boundsOfPiece(piece, assets)).reduce(include, emptyBounds());
  return { centre: lerp(min, max, 0.5), away: CLOSE_UP * Math.max(leastSize, distance(min, max)) };
}

export interface PresetSubject extends Subject {
  /** A whole run, for across the room. */
  farStage: Stage;
  /** For a small picture. */
  closer: Framing;
}

/** A cable that sags across the room. */
function hungAcross(settings: Partial<PipeSpec>): Exhibit {
  const ends = [{ x: -3.5, y: 2.4 }, { x: 2.5, y: 2.6 }]; // prettier-ignore
  const points = thinned(pointsOf(ends, drapeOfLength(ends, 6.7), []).map(({ x, y }): Vec3 => [x, y, 0]));
  return exhibit(settings, points, centrelineThrough(points, { bendRadius: 10 }));
}

export function presetSubject(name: string, settings: Partial<PipeSpec>): PresetSubject {
  const { sample, near } = closeUpSample(settings);
  const [x, y, z] = near.to;
  const closer = isFlexible(sample.pipe) ? near : lookAt([1.15 * x, 0.94 * y, z], 0.68 * distance(near.from, near.to));
  const whole = isFlexible(sample.pipe) ? hungAcross(settings) : exhibit(settings);
  return { name, stage: staged(sample), near, closer, farStage: staged(whole), far: ACROSS_THE_ROOM };
}

export const presetSubjects = (): PresetSubject[] =>
  Object.keys(BUILT_IN_PRESETS).map((preset) => presetSubject(preset, { preset }));

const BARE = { labelEvery: 0, flangeEvery: 0, supports: 'none', wear: 0.2 } as const;
// prettier-ignore
const JOGS: Vec3[] = [[-3, 1, 0], [-1, 1, 0], [0, 2, 0], [2, 2, 0], [3, 1.6, 0]];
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
    { style: 'duct', startFitting: 'grille' },
    { style: 'duct', startFitting: 'diffuser' },
    { style: 'painted', color: '#b3231f', diameter: 0.034, startFitting: 'sprinkler-head' },
    { style: 'pvc', startFitting: 'floor-drain' },
    { style: 'copper', diameter: 0.022, startFitting: 'tap' },
    { style: 'steel', diameter: 0.025, startFitting: 'electrical-box' },
    { style: 'rusted', wear: 0.8, startFitting: 'broken' },
  ];
  return [
    ...settings.map((each) => exhibit({ ...BARE, ...each })),
    exhibit({ ...BARE, style: 'painted' }, JOGS),
    exhibit(BARE, THROUGH_THE_WALL, { crossings: [{ entry: [0, 1.2, -0.7], exit: [0, 1.2, -0.9] }] }),
  ];
}

/** A subject for each item that is not sold by length, the most compact first. */
export function itemSubjects(dressing: Dressing, stage: Stage, leastSize: number): Subject[] {
  const subjects = dressing.items.flatMap(({ name, length }, item) => {
    const pieces = dressing.pieces.filter((piece) => piece.item === item);
    if (length !== undefined || pieces.length === 0) return [];
    const { centre, away } = frameAll(pieces, leastSize);
    return { name, stage, near: lookAt(centre, away), far: lookAt(centre, Math.max(ROOM_WIDTH, 2 * away)) };
  });
  return subjects.sort((a, b) => distance(a.near.from, a.near.to) - distance(b.near.from, b.near.to));
}

export const firstOfEachName = (subjects: Subject[]): Subject[] =>
  subjects.filter(({ name }, i) => subjects.findIndex((other) => other.name === name) === i);

export const partSubjects = (): Subject[] =>
  firstOfEachName(
    catalogue().flatMap((each) => itemSubjects(each.dressing, staged(each), 3.5 * sectionOf(each.pipe).height)),
  ).sort((a, b) => a.name.localeCompare(b.name, 'en'));
