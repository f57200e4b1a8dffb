import {
  add,
  attribute,
  cos,
  divide,
  join,
  max,
  mix,
  multiply,
  normalize,
  sign,
  sin,
  split,
  subtract,
  type Port,
} from './graph.js';
import type { InstanceField } from './instance-fields.js';

/** Keeps a straight piece's radius finite. */
const MIN_ANGLE = 1e-6;

/**
 * Bends a vertex round the piece's arc, so that one mesh serves every size and angle. The bend is made at true size,
 * and the scale then taken out again, as the instance's matrix puts it back.
 */
export function placeVertex(piece: Record<InstanceField, Port>): { position: Port; normal: Port } {
  const scale = join(piece.scaleX, piece.scaleY, piece.scaleZ).xyzOut;
  const unit = attribute('position');
  const [x, y, z] = split(multiply(unit, scale));
  const [normalX, normalY, normalZ] = split(divide(attribute('normal'), scale));

  const isBent = sign(piece.bendAngle);
  const turned = multiply(split(unit)[2], piece.bendAngle);
  const [sine, versine] = [multiply(sin(turned), isBent), multiply(subtract(1, cos(turned)), isBent)];
  const [towardX, towardY] = [cos(piece.bendToward), sin(piece.bendToward)];
  const inward = (alongX: Port, alongY: Port): Port => add(multiply(alongX, towardX), multiply(alongY, towardY));
  const shifted = (fromX: Port, fromY: Port, by: Port): Port[] => [
    add(fromX, multiply(towardX, by)),
    add(fromY, multiply(towardY, by)),
  ];

  const radius = subtract(divide(piece.scaleZ, max(piece.bendAngle, MIN_ANGLE)), inward(x, y));
  const outward = subtract(0, inward(normalX, normalY));
  const position = join(...shifted(x, y, multiply(radius, versine)), mix(z, multiply(radius, sine), isBent));
  const normal = join(...shifted(normalX, normalY, multiply(outward, versine)), add(normalZ, multiply(outward, sine)));
  return { position: divide(position.xyzOut, scale), normal: divide(normalize(normal.xyzOut), scale) };
}
