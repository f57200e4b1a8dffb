import { sizeOfShape } from './barrel.js';
import { classify, type Classified } from './classify.js';
import type { Shape } from './kit-mesh.js';
import { flatMountOf, guessLooseRole, holeOf, ringMountOf, wheelMountOf } from './loose-mesh.js';
import type { Opening } from './openings.js';
import type { PartGroup } from './part-group.js';

/** What a part is, from its openings or else from its shape. */
export function recognise({ shape, openings, isBroken, hasNamedPorts }: PartGroup): Classified {
  if (isBroken) return { role: 'unused', ports: [], note: 'It is broken: its triangles have no size.' };
  const piped = openings.length > 0 ? classify(shape, openings) : undefined;
  // The hub of a wheel is an opening too, but a very small one for its part.
  const mayBeHub =
    piped &&
    !hasNamedPorts &&
    ['cap', 'in-line', 'valve', 'reducer'].includes(piped.role) &&
    piped.ports[0].face < sizeOfShape(shape) / 4;
  if (piped && !mayBeHub) return piped;
  const port = flatMountOf(shape);
  const role = guessLooseRole(shape, port);
  if (piped && piped.role !== 'cap' && role === 'unused') return piped;
  const ports = [{ ...(role === 'handwheel' ? wheelMountOf(shape) : port), face: port.diameter, isHollow: false }];
  return { role, ports, note: role === 'unused' ? 'It has no opening for a pipe.' : undefined };
}

/** A ring with a foot is a support if the kit's straight passes through it. It keeps the kit's scale. */
export function asSupport(
  { role, ports, shape }: Classified & { shape: Shape },
  { diameter, face }: Opening,
): Classified | undefined {
  const hole = role === 'support' ? ports[0] : role === 'unused' && ports.length === 1 ? holeOf(shape) : undefined;
  if (!hole || hole.diameter < 0.9 * diameter || hole.diameter > 1.4 * face) return undefined;
  const port = role === 'support' ? ports[0] : { ...ringMountOf(shape, [hole]), face, isHollow: true };
  return { role: 'support', ports: [{ ...port, diameter }], note: undefined };
}
