import { partsFitting, partsOf, type KitPart } from '../../kit/kit.js';
import { WEAR_VARIANTS } from '../../kit/wear-skin.js';
import { angleBetween, cross, dot, rotateAbout, type Vec3 } from '../../math/vec3.js';
import type { Matrix } from '../../math/matrix.js';
import { kitPartName, type KitForm } from '../../parts/kit-parts.js';

import type { Station } from '../../route/spans.js';
import type { Jig } from '../assembly.js';
import type { Finish, RigidPiece } from '../piece.js';
import type { Run } from '../run.js';

/** Radians by which two sections that are not round may be out of roll. */
const ROLL_PLAY = 0.03;
const STEEL_ROLES: KitPart['role'][] = ['grille', 'support', 'label', 'end-piece'];
const BARE_STEEL = '#9da2a6';
/** Its multiples spread evenly and never repeat. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The parts of a role that have a pipe's section. */
export const kitPartsFor = ({ kit, section }: Run, role: KitPart['role']): KitPart[] =>
  kit ? partsFitting(kit, role, section) : [];

/** The loose meshes of a role, which suit any section. */
export const loosePartsFor = ({ kit }: Run, role: KitPart['role']): KitPart[] => (kit ? partsOf(kit, role) : []);

/** Whether the run itself is made of a kit. One with no straight only replaces some of the built-in parts. */
export const isKitRun = (run: Run): boolean => !!run.pipe.kitRoom && kitPartsFor(run, 'straight').length > 0;

/** The length of the longest flange on the kit's straights, in metres. */
export const flangeLength = (run: Run): number =>
  run.size *
  Math.max(0, ...kitPartsFor(run, 'straight').map(({ plain, length }) => Math.max(plain![0], length - plain![1])));

const namesByPart = new WeakMap<KitPart, Map<string, string[]>>();

/** The names of a part's meshes: one for each material that this form of it has, and one for its wear. */
function meshNames({ pipe, assets, palette }: Run, part: KitPart, form: KitForm, distance: number): string[] {
  const skin =
    palette.kit.wear > 0 ? [-1 - Math.floor(WEAR_VARIANTS * ((GOLDEN * Math.round(10 * Math.abs(distance))) % 1))] : [];
  const known = namesByPart.get(part) ?? namesByPart.set(part, new Map()).get(part)!;
  const key = `${form.map((value) => Math.round(value * 1e5)).join()} ${skin.join()} ${pipe.kit}`;
  if (!known.has(key)) {
    const names = [...part.materials.keys(), ...skin].map((material) =>
      kitPartName(pipe.kit, part.name, material, form),
    );
    known.set(
      key,
      names.filter((name) => assets.part(name).mesh(0).indices.length > 0),
    );
  }
  return known.get(key)!;
}

/** A part that came with no material is painted. */
function finishFor({ palette, pipe }: Run, { role, materials }: KitPart): Finish {
  if (!materials.every(({ isBare }) => isBare)) return palette.kit;
  return {
    ...palette.kit,
    color: role === 'handwheel' ? palette.handle.color : STEEL_ROLES.includes(role) ? BARE_STEEL : pipe.color,
  };
}

export const kitPieces = (run: Run, part: KitPart, form: KitForm, matrix: Matrix, distance: number): RigidPiece[] =>
  meshNames(run, part, form, distance).map((name) => ({ part: name, matrix, finish: finishFor(run, part), distance }));

/** Places a whole part with its first port at the jig's origin. */
export function putKitPart(jig: Jig, run: Run, part: KitPart, size: Vec3 | number): void {
  for (const name of meshNames(run, part, [], jig.assembly.along))
    jig.put(name, finishFor(run, part), [0, 0, 0], typeof size === 'number' ? [size, size, size] : size);
}

/** Whether a part whose top is `up` meets the run's section at a station corner to corner. */
export function meetsInRoll(
  run: Run,
  { ports: [{ symmetry }] }: KitPart,
  up: Vec3,
  station: Pick<Station, 'up'>,
): boolean {
  if (!symmetry || (run.section.round && !isKitRun(run))) return true;
  const turns = (angleBetween(up, station.up) * symmetry) / (2 * Math.PI);
  return (Math.abs(turns - Math.round(turns)) * 2 * Math.PI) / symmetry < ROLL_PLAY;
}

/** The top that a part needs along `forward` for its own direction `own`, in its XY plane, to point `toward`. */
export const topTurning = (own: Vec3, forward: Vec3, toward: Vec3): Vec3 =>
  rotateAbout(toward, forward, Math.atan2(own[0], own[1]));

/** The angle of a direction in a station's section, from its side toward its top. */
export const angleInSection = ({ forward, up }: Station, direction: Vec3): number =>
  Math.atan2(dot(direction, up), dot(direction, cross(up, forward)));

export const pickBy = <Choice>(choices: Choice[], share: number): Choice => choices[Math.floor(share * choices.length)];
