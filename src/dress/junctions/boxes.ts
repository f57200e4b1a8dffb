import { advance, cross, dot, normalize, type Vec3 } from '../../math/vec3.js';
import { spread } from '../hull.js';
import { frameLip } from '../joints.js';
import { reachToward } from '../run.js';
import { reachWithin, type Limb, type Workpiece } from './workpiece.js';

const SQUARE_ON = 0.9998;
/** How far the flare at the root of a branch duct reaches, in widths of the branch. */
const FLARE = 0.25;

/** The 45° cheeks that ease air into a branch, where it leaves a duct square on and the duct is deep enough to hide their backs. */
function addFlare(work: Workpiece, limb: Limb, skin: number, reach: number): void {
  const [lead] = work.limbs;
  const { section, spans, palette } = limb.run;
  const normal = cross(limb.outward, lead.outward);
  const [half, depth] = [lead.outward, normal].map((axis) => reachToward(section, spans[0], axis));
  const corner = half * (1 + 2 * FLARE);
  if (corner > 2 * skin || skin + corner - half > reach - limb.mouth.half) return;
  const side = Math.SQRT2 * corner;
  const diagonal = normalize(advance(limb.outward, lead.outward, 1));
  work.draw(limb, skin, (jig) => {
    const turned = jig.at([0, 0, 0], diagonal, normal);
    turned.put('box', palette.skin, [0, 0, 0], [side, 1.98 * depth, side]);
    turned.encloseInBox();
  });
}

/** A sheet box that holds the end of every arm, whatever their sections and angles. */
export function makeBoxHub(work: Workpiece): void {
  const { limbs } = work;
  const [lead] = limbs;
  const { up } = lead.run.spans[0];
  const axes = [cross(up, lead.outward), up, lead.outward];
  const lip = frameLip(lead.run);
  const reachAlong = (axis: Vec3): number =>
    limbs.reduce((most, { run }) => Math.max(most, spread(run.spans[0], run.section, axis)), 0);
  const halves = axes.map((axis) => reachAlong(axis) + lip / 12);
  const pair = work.findRun();
  const reachOf = (limb: Limb): number => {
    const box = axes.reduce((total, axis, i) => total + halves[i] * Math.abs(dot(axis, limb.outward)), 0);
    const widest = limb === lead || pair?.includes(limb) ? 2 * halves[2] : limb.run.size;
    return reachWithin(limb, Math.max(box, work.crotchOf(limb)) + FLARE * widest + 1.5 * limb.mouth.half);
  };

  const isDuct = lead.run.shape.section === 'box';
  const ductName = limbs.length > 2 ? `duct ${work.shapeName}` : pair ? 'duct transition' : 'duct corner box';
  work.list(isDuct ? ductName : 'junction box');
  // On a straight run, the box is the whole length of the fitting.
  const isSleeve = isDuct && pair?.[0] === lead && limbs.length > 2;
  const [ahead, behind] = isSleeve ? pair.map((limb) => Math.max(halves[2], reachOf(limb))) : [halves[2], halves[2]];
  const finish = lead.run.palette.casting;
  work.draw(lead, 0, (jig) => {
    jig.put('box', finish, [0, 0, (ahead - behind) / 2], [2 * halves[0], 2 * halves[1], ahead + behind]);
    jig.encloseInBox();
  });
  for (const limb of limbs) {
    const reach = reachOf(limb);
    const face = axes.findIndex((axis) => Math.abs(dot(axis, limb.outward)) > SQUARE_ON);
    const skin = face === 2 ? (dot(limb.outward, lead.outward) > 0 ? ahead : behind) : (halves[face] ?? 0);
    if (isSleeve && (face === 0 || face === 1) && !limb.run.section.round) addFlare(work, limb, skin, reach);
    work.close(limb, reach, Math.min(reach, Math.max(0, skin - lip / 4)));
  }
}

/** Pipes and conduits that leave a tray end in a gland box on its rail. The tray itself is not cut. */
export function makeTrayOutlets(work: Workpiece): void {
  const [lead] = work.limbs;
  const widest = work.limbs.reduce((most, { isEnd, run }) => Math.max(most, isEnd ? run.size : 0), 0);
  for (const limb of work.limbs) {
    if (!limb.isEnd) {
      work.take(limb, 0, 1.5 * widest);
      continue;
    }
    const { section, size } = limb.run;
    const skin = spread(lead.run.spans[0], lead.run.section, limb.outward);
    const [rim, depth] = [0.5 * Math.min(section.width, section.height), 0.6 * size];
    work.list('tray outlet');
    work.draw(limb, skin, (jig) => {
      jig.put('box', lead.run.palette.body, [0, 0, 0.4 * depth], [section.width + rim, section.height + rim, depth]);
      jig.encloseInBox();
    });
    const reach = reachWithin(limb, skin + 0.9 * depth + limb.mouth.half);
    work.close(limb, reach, Math.min(reach, skin + depth / 2));
  }
}
