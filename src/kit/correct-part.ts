// The corrections that a user can make to a part of a kit file.
import { add, cross, distance, dot, negate, normalize, scale, subtract, type Vec3 } from '../math/vec3.js';
import {
  isLooseRole,
  KIT_ROLES,
  takesPorts,
  type KitFilePart,
  type KitPort,
  type KitRole,
} from '../project/kit-file.js';
import { classify } from './classify.js';
import { faceNormal, pointAt, type Shape } from './kit-mesh.js';
import { flatMountOf, inletOf, ringMountOf, supportMountOf, wheelMountOf } from './loose-mesh.js';
import { findOpenings, openingAt } from './openings.js';
import { toPort } from './ports.js';
import { findRims } from './rims.js';

const isFlatRole = (role: KitRole): boolean => role === 'handwheel' || role === 'grille' || role === 'label';

/** The one port of an unused mesh is only where it would be mounted. */
const hasOpenings = ({ role, ports }: KitFilePart): boolean =>
  !isLooseRole(role) && (role !== 'unused' || ports.length > 1);

function portsFor(part: KitFilePart, role: KitRole, shape: Shape): KitPort[] {
  const { role: before, ports } = part;
  if (role === 'unused' || role === before || shape.indices.length === 0) return ports;
  if (isFlatRole(role))
    return isFlatRole(before) ? ports : [toPort((role === 'handwheel' ? wheelMountOf : flatMountOf)(shape))];
  if (role === 'support')
    return [toPort(hasOpenings(part) && ports.length === 2 ? ringMountOf(shape, ports) : supportMountOf(shape))];
  if (role === 'cap' || role === 'end-piece')
    return hasOpenings(part) || before === 'end-piece' ? ports.slice(0, 1) : [toPort(inletOf(shape))];
  return takesPorts(role, ports.length) ? ports : findOpenings(shape).map(toPort);
}

/** A part in another role, with the ports that this needs. Nothing if the part has too few or too many openings. */
export function withRole(part: KitFilePart, role: KitRole, shape: Shape): KitFilePart | undefined {
  if (part.ports.length === 0 && role !== 'unused') return undefined;
  const ports = portsFor(part, role, shape);
  return takesPorts(role, ports.length) ? { ...part, role, note: undefined, ports } : undefined;
}

/** A part with other ports. If their number does not suit its role, it takes the role that they make. */
export function withPorts(part: KitFilePart, ports: KitPort[], shape: Shape): KitFilePart {
  if (part.role !== 'unused' && takesPorts(part.role, ports.length)) return { ...part, ports };
  const openings = ports.map(({ at, facing }) => openingAt(shape, at, facing));
  const { role, note } = classify(shape, openings);
  const fits = takesPorts(role, ports.length);
  return { ...part, ports, note, role: fits ? role : KIT_ROLES.find((one) => takesPorts(one, ports.length))! };
}

export const flipped = (port: KitPort): KitPort => toPort({ ...port, facing: negate(port.facing) });

/** A port whose top has had a quarter turn. */
export const rolled = (port: KitPort): KitPort => toPort({ ...port, up: cross(port.facing, port.up) });

/** The middle of the flat face that a triangle lies in. */
function faceCentreOf(shape: Shape, first: number): Vec3 {
  const centreOf = (corner: number): Vec3 =>
    scale([0, 1, 2].map((i) => pointAt(shape.positions, shape.indices[corner + i])).reduce(add), 1 / 3);
  const [normal, origin] = [normalize(faceNormal(shape, first)), centreOf(first)];
  const play = 0.01 * distance(origin, pointAt(shape.positions, shape.indices[first]));
  let [sum, total]: [Vec3, number] = [[0, 0, 0], 0];
  for (let other = 0; other < shape.indices.length; other += 3) {
    const area = dot(faceNormal(shape, other), normal);
    if (area <= 0 || Math.abs(dot(subtract(centreOf(other), origin), normal)) > play) continue;
    [sum, total] = [add(sum, scale(centreOf(other), area)), total + area];
  }
  return scale(sum, 1 / total);
}

/** The port that a click on a triangle means: an opening or a rim that the triangle reaches, or else its flat face. */
function portAtTriangle(shape: Shape, first: number): KitPort {
  const normal = normalize(faceNormal(shape, first));
  const corners = [0, 1, 2].map((i) => pointAt(shape.positions, shape.indices[first + i]));
  const gapTo = (centre: Vec3): number => Math.max(...corners.map((corner) => distance(corner, centre)));
  const opening = findOpenings(shape).find(({ at, face }) => gapTo(at) < 0.75 * face);
  if (opening) return toPort(opening);
  const rim = findRims(shape).find(
    ({ centre, axis, radius }) =>
      gapTo(centre) < 1.01 * radius &&
      corners.every((corner) => Math.abs(dot(subtract(corner, centre), axis)) < radius / 50),
  );
  return toPort(openingAt(shape, rim?.centre ?? faceCentreOf(shape, first), normal));
}

/** A part after a click on one of its triangles, which adds a port there or moves the one that a loose mesh has. */
export function withPortAt(part: KitFilePart, shape: Shape, first: number): KitFilePart {
  // The side that is clicked is the front of a plate.
  if (isFlatRole(part.role))
    return { ...part, ports: [toPort(flatMountOf(shape, negate(normalize(faceNormal(shape, first)))))] };
  const port = portAtTriangle(shape, first);
  if (part.role === 'support') return { ...part, ports: [toPort(ringMountOf(shape, [port]))] };
  const kept = hasOpenings(part) ? part.ports.filter(({ at }) => distance(at, port.at) > port.diameter / 4) : [];
  return withPorts(part, [...kept, port], shape);
}
