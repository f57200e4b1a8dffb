// The smallest way to join branches to a straight run. Apart from a short neck, it stays inside the pipes' own sections.
import { cross, dot, normalize } from '../../math/vec3.js';
import { isLadder } from '../../project/styles.js';
import { reachToward } from '../run.js';
import { reachWithin, type FittingBuilder, type Port } from './fitting-builder.js';
import { REDUCER_LENGTH, stackCones } from './round.js';

/** A neck's diameter, as a share of the narrowest side of the two pipes. */
const NECK = 0.9;
/** The thickness of the plate that closes a tray or duct, as a share of its narrowest side. */
const PLATE = 0.06;

const narrowestOf = ({ run }: Port): number => Math.min(run.section.width, run.section.height);

/** Whether the end of a branch is hidden inside the host when it is drawn to the host's centreline. */
function hidesIn(branch: Port, host: Port): boolean {
  if (isLadder(host.pipe) || isLadder(branch.pipe)) return false;
  const normal = normalize(cross(branch.outward, host.outward));
  const [own, hosts] = [branch, host].map(({ run }) => reachToward(run.section, run.spans[0], normal));
  const isSquare = Math.abs(dot(branch.outward, host.outward)) < 0.05;
  return isSquare ? own <= hosts : branch.run.size <= narrowestOf(host);
}

/** A branch that is too large for its host begins beside it, and a neck of the host's size joins the two. */
function addAdapter(builder: FittingBuilder, branch: Port, host: Port): void {
  const { section, palette, size } = branch.run;
  const neck = NECK * Math.min(narrowestOf(branch), narrowestOf(host));
  const from = reachWithin(branch, builder.crotchOf(branch) + neck / 8);
  const length = section.round ? REDUCER_LENGTH * (size - neck) : PLATE * narrowestOf(branch);
  const to = Math.min(from + Math.max(length, neck / 8), branch.room);
  if (to <= from) return builder.take(branch, 0, 0);
  // A ladder is open, so a neck stops in its rail.
  const root = isLadder(host.pipe) ? Math.min(0.98 * builder.crotchOf(branch), from) : 0;
  builder.draw(branch, 0, (jig) => jig.stack('cylinder', palette.casting, neck, root, to));
  builder.draw(branch, to, (jig) => {
    if (section.round) stackCones(jig.reversed(), palette.casting, size, neck, to - from);
    else jig.put('box', palette.casting, [0, 0, (from - to) / 2], [section.width, section.height, to - from]);
  });
  builder.take(branch, to, to + size / 4);
}

export function makeStubIn(builder: FittingBuilder, run: [Port, Port]): void {
  const branches = builder.ports.filter((port) => !run.includes(port));
  const needsAdapter = branches.filter((branch) => !hidesIn(branch, run[0]));
  builder.list(needsAdapter.length > 0 ? 'stub-in with adapter' : 'stub-in');
  for (const port of builder.ports) {
    if (needsAdapter.includes(port)) addAdapter(builder, port, run[0]);
    else builder.take(port, 0, builder.crotchOf(port) + port.run.size / 4);
  }
}
