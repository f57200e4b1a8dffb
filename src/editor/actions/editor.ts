import { computed, signal } from '@preact/signals';
import type { Shape } from '../../kit/kit-mesh.js';
import type { LevelMesh } from '../../level/level.js';
import type { FileSource } from '../../level/model.js';
import { isError } from '../../problems/problem.js';
import type { BakeOptions } from '../../project/bake-settings.js';
import type { FillOptions } from '../../project/fill-settings.js';
import type { KitFile } from '../../project/kit-file.js';
import type { PipeSpec } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import type { EditorState, Task } from '../state.js';
import type { PickedFiles } from '../storage/browser-files.js';
import type { LoadedLevel } from '../storage/level-library.js';
import type { Workspace } from '../storage/workspace.js';
import type { Viewport } from '../viewport/viewport.js';
import type { WorkerClient } from '../worker/worker-client.js';
import type { MeshNames } from './selection-edits.js';

export interface Question {
  title: string;
  text: string;
  /** The words on the button that says yes. */
  verb: string;
  /** Whether saying yes destroys nothing. */
  isSafe?: boolean;
}

/** A level that has been read but not yet added, with the user's choices in the import dialog. */
export interface PendingImport {
  name: string;
  level: LoadedLevel;
  /** The `file` of the entries that it takes the place of. */
  replaces?: string;
  scale: number;
  upAxis: 'y' | 'z';
  /** The meshes to use although nobody sees them. */
  include?: boolean | string[];
}

/** A kit in the kit panel, with the user's corrections. */
export interface PendingKit {
  name: string;
  file: KitFile;
  /** The triangles of each of the file's parts. */
  shapes: Shape[];
  /** Its models and textures, by their paths in the file. */
  source: FileSource;
  isNew: boolean;
}

export type Dialog =
  | { kind: 'kit'; pending: PendingKit }
  | { kind: 'bake' | 'bill' | 'shortcuts' | 'recent' | 'missing' | 'preset' }
  | { kind: 'fill'; redo?: string }
  | { kind: 'import'; imports: PendingImport[]; picked: PickedFiles }
  | { kind: 'paths'; picked: PickedFiles }
  | ({ kind: 'confirm'; onConfirm: () => void } & Question);

/** What the panels share beyond the editor's state, and look-ups that keep them quick in a large project. */
export class PanelState {
  readonly dialog = signal<Dialog | undefined>(undefined);
  /** Long work other than routing. */
  readonly tasks = signal<Task[]>([]);
  /** The `ownerKey` of the outliner row whose name is being typed. */
  readonly renaming = signal<string | undefined>(undefined);
  /** The help of the setting under the pointer. */
  readonly help = signal<string | undefined>(undefined);
  readonly guideOpen = signal(true);
  readonly hasBaked = signal(false);
  readonly bakeOptions = signal<Partial<BakeOptions>>({});
  readonly fillOptions = signal<FillOptions>({});
  readonly clipboard = signal<Project | undefined>(undefined);

  readonly pipesByName;
  readonly pipesWithErrors;
  readonly meshesByLevel;
  /** It stays the same array when meshes only move, so that the outliner is not rebuilt during a drag. */
  readonly meshNames;

  constructor({ project, levelMeshes, pipeProblems }: EditorState) {
    const pipes = computed(() => project.value.pipes);
    this.pipesByName = computed(() => new Map<string, PipeSpec>(pipes.value.map((pipe) => [pipe.name, pipe])));
    this.pipesWithErrors = computed(() => new Set(pipeProblems.value.filter(isError).map(({ pipe }) => pipe)));
    this.meshesByLevel = computed(() => {
      const byLevel: (LevelMesh[] | undefined)[] = [];
      for (const mesh of levelMeshes.value) (byLevel[mesh.level] ??= []).push(mesh);
      return Array.from(byLevel, (meshes) => meshes ?? []);
    });
    let names: MeshNames = [];
    this.meshNames = computed(() => {
      const levels = this.meshesByLevel.value;
      const isKnown = (meshes: LevelMesh[], level: number): boolean =>
        meshes.length === names[level]?.length && meshes.every(({ name }, index) => name === names[level]![index]);
      if (levels.length !== names.length || !levels.every(isKnown))
        names = levels.map((meshes) => meshes.map(({ name }) => name));
      return names;
    });
  }
}

/** Everything that an action may act on. */
export interface Editor {
  state: EditorState;
  panels: PanelState;
  workspace: Workspace;
  viewport: Viewport;
  worker: WorkerClient;
  demo: Project;
}
