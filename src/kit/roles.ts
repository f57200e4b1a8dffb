import { isLooseRole, takesPorts, type KitFilePart, type KitPort, type KitRole } from '../project/kit-file.js';
import type { Shape } from './kit-mesh.js';
import { flatMountOf, inletOf, ringMountOf, supportMountOf } from './loose-mesh.js';
import { findOpenings } from './openings.js';
import { toPort } from './ports.js';

const isFlatRole = (role: KitRole): boolean => role === 'handwheel' || role === 'grille' || role === 'label';

function portsFor({ role: before, ports }: KitFilePart, role: KitRole, shape: Shape): KitPort[] {
  if (role === 'unused' || role === before || shape.indices.length === 0) return ports;
  const hasOpenings = !isLooseRole(before) && (before !== 'unused' || ports.length > 1);
  if (isFlatRole(role)) return isFlatRole(before) ? ports : [toPort(flatMountOf(shape))];
  if (role === 'support')
    return [toPort(hasOpenings && ports.length === 2 ? ringMountOf(shape, ports) : supportMountOf(shape))];
  if (role === 'cap' || role === 'end-piece')
    return hasOpenings || before === 'end-piece' ? ports.slice(0, 1) : [toPort(inletOf(shape))];
  return takesPorts(role, ports.length) ? ports : findOpenings(shape).map(toPort);
}

/** A part in another role, with the ports that this needs. Nothing if the part has too few or too many openings. */
export function withRole(part: KitFilePart, role: KitRole, shape: Shape): KitFilePart | undefined {
  const ports = portsFor(part, role, shape);
  return takesPorts(role, ports.length) ? { ...part, role, note: undefined, ports } : undefined;
}
