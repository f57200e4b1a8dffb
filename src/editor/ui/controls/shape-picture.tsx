import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Shape } from '../../../kit/kit-mesh.js';
import { advance } from '../../../math/vec3.js';
import type { KitPort } from '../../../project/kit-file.js';
import { drawShape, PICTURE, type ShapeDrawing, type ViewAngles } from './draw-shape.js';

export const USUAL_VIEW: ViewAngles = [28, 125];
const PORT_COLOR = '#ffb000';
const NO_PORTS: KitPort[] = [];

interface ShapePictureProps {
  shape: Shape;
  color?: string;
  view?: ViewAngles;
  /** Each is drawn as a numbered line out of its opening. */
  ports?: KitPort[];
  /** Called with the first corner of the triangle that was clicked. */
  onPick?: (first: number) => void;
  onTurn?: (view: ViewAngles) => void;
}

function drawPorts(context: CanvasRenderingContext2D, { toPicture, zoom }: ShapeDrawing, ports: KitPort[]): void {
  Object.assign(context, { fillStyle: PORT_COLOR, strokeStyle: PORT_COLOR, lineWidth: 3 });
  Object.assign(context, { font: 'bold 20px sans-serif', textAlign: 'center', textBaseline: 'middle' });
  ports.forEach(({ at, facing }, index) => {
    const outward = (pixels: number): [number, number] => toPicture(advance(at, facing, pixels / zoom));
    context.beginPath();
    context.arc(...outward(0), 2, 0, 2 * Math.PI);
    context.moveTo(...outward(0));
    context.lineTo(...outward(20));
    context.stroke();
    context.fillText(String(index + 1), ...outward(34));
  });
}

/** Pixels that the pointer may move in a click. */
const CLICK_PLAY = 4;

export function ShapePicture({
  shape,
  color = '#a9b0b8',
  view = USUAL_VIEW,
  ports,
  onPick,
  onTurn,
}: ShapePictureProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const press = useRef<{ x: number; y: number; view: ViewAngles; isDrag: boolean } | undefined>(undefined);
  const drawing = useMemo(() => drawShape(shape, view, color, ports ? 0.66 : 0.86), [shape, view, color, !ports]);
  useLayoutEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    context.putImageData(drawing.image, 0, 0);
    drawPorts(context, drawing, ports ?? NO_PORTS);
  }, [drawing, ports]);

  function onPointerDown({ clientX: x, clientY: y, pointerId }: PointerEvent): void {
    press.current = { x, y, view, isDrag: false };
    canvas.current!.setPointerCapture(pointerId);
  }
  function onPointerMove({ clientX, clientY }: PointerEvent): void {
    if (!press.current) return;
    const { x, y, view: before } = press.current;
    press.current.isDrag ||= Math.hypot(clientX - x, clientY - y) > CLICK_PLAY;
    if (press.current.isDrag) onTurn?.([before[0] + clientY - y, before[1] + clientX - x]);
  }
  function onPointerUp({ offsetX, offsetY }: PointerEvent): void {
    const ratio = PICTURE.width / canvas.current!.clientWidth;
    const first = drawing.triangleAt(offsetX * ratio, offsetY * ratio);
    if (press.current?.isDrag === false && first !== undefined) onPick?.(first);
    press.current = undefined;
  }
  const handlers = onPick && { onPointerDown, onPointerMove, onPointerUp };
  return <canvas ref={canvas} class="picture" {...PICTURE} aria-hidden="true" {...handlers} />;
}
