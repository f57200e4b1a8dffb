import { frame } from '../../src/math/matrix.js';

export const finish = (surface, wear = 0, color = '#3d6b8c', flowSpeed = 0) => ({ surface, color, wear, flowSpeed });

const at = (point, scale?) => frame(point, [0, 0, 1], [0, 1, 0], scale);

export const tube = (look, extras = {}, point = [0, 0, 0]) => ({
  profile: 'round',
  matrix: at(point),
  finish: look,
  distance: 0,
  width: 0.1,
  height: 0.1,
  length: 2,
  ...extras,
});

export const part = (name, look, point = [0, 0, 0], scale = [0.2, 0.2, 0.2]) => ({
  part: name,
  matrix: at(point, scale),
  finish: look,
  distance: 0,
});

export const legend = (text, service = 'water', arrow = 'right') => ({
  kind: 'legend',
  text,
  service,
  arrow,
  aspect: 4,
});

export const sign = (decal) => ({ ...part('sign', finish('pvc')), decal });
