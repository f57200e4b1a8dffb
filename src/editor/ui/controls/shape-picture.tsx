import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { faceNormal, transformPositions, type Shape } from '../../../kit/kit-mesh.js';
import { boundsOfPositions } from '../../../math/bounds.js';
import { multiply, placement, transformPoint } from '../../../math/matrix.js';
import { advance, dot, lerp, normalize, type Vec3 } from '../../../math/vec3.js';
import { hexBytes } from '../../../look/color.js';
import type { KitPort } from '../../../project/kit-file.js';

const [WIDTH, HEIGHT] = [252, 180];
const VIEW = multiply(placement([0, 0, 0], [28, 0, 0]), placement([0, 0, 0], [0, 125, 0]));
const LIGHT = normalize([-0.4, 0.7, 0.6]);
const PORT_COLOR = '#ffb000';

interface ShapePictureProps {
  shape: Shape;
  color?: string;
  /** Each is drawn as a numbered line out of its opening. */
  ports?: KitPort[];
}

/** Paints the triangles from back to front, which is good enough for a thumbnail and needs no second WebGL context. */
function paint(context: CanvasRenderingContext2D, { shape, color = '#a9b0b8', ports = [] }: ShapePictureProps): void {
  const { indices } = shape;
  const positions = transformPositions(shape.positions, VIEW);
  const { min, max } = boundsOfPositions(positions);
  const zoom = (ports.length > 0 ? 0.7 : 0.86) * Math.min(WIDTH / (max[0] - min[0]), HEIGHT / (max[1] - min[1]));
  const [middleX, middleY] = lerp(min, max, 0.5);
  const toCanvas = (x: number, y: number): [number, number] => [
    WIDTH / 2 + zoom * (x - middleX),
    HEIGHT / 2 - zoom * (y - middleY),
  ];
  const depthOf = (first: number): number =>
    [0, 1, 2].reduce((sum, i) => sum + positions[indices[first + i] * 3 + 2], 0);
  const triangles = Array.from({ length: indices.length / 3 }, (_, i) => ({ first: i * 3, depth: depthOf(i * 3) }));
  const bytes = hexBytes(color);
  context.reset();
  for (const { first } of triangles.sort((a, b) => a.depth - b.depth)) {
    const normal = normalize(faceNormal({ positions, indices }, first));
    const shade = 0.45 + 0.75 * Math.max(0, Math.sign(normal[2]) * dot(normal, LIGHT));
    context.fillStyle = context.strokeStyle = `rgb(${bytes.map((byte) => byte * shade).join(' ')})`;
    context.beginPath();
    for (const vertex of indices.subarray(first, first + 3))
      context.lineTo(...toCanvas(positions[vertex * 3], positions[vertex * 3 + 1]));
    context.fill();
    context.stroke();
  }
  Object.assign(context, {
    fillStyle: PORT_COLOR,
    strokeStyle: PORT_COLOR,
    lineWidth: 3,
    font: 'bold 20px sans-serif',
  });
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle' });
  ports.forEach(({ at, facing }, index) => {
    const outward = (pixels: number): [number, number] => {
      const [x, y]: Vec3 = transformPoint(VIEW, advance(at, facing, pixels / zoom));
      return toCanvas(x, y);
    };
    context.beginPath();
    context.moveTo(...outward(0));
    context.lineTo(...outward(24));
    context.stroke();
    context.fillText(String(index + 1), ...outward(40));
  });
}

export function ShapePicture(props: ShapePictureProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => paint(canvas.current!.getContext('2d')!, props), [props.shape, props.color, props.ports]);
  return <canvas ref={canvas} class="picture" width={WIDTH} height={HEIGHT} aria-hidden="true" />;
}
