import { computed, signal } from '@preact/signals';
import type { Kits } from '../kit/kit.js';
import type { LevelMesh } from '../level/level.js';
import type { Bounds } from '../math/bounds.js';
import type { Vec3 } from '../math/vec3.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import type { Problem } from '../problems/problem.js';
import type { Tier } from '../project/bake-settings.js';
import type { EquipmentKind } from '../project/equipment-edits.js';
import type { PipeSpec } from '../project/pipe.js';
import { emptyProject, type Project } from '../project/project.js';
import type { LevelChanges } from './level-changes.js';
import { History } from './history.js';

/** A support, flange, valve, gauge, label or end fitting, by the id that the pipe's dressing gives it. */
export interface SelectedItem {
  kind: 'equipment';
  pipe: string;
  id: string;
}

export type Selected =
  | { kind: 'pipe'; pipe: string }
  /** `point` is an end, or an index into the pipe's `via` or `path`. */
  | { kind: 'point'; pipe: string; point: 'start' | 'end' | number }
  | SelectedItem
  | { kind: 'level'; level: number }
  | { kind: 'mesh'; level: number; mesh: string };

export const FIRST_CABLE_PRESET = 'hanging-cable';

export type Tool =
  'move' | 'rotate' | 'pipe' | 'outlets' | 'bundle' | 'cable' | 'via' | 'box' | 'keepOut' | EquipmentKind;

/** Long work that the status bar shows. */
export interface Task {
  label: string;
  /** 0 to 1, where known. */
  progress?: number;
  cancel?: () => void;
}

/** A message for the user. Errors stay until they are dismissed. */
export interface Notice {
  text: string;
  kind: 'info' | 'error';
}

export const NAVIGATIONS = ['unreal', 'blender', 'trackpad'] as const;
export type Navigation = (typeof NAVIGATIONS)[number];

const MAX_NOTICES = 3;

/** All that the viewport and the panels share. Only `history` is saved and undone. */
export class EditorState {
  readonly history = new History<Project, Selected[]>(emptyProject(), []);
  readonly project = this.history.document;
  readonly selection = this.history.selection;

  /** The project's level meshes, placed. A mesh that did not change keeps its identity. */
  readonly levelMeshes = signal<LevelMesh[]>([]);
  /** Those of the project's kits that are loaded. It stays the same object until one of them changes. */
  readonly kits = signal<Kits>(new Map());
  /** The newest results from the worker, by pipe name. They lag the project while it routes. */
  readonly built = signal<ReadonlyMap<string, BuiltPipe>>(new Map());
  /** The problems of the pipes in `built`, errors first. */
  readonly pipeProblems = signal<readonly Problem[]>([]);
  /** Set while the worker has not caught up with the project. */
  readonly routing = signal<Task | undefined>(undefined);

  /** The pipes that the next click would add. They are routed, so `built` holds them, but they are not in the project. */
  readonly previewPipes = signal<PipeSpec[]>([]);
  private lastActivePipe?: string;
  /** The pipe that Show Search and the quick settings are about: the one selected last, or else the newest. */
  readonly activePipe = computed(() => {
    const { pipes } = this.project.value;
    const selected = this.selection.value.findLast((item) => 'pipe' in item)?.pipe ?? this.lastActivePipe;
    this.lastActivePipe = pipes.find(({ name }) => name === selected)?.name;
    return this.previewPipes.value.at(0)?.name ?? this.lastActivePipe ?? pipes.at(-1)?.name;
  });

  /** The part of a drag that is not yet applied to the project. Only the selection's outline shows it. */
  readonly pendingDragOffset = signal<Vec3 | undefined>(undefined);

  readonly tool = signal<Tool>('move');
  /** The preset that the next pipe gets. */
  readonly newPipePreset = signal<string | undefined>(undefined);
  readonly newCablePreset = signal(FIRST_CABLE_PRESET);
  /** Whether a new branch's tee is held where its main was clicked. */
  readonly pinTees = signal(true);
  /** How many pipes the next bundle has. */
  readonly bundleSize = signal(3);
  readonly snap = signal({ on: true, step: 0.25 });
  readonly showSearch = signal(false);
  readonly seeThrough = signal(false);
  /** The detail of a bake that the viewport previews, if any. */
  readonly previewTier = signal<Tier | undefined>(undefined);
  /** The level is drawn and picked only inside this box; a section height is a box with only a top. */
  readonly section = signal<Bounds | undefined>(undefined);
  /** Which mouse buttons orbit and pan. */
  readonly navigation = signal<Navigation>('unreal');

  readonly levelChanges = signal<LevelChanges | undefined>(undefined);
  /** Whether an end is being dragged, so that the sockets that it could snap to are shown. */
  readonly isDraggingEnd = signal(false);

  /** True until the page has opened its first project. */
  readonly opening = signal(true);
  readonly notices = signal<Notice[]>([]);

  notify(text: string, kind: Notice['kind'] = 'info'): void {
    const others = this.notices.peek().filter((notice) => notice.text !== text);
    this.notices.value = [...others, { text, kind }].slice(-MAX_NOTICES);
  }
}
