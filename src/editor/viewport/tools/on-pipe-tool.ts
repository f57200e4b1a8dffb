import { batch } from '@preact/signals';
import { canCarry } from '../../../dress/hand/hand-edits.js';
import { placesNear, runOf } from '../../../dress/run.js';
import { crossingsAt } from '../../../dress/supports/lanes.js';
import type { Vec3 } from '../../../math/vec3.js';
import type { BuiltPipe } from '../../../plant/built-pipe.js';
import type { EquipmentKind } from '../../../project/equipment-edits.js';
import type { Project } from '../../../project/project.js';
import { addEquipment } from '../../actions/equipment-edits.js';
import type { BuiltPipes } from '../../actions/joints.js';
import { keepRoute } from '../../actions/keep-route.js';
import { findPipe } from '../../actions/pipe-edits.js';
import { refusalOf } from '../../run-kinds.js';
import type { Selected } from '../../state.js';
import type { PipeHit } from '../picking/picker.js';
import { COLORS, dotMark, runMark } from './marks.js';
import { insertVia, snapAlongRun, viaPlaceAt } from './run-edits.js';
import { steeringAt } from './steering.js';
import { dragAsClicks, finishPlacing, snapStep } from './tool.js';
import type { CanvasTool, Drag, Pointer, ToolContext } from './tool.js';

/** Where a pipe's bundle would get a frame: the frames belong to its first pipe, if that runs alongside here. */
function framePlaceFor(own: BuiltPipe, point: Vec3, built: BuiltPipes): { pipe: string; point: Vec3 } | undefined {
  const { bundle } = own.pipe;
  const mates = [...built.values()].filter((mate) => bundle && mate !== own && mate.pipe.bundle === bundle);
  const leader = mates.find(({ dressing }) => dressing.holds)?.pipe;
  if (!leader) return undefined;
  const [run, ...others] = [own, ...mates].map(({ pipe, route }) => runOf(pipe, route.centreline));
  const [place] = placesNear(run, point);
  const crossing = place && crossingsAt(place, run, others).find((one) => one.run.pipe === leader);
  return crossing && { pipe: leader.name, point: crossing.point };
}

/** A click on a pipe adds a via or an item there. */
export class OnPipeTool implements CanvasTool {
  constructor(
    private readonly context: ToolContext,
    private readonly kind: 'via' | EquipmentKind,
  ) {}

  hint(): string {
    return `Click a pipe to add a ${this.kind} there. Shift+click to add several.`;
  }

  hover(pointer: Pointer): void {
    const hit = this.context.picker.pipesAt(pointer).at(0);
    const color = this.kind === 'via' ? COLORS.via : COLORS.equipment;
    this.context.marks.value =
      hit && !this.refusal(hit)
        ? [...runMark(hit.built.route.centreline, COLORS.hovered), ...dotMark(this.placeOf(hit, pointer), color)]
        : [];
  }

  click(pointer: Pointer): void {
    const { state, picker } = this.context;
    const hit = picker.pipesAt(pointer).at(0);
    if (!hit) return;
    const refusal = this.refusal(hit);
    if (refusal) return state.notify(refusal, 'info');
    batch(() => {
      let made!: Selected;
      state.history.edit(`Add ${this.kind}`, (draft) => (made = this.add(draft, hit, pointer)));
      finishPlacing(this.context, [made], pointer);
    });
  }

  drag(): Drag {
    return dragAsClicks(this);
  }

  private refusal({ pipe, built }: PipeHit): string | undefined {
    if (this.kind === 'via') return refusalOf(pipe, 'route', 'add a via');
    const refusal = refusalOf(pipe, 'rest', `add a ${this.kind}`);
    if (refusal) return refusal;
    if (!canCarry(built.pipe, this.kind))
      return `${pipe.name} is a ${built.pipe.style}, which cannot carry a ${this.kind}.`;
    return built.route.failure && `${pipe.name} has no route yet, so it cannot carry a ${this.kind}.`;
  }

  private placeOf(hit: PipeHit, pointer: Pointer): Vec3 {
    const step = snapStep(this.context.state, pointer);
    if (this.kind !== 'via') return snapAlongRun(hit.pipe, hit, step);
    const steering = steeringAt(this.context.state.project.value, hit);
    return viaPlaceAt(steering.pipe, steering.line, steering, step);
  }

  private add(draft: Project, hit: PipeHit, pointer: Pointer): Selected {
    const place = this.placeOf(hit, pointer);
    if (this.kind === 'via') {
      const { project, built } = this.context.state;
      const steering = steeringAt(project.value, hit);
      const pipe = findPipe(draft, steering.pipe.name)!;
      const point = insertVia(pipe, steering.line, place, steering.distance);
      keepRoute(draft, pipe, built.value);
      return { kind: 'point', pipe: pipe.name, point };
    }
    const { built } = this.context.state;
    const { pipe, point } = (this.kind === 'support' && framePlaceFor(hit.built, place, built.value)) || {
      pipe: hit.pipe.name,
      point: place,
    };
    return { kind: 'equipment', pipe, id: addEquipment(findPipe(draft, pipe)!, this.kind, point) };
  }
}
