import { isEqual } from '../../math/equal.js';
import { transformPoint } from '../../math/matrix.js';
import { advance, angleBetween, distance, dot, negate, subtract, tidy, type Vec3 } from '../../math/vec3.js';
import { anchorOf, ENDS, setAnchor, type Anchor, type Nearby } from '../../project/end-anchor.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import { fixedPointsOf } from '../../project/run-kind.js';
import { HELD_WITHIN, placeOfEnd, SAME_FACING, type EndPlace } from './end-place.js';
import type { Hold } from './find-hold.js';
import { END_REACH, holdOfNearby, keyOfNearby } from './follow-nearby.js';
import { axesOf, holderOfMesh, socketsOf, type Holder, type Meshes } from './holders.js';
import { crossingsOf, faceNear, meetMesh, nearestOf, outwardOf } from './surfaces.js';
import { pickerOfLevel, placeOfSocket, waysOf } from './surfaces.js';

/** Metres from a via within which surfaces are noted. */
const VIA_REACH = 0.75;
/** Metres by which rays begin off the surface that a point is on, so that they do not graze it. */
const LIFT = 0.02;
/** The cosine above which two normals are those of one surface. */
const SAME_SURFACE = 0.7;

const anchorTo = ({ name, pose }: Holder): Anchor => ({ name, pose });

/** The socket that an end is at, or else the mesh that it lies on. */
export function anchorUnder(meshes: Meshes, place: EndPlace): Anchor | undefined {
  const socket = socketsOf(meshes).find(
    (one) =>
      distance(one.pose.centre, place.point) < HELD_WITHIN &&
      place.normal !== undefined &&
      angleBetween(placeOfSocket(meshes, one).normal, place.normal) < SAME_FACING,
  );
  const face = socket ? undefined : faceNear(pickerOfLevel(meshes), place);
  return socket ? anchorTo(socket) : face && anchorTo(holderOfMesh(face.mesh));
}

/** The nearest socket within `reach` metres of an end, or the nearest surface along its line if that is nearer. */
export function holdNear(meshes: Meshes, place: EndPlace, reach: number): Hold | undefined {
  const rays = waysOf(place).flatMap((way) => [way, negate(way)].map((direction) => ({ way, direction })));
  const onMeshes = rays.flatMap(({ way, direction }): Hold[] => {
    const origin = advance(place.point, direction, -HELD_WITHIN);
    const mesh = pickerOfLevel(meshes).pick({ origin, direction }, undefined, reach)?.mesh;
    const front = mesh && crossingsOf(mesh, place.point, way).some(({ isFront }) => isFront);
    const point = front && meetMesh(mesh, place);
    return point ? [{ ...place, point, mesh, anchor: anchorTo(holderOfMesh(mesh)) }] : [];
  });
  const atSockets = socketsOf(meshes)
    .filter(({ pose }) => distance(pose.centre, place.point) < reach)
    .map((socket) => ({ ...placeOfSocket(meshes, socket), anchor: anchorTo(socket) }));
  const gapOf = ({ point }: Hold): number => Math.max(HELD_WITHIN, distance(point, place.point));
  return nearestOf(
    [...atSockets, ...onMeshes].filter((hold) => gapOf(hold) < reach),
    gapOf,
  );
}

/** The nearest surface along each of a pipe's axes from one of its points. */
export function surfacesBeside(meshes: Meshes, pipe: PipeSpec, at: Vec3, reach = VIA_REACH): Nearby[] {
  const [picker, toWorld] = [pickerOfLevel(meshes), pipeToWorld(pipe)];
  const point = transformPoint(toWorld, at);
  const under = faceNear(picker, { point }, LIFT);
  const origin = under ? advance(point, outwardOf(under), LIFT) : point;
  const found: Nearby[] = [];
  for (const axis of axesOf(toWorld)) {
    const hits = [axis, negate(axis)].flatMap(
      (direction) => picker.pick({ origin, direction }, undefined, reach) ?? [],
    );
    const hit = nearestOf(hits, (one) => one.distance);
    if (!hit || dot(outwardOf(hit), hit.normal) < 0) continue;
    const { normal, mesh } = hit;
    const gap = Math.max(0, dot(subtract(point, hit.point), normal));
    const isOpposite = faceNear(picker, { point: advance(point, normal, -gap), normal })?.mesh === mesh;
    if (!isOpposite || found.some((other) => dot(other.normal, normal) > SAME_SURFACE)) continue;
    const { name, pose } = holderOfMesh(mesh);
    found.push({ at, name, normal: tidy(normal), gap: tidy([gap, 0, 0])[0], pose });
  }
  return found;
}

/** A saved route has not followed the level, so what it noted must wait until it does. */
function nearbyOf(meshes: Meshes, pipe: PipeSpec): Nearby[] {
  const saved = (pipe.nearby ?? []).filter((entry) => keyOfNearby(pipe, entry) !== undefined);
  if (fixedPointsOf(pipe) && saved.length > 0) return saved;
  const besideEnds = ENDS.flatMap((end) => {
    // Only an end on a mesh can slide. A socket, whose pose has no size, has one place.
    if (!pipe[`${end}AtPose`]?.size || !pipe[end]) return [];
    return surfacesBeside(meshes, pipe, pipe[end], END_REACH).filter(({ gap }) => gap > HELD_WITHIN);
  });
  return [
    ...besideEnds,
    ...(pipe.via ?? []).flatMap((via) => surfacesBeside(meshes, pipe, via)),
    ...saved.filter((entry) => holdOfNearby(meshes, pipe, entry) === 'gone'),
  ];
}

/**
 * The pipe with each loose end fixed to what it lies on, and with the surfaces beside its ends and vias noted, so that
 * it follows when the level changes. It is the same object if there is nothing to add.
 */
export function fixToLevel(meshes: Meshes, pipe: PipeSpec): PipeSpec {
  if (pipe.path?.length) return pipe;
  const fixed = { ...pipe };
  for (const end of ENDS) {
    const [place, given] = [placeOfEnd(pipe, end), anchorOf(pipe, end)];
    if (pipe[`${end}On`] !== undefined) setAnchor(fixed, end, undefined);
    else if (place && pipe[`${end}At`] !== '' && !given?.pose) {
      const under = anchorUnder(meshes, place);
      if (!given || given.name === under?.name) setAnchor(fixed, end, under);
    }
  }
  fixed.nearby = nearbyOf(meshes, fixed);
  if (fixed.nearby.length === 0) delete fixed.nearby;
  return isEqual(fixed, pipe) ? pipe : fixed;
}
