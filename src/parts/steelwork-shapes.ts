// Each of these fills the unit cube round the origin, unless it says otherwise.
import { placement } from '../math/matrix.js';
import type { Vec3 } from '../math/vec3.js';
import { iSection, SQUARE, type Corner } from './profiles.js';
import { box, closedCylinder, face, lids, merge, moved, prism, rectangle, regularPolygon } from './shapes.js';
import { repeatedRound, shifted, walls, type Shape } from './shapes.js';

export const block = (): Shape => box([1, 1, 1]);

export const nut = (): Shape => prism(regularPolygon(0.5, 6), -0.5, 0.5);

/** An I-beam along Z, with its web along Y. */
export function beam(): Shape {
  const [web, lip] = [0.06, 0.39];
  const thickness = 0.5 - lip;
  const ends = [-1, 1].map((side) => rectangle(1, thickness, [0, side * (lip + thickness / 2)]));
  const lidShapes = [...ends, rectangle(2 * web, 2 * lip)].map((corners) => lids(corners, -0.5, 0.5));
  return merge(walls(iSection(web, lip), -0.5, 0.5), ...lidShapes);
}

/** A channel along Z that opens toward -Y. */
export function channel(): Shape {
  const inner = 0.38;
  const wall = 0.5 - inner;
  // prettier-ignore
  const outline: Corner[] = [...SQUARE, [-inner, -0.5], [-inner, inner], [inner, inner], [inner, -0.5]];
  const legs = [-1, 1].map((side) => rectangle(wall, 1, [side * (inner + wall / 2), 0]));
  const back = rectangle(2 * inner, wall, [0, inner + wall / 2]);
  return merge(walls(outline, -0.5, 0.5), ...[...legs, back].map((corners) => lids(corners, -0.5, 0.5)));
}

/** The share of an anchor plate's height that is plate; its bolts take the rest. */
export const ANCHOR_PLATE_SHARE = 0.45;

/** The radii of the circle that its bolts lie on, and of their heads. */
export const ANCHOR_BOLT = { circle: 0.52, nut: 0.075 };

/** A plate that lies on a surface at -Z, with a bolt in each corner. */
export function anchorPlate(): Shape {
  const top = ANCHOR_PLATE_SHARE - 0.5;
  const head = regularPolygon(ANCHOR_BOLT.nut, 6);
  const bolt = merge(walls(head, top, 0.5), face(head.map(([x, y]) => [x, y, 0.5])));
  return merge(prism(SQUARE, -0.5, top), repeatedRound(shifted(bolt, [0, ANCHOR_BOLT.circle, 0]), 4));
}

/** How far a clamp's ears reach from its axis. */
export const CLAMP_REACH = 0.74;

/** A strap of unit diameter round Z, whose halves are bolted through ears on ±X. */
export function clamp(sides: number): Shape {
  const strap = closedCylinder(0.5, -0.5, 0.5, Math.max(sides, 16));
  const bolt = moved(prism(regularPolygon(0.065, 6), -0.12, 0.12), placement([0, 0, 0], [90, 0, 0]));
  const stretched = { ...bolt, vertices: bolt.vertices.map(widenAlongZ) };
  const ears = [-1, 1].map((side) => box([0.26, 0.1, 0.98], [side * (CLAMP_REACH - 0.13), 0, 0]));
  const bolts = sides < 12 ? [] : [-1, 1].map((side) => shifted(stretched, [side * (CLAMP_REACH - 0.11), 0, 0]));
  return merge(strap, ...ears, ...bolts);
}

/** A clamp is drawn this many times as wide as it is long, so its bolts are modelled stretched to come out even. */
export const CLAMP_ASPECT = 3.2;

function widenAlongZ(vertex: Shape['vertices'][number]): Shape['vertices'][number] {
  const [x, y, z] = vertex.position;
  const [nx, ny, nz] = vertex.normal;
  const size = Math.hypot(nx, ny, nz / CLAMP_ASPECT);
  const normal: Vec3 = [nx / size, ny / size, nz / CLAMP_ASPECT / size];
  return { ...vertex, position: [x, y, z * CLAMP_ASPECT], normal };
}

/** The cut end of a duct, at +Z: its edge, and enough of its inside to look hollow. */
export function ductMouth(): Shape {
  const inner = rectangle(0.97, 0.97);
  const lips = SQUARE.map((corner, i) => {
    const next = (i + 1) % 4;
    return face([corner, SQUARE[next], inner[next], inner[i]].map(([x, y]) => [x, y, 0.5]));
  });
  return merge(...lips, walls([...inner].reverse(), -0.5, 0.5), face(inner.map(([x, y]) => [x, y, -0.5])));
}

/** A ridge round a duct, whose edges sink into the sheet. */
export function bead(): Shape {
  const foot = rectangle(0.92, 0.92);
  const slopes = SQUARE.flatMap((corner, i) => {
    const next = (i + 1) % 4;
    const slope = (z: number): Vec3[] => [
      [...foot[i], z],
      [...foot[next], z],
      [...SQUARE[next], 0],
      [...corner, 0],
    ];
    return [face(slope(-0.5)), face(slope(0.5).reverse())];
  });
  return merge(...slopes);
}
