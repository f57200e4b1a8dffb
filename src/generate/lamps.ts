import type { Vec3 } from '../math/vec3.js';
import type { GenerateSettings } from '../project/generate-settings.js';
import { setNamed, tryAtWall, tryPlace } from './place-furniture.js';
import { BESIDE_DOOR } from './props/fittings.js';
import { alongOf, middles, type Face, type Space } from './space.js';
import type { Theme } from './theme.js';
import { addPilasters, baysOf } from './trim.js';

/** Metres by which a lamp may move to get past a pilaster, a window or a nozzle. */
const NUDGES = [0, 0.45, -0.45, 0.9, -0.9];
const PENDANT_SPACING = 4.5;

const isWithin = ({ from, to }: Face, along: number): boolean => from < along && along < to;

/** Puts lamps beside the doors and at the hallway's ends, and then fills the gaps at the set spacing. */
export function addHallwayLamps(hallway: Space, theme: Theme, { lampSpacing }: GenerateSettings): void {
  const lamp = setNamed(theme, theme.fittings.lamp);
  const { lengthAxis, inner, faces } = hallway;
  const sides = faces.filter(({ side }) => alongOf(side) === lengthAxis);
  const lit: number[] = [];
  const tryOn = (face: Face, along: number): boolean =>
    isWithin(face, along) && tryAtWall(hallway, lamp, face, along, 'none') && lit.push(along) > 0;
  let wantedSide = 0;
  const addNear = (along: number): void => {
    const near = sides.filter((face) => isWithin(face, along));
    near.sort((a, b) => ((a.side & 1) ^ wantedSide) - ((b.side & 1) ^ wantedSide));
    if (NUDGES.some((nudge) => near.some((face) => tryOn(face, along + nudge)))) wantedSide ^= 1;
  };

  for (const face of sides)
    for (const door of face.doors) for (const way of [-1, 1]) tryOn(face, door + way * BESIDE_DOOR);
  addPilasters(hallway);
  [inner.min[lengthAxis], inner.max[lengthAxis]].forEach((end, which) => {
    const endWall = faces.find(({ side }) => alongOf(side) !== lengthAxis && (side & 1) === which);
    const inward = end + (which === 0 ? 1 : -1);
    if (endWall && tryAtWall(hallway, lamp, endWall, (endWall.from + endWall.to) / 2, 'none')) lit.push(end);
    else if (!lit.some((along) => Math.abs(along - inward) < BESIDE_DOOR)) addNear(inward);
  });

  const marks = [inner.min[lengthAxis], ...lit, inner.max[lengthAxis]].sort((a, b) => a - b);
  for (let next = 1; next < marks.length; next++) {
    const gap = marks[next] - marks[next - 1];
    const stretches = Math.round(gap / lampSpacing);
    for (let index = 1; index < stretches; index++) addNear(marks[next - 1] + (gap * index) / stretches);
  }
}

/** Hangs pendant lamps between the beams, or puts lamps on the walls if the room has no pendant. */
export function addRoomLamps(room: Space, theme: Theme, { lampSpacing }: GenerateSettings): void {
  const { pendant } = theme.rooms[room.function];
  const { inner, lengthAxis, claims } = room;
  if (pendant) {
    const set = setNamed(theme, pendant);
    const across = 2 - lengthAxis;
    for (const along of baysOf(room)) {
      for (const aside of middles(inner.min[across], inner.max[across], PENDANT_SPACING)) {
        NUDGES.some((nudge) => {
          const position = [along, inner.max[1], along].with(across, aside + nudge) as Vec3;
          return tryPlace(room, set, { position, turns: lengthAxis === 0 ? 1 : 0, access: 'none', claims });
        });
      }
    }
    return;
  }
  const lamp = setNamed(theme, theme.fittings.lamp);
  for (const face of room.faces) {
    for (const along of middles(face.from, face.to, lampSpacing + 1))
      [...NUDGES, -BESIDE_DOOR, BESIDE_DOOR].some((nudge) => tryAtWall(room, lamp, face, along + nudge, 'none'));
  }
}
