import type { Signal } from '@preact/signals';
import type { Tier } from '../../project/bake-settings.js';
import { byEquipmentKind, EQUIPMENT_KINDS, PLACED_ITEMS } from '../../project/equipment-edits.js';
import type { EditorState, Navigation, Tool } from '../state.js';
import type { IconName } from '../ui/icons.js';
import type { ViewName } from '../viewport/camera/pose.js';
import { isBaked } from '../run-kinds.js';
import type { Action } from './action.js';
import { stepAlternative } from './alternatives.js';
import { bakeToFile, saveBuiltProject } from './bake-actions.js';
import type { Dialog, Editor } from './editor.js';
import { addGeneratedLevel } from './generate-actions.js';
import { chooseFiles, chooseFolder } from './import-actions.js';
import { isTurnable, selectedItems, turnItems } from './item-actions.js';
import { chooseKit } from './kit-actions.js';
import { openDemo, openEmpty, openPlantDemo } from './open-actions.js';
import { choosePaths } from './path-actions.js';
import * as route from './route-actions.js';
import { save, saveAs, saveWithLevels } from './save-actions.js';
import * as selected from './selection-actions.js';
import { ownerKey } from './selection.js';
import { reloadProject } from './served-project.js';
import { sectionKind, toggleSection, type SectionKind } from './view-actions.js';

type Behaviour = Pick<Action, 'run' | 'checked'>;

const tool = (name: Tool & IconName): Behaviour & { icon: IconName } => ({
  icon: name,
  checked: ({ state }) => state.tool.value === name,
  run: ({ state }) => (state.tool.value = name),
});

const toggle = (signalOf: (editor: Editor) => Signal<boolean>): Behaviour => ({
  checked: (editor) => signalOf(editor).value,
  run: (editor) => (signalOf(editor).value = !signalOf(editor).value),
});

const view = (name: ViewName): Behaviour => ({
  checked: ({ viewport }) => viewport.view.value === name,
  run: ({ viewport }) => viewport.setView(name),
});

const section = (kind: SectionKind): Behaviour => ({
  checked: ({ state }) => sectionKind(state) === kind,
  run: ({ state }) => toggleSection(state, kind),
});

const navigation = (name: Navigation): Behaviour => ({
  checked: ({ state }) => state.navigation.value === name,
  run: ({ state }) => (state.navigation.value = name),
});

/** Choosing the tier that is shown goes back to the editor's own detail. */
const preview = (tier: Tier): Behaviour => ({
  checked: ({ state }) => state.previewTier.value === tier,
  run: ({ state }) => (state.previewTier.value = state.previewTier.value === tier ? undefined : tier),
});

const dialog = (kind: Exclude<Dialog['kind'], 'import' | 'kit' | 'paths' | 'confirm'>): Behaviour => ({
  run: ({ panels }) => (panels.dialog.value = { kind }),
});

/** Cancels any drag or half-placed pipe first, because it may refer to something that the edit removes. */
const edit = (change: (state: EditorState, editor: Editor) => unknown): Behaviour => ({
  run: (editor) => {
    editor.viewport.cancelTool();
    return change(editor.state, editor);
  },
});

const hasPipes = ({ state }: Editor): boolean => state.project.value.pipes.length > 0;
const hasSelection = ({ state }: Editor): boolean => state.selection.value.length > 0;
const canCopy = ({ state }: Editor): boolean => selected.canCopy(state);
const hasSearch = ({ state }: Editor): boolean => route.selectedRouted(state).length > 0;

function stepBack({ state, viewport }: Editor): void {
  if (viewport.cancelTool()) return;
  if (state.tool.value === 'move') state.selection.value = [];
  state.tool.value = 'move';
}

// The table is easier to read with one action on each line.
// prettier-ignore
const table = {
  newProject: { label: 'New project', icon: 'new', run: openEmpty },
  open: { label: 'Open…', icon: 'open', keys: ['Ctrl+O'], run: chooseFiles },
  recent: { label: 'Recent work…', icon: 'recover', ...dialog('recent') },
  plantDemo: { label: 'Open the plant demo', run: openPlantDemo },
  demo: { label: 'Open the four-block demo', run: openDemo },
  import: { label: 'Import level…', icon: 'import', keys: ['Ctrl+I'], run: chooseFiles },
  importFolder: { label: 'Import folder…', run: chooseFolder },
  importKit: { label: 'Import kit…', run: chooseKit },
  importPaths: { label: 'Import pipes from data…', run: choosePaths },
  generate: { label: 'Generate level', icon: 'dice', ...edit((_, editor) => addGeneratedLevel(editor)) },
  save: { label: 'Save', icon: 'save', keys: ['Ctrl+S'], run: save },
  saveAs: { label: 'Save as…', keys: ['Ctrl+Shift+S'], run: saveAs },
  saveWithLevels: { label: 'Save with levels…', run: saveWithLevels },
  revert: {
    label: 'Reload from disk', enabled: ({ workspace }) => workspace.server !== undefined,
    run: (editor) => reloadProject(editor, editor.workspace.server!, true),
  },

  undo: {
    label: 'Undo', icon: 'undo', keys: ['Ctrl+Z'], repeats: true, 
    run: ({ state, viewport }) => viewport.cancelTool() || state.history.undo(),
    detail: ({ state }) => state.history.undoLabel, enabled: ({ state }) => state.history.undoLabel !== undefined,
  },
  redo: {
    label: 'Redo', icon: 'redo', keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], repeats: true, ...edit(({ history }) => history.redo()),
    detail: ({ state }) => state.history.redoLabel, enabled: ({ state }) => state.history.redoLabel !== undefined,
  },
  copy: { label: 'Copy', icon: 'copy', keys: ['Ctrl+C'], enabled: canCopy, run: selected.copy },
  paste: {
    label: 'Paste', icon: 'paste', keys: ['Ctrl+V'], ...edit((_, editor) => selected.paste(editor)),
    enabled: ({ panels }) => panels.clipboard.value !== undefined,
  },
  duplicate: { label: 'Duplicate', icon: 'duplicate', keys: ['Ctrl+D'], enabled: canCopy, ...edit(selected.duplicate) },
  rename: {
    label: 'Rename', icon: 'rename', keys: ['F2'],
    enabled: ({ state }) => state.selection.value.length === 1 && selected.canCopy(state),
    run: ({ state, panels }) => (panels.renaming.value = ownerKey(state.selection.value[0])),
  },
  delete: {
    label: 'Delete', icon: 'delete', keys: ['Delete', 'Backspace'], enabled: hasSelection, ...edit(selected.deleteSelection),
  },
  selectAll: { label: 'Select all pipes', keys: ['Ctrl+A'], enabled: hasPipes, ...edit(selected.selectAll) },
  selectNetwork: {
    label: 'Select branches and bundle', keys: ['Shift+A'], ...edit(route.selectNetwork),
    enabled: ({ state }) => route.selectedSpecs(state).length > 0,
  },
  stepBack: { label: 'Cancel, or select nothing', keys: ['Escape'], run: stepBack },
  hide: {
    label: 'Hide', icon: 'hidden', keys: ['H'], enabled: hasSelection,
    ...edit((state, editor) => selected.switchItems(editor, state.selection.value, 'hidden', true)),
  },
  isolate: { label: 'Hide the rest', keys: ['Shift+H'], enabled: hasSelection, run: selected.isolate },
  showAll: {
    label: 'Show everything', icon: 'visible', keys: ['Alt+H'],
    run: (editor) => selected.switchItems(editor, selected.everything(editor.state.project.value), 'hidden', false),
  },

  move: { label: 'Select and move', keys: ['W'], ...tool('move') },
  rotate: { label: 'Rotate', keys: ['E'], ...tool('rotate') },
  pipe: { label: 'Add pipe', keys: ['P'], ...tool('pipe') },
  outlets: { label: 'Add outlets', keys: ['O'], ...tool('outlets') },
  bundle: { label: 'Add bundle', keys: ['Shift+P'], ...tool('bundle') },
  cable: { label: 'Add cable', keys: ['J'], ...tool('cable') },
  fill: {
    label: 'Fill with pipes…', icon: 'fill', ...dialog('fill'), enabled: ({ state }) => state.project.value.levels.length > 0,
  },
  via: { label: 'Add via', keys: ['V'], ...tool('via') },
  box: { label: 'Add blockout box', keys: ['B'], ...tool('box') },
  keepOut: { label: 'Add keep-out box', keys: ['Shift+O'], ...tool('keepOut') },
  ...byEquipmentKind((kind) => ({ label: `Add ${kind}`, keys: [PLACED_ITEMS[kind].tool.key], ...tool(kind) })),
  turnItem: {
    label: 'Quarter turn', icon: 'rotate', keys: ['R'], enabled: ({ state }) => selectedItems(state).some(isTurnable),
    ...edit((state) => turnItems(state, (turn) => turn + 90)),
  },
  snap: {
    label: 'Snap', icon: 'snap', keys: ['N'], checked: ({ state }) => state.snap.value.on,
    run: ({ state }) => (state.snap.value = { ...state.snap.value, on: !state.snap.value.on }),
  },

  lockRoute: {
    label: 'Lock route', icon: 'pin', keys: ['L'], ...edit((_, editor) => route.toggleRouteLock(editor)),
    enabled: ({ state }) => route.lockable(state).length > 0, checked: ({ state }) => route.allLocked(state),
  },
  nextRoute: {
    label: 'Next alternative', icon: 'next', keys: ['.'], enabled: hasSearch, ...edit((_, editor) => stepAlternative(editor, 1)),
  },
  previousRoute: {
    label: 'Previous alternative', icon: 'previous', keys: [','], enabled: hasSearch,
    ...edit((_, editor) => stepAlternative(editor, -1)),
  },
  bundleSelection: {
    label: 'Bundle', icon: 'bundle', keys: ['U'], ...edit(route.bundleSelection),
    enabled: ({ state }) => route.canBundle(state),
  },
  unbundle: {
    label: 'Unbundle', icon: 'unbundle', keys: ['Shift+U'], ...edit(route.unbundle),
    enabled: ({ state }) => route.selectedSpecs(state).some(({ bundle }) => bundle),
  },
  showSearch: { label: 'Show Search', icon: 'showSearch', keys: ['T'], ...toggle(({ state }) => state.showSearch) },
  replaySearch: {
    label: 'Replay search', icon: 'replay', keys: ['Shift+T'], enabled: hasPipes, run: ({ viewport }) => viewport.replaySearch(),
  },
  rebuild: { label: 'Rebuild', icon: 'rebuild', keys: ['Shift+R'], run: ({ worker }) => worker.rebuild() },
  savePreset: {
    label: 'Save as preset…', icon: 'add', ...dialog('preset'), enabled: ({ state }) => route.selectedSpecs(state).length > 0,
  },

  frame: { label: 'Frame selection', icon: 'frame', keys: ['F'], run: ({ viewport }) => viewport.frameSelection() },
  frameAll: { label: 'Frame everything', keys: ['Shift+F'], run: ({ viewport }) => viewport.frameAll() },
  perspective: { label: 'Perspective', keys: ['5'], ...view('perspective') },
  top: { label: 'Top', keys: ['7'], ...view('top') },
  front: { label: 'Front', keys: ['1'], ...view('front') },
  side: { label: 'Side', keys: ['3'], ...view('side') },
  sectionHeight: { label: 'Section height', icon: 'sectionHeight', keys: ['C'], ...section('height') },
  sectionBox: { label: 'Section box', icon: 'sectionBox', keys: ['Shift+C'], ...section('box') },
  seeThrough: { label: 'See pipes through walls', icon: 'seeThrough', keys: ['X'], ...toggle(({ state }) => state.seeThrough) },
  previewHigh: { label: 'Preview high detail', ...preview('high') },
  previewMedium: { label: 'Preview medium detail', ...preview('medium') },
  previewLow: { label: 'Preview low detail', ...preview('low') },
  quickPanel: { label: 'Quick settings', icon: 'settings', run: ({ viewport }) => viewport.toggleQuickPanel() },
  unrealMouse: { label: 'Mouse as in Unreal and Unity', ...navigation('unreal') },
  blenderMouse: { label: 'Mouse as in Blender', ...navigation('blender') },
  trackpad: { label: 'Trackpad', ...navigation('trackpad') },

  bake: { label: 'Bake to GLB', icon: 'bake', keys: ['Ctrl+B'], enabled: hasPipes, run: (editor) => bakeToFile(editor, {}) },
  bakeWithOptions: { label: 'Bake with options…', icon: 'settings', keys: ['Shift+B'], enabled: hasPipes, ...dialog('bake') },
  bakeInPlace: {
    label: 'Bake in place', icon: 'baked', keys: ['K'], ...edit((_, editor) => route.bakeSelectionInPlace(editor)),
    enabled: ({ state }) => route.selectedSpecs(state).some((pipe) => !isBaked(pipe)),
  },
  unbake: {
    label: 'Unbake', keys: ['Shift+K'], ...edit(route.unbake),
    enabled: ({ state }) => route.selectedSpecs(state).some(isBaked),
  },
  saveBuilt: { label: 'Save for a Babylon.js game', enabled: hasPipes, run: saveBuiltProject },
  bill: { label: 'Bill of materials…', icon: 'bill', keys: ['M'], enabled: hasPipes, ...dialog('bill') },

  shortcuts: { label: 'Shortcuts…', icon: 'shortcuts', keys: ['?'], ...dialog('shortcuts') },
  guide: { label: 'First steps', ...toggle(({ panels }) => panels.guideOpen) },
} satisfies Record<string, Action>;

export type ActionId = keyof typeof table;

/** Every action. Menus, the toolbar, the keyboard, the shortcut list and the manual all come from here. */
export const ACTIONS: Record<ActionId, Action> = table;

/** Actions in groups, between which a menu or a toolbar draws a line. */
export type ActionGroups = readonly (readonly ActionId[])[];

export const MENUS: Record<string, ActionGroups> = {
  File: [
    ['newProject', 'open', 'recent', 'revert', 'plantDemo', 'demo'],
    ['import', 'importFolder', 'importKit', 'importPaths', 'generate'],
    ['save', 'saveAs', 'saveWithLevels'],
  ],
  Edit: [
    ['undo', 'redo'],
    ['copy', 'paste', 'duplicate', 'rename', 'delete'],
    ['selectAll', 'selectNetwork', 'stepBack'],
    ['hide', 'isolate', 'showAll'],
  ],
  Tools: [
    ['move', 'rotate'],
    ['pipe', 'fill', 'outlets', 'bundle', 'cable', 'via'],
    ['box', 'keepOut'],
    [...EQUIPMENT_KINDS, 'turnItem'],
    ['snap'],
  ],
  Route: [
    ['lockRoute', 'nextRoute', 'previousRoute'],
    ['bundleSelection', 'unbundle'],
    ['showSearch', 'replaySearch'],
    ['savePreset'],
    ['rebuild'],
  ],
  View: [
    ['frame', 'frameAll'],
    ['perspective', 'top', 'front', 'side'],
    ['sectionHeight', 'sectionBox', 'seeThrough', 'quickPanel'],
    ['previewHigh', 'previewMedium', 'previewLow'],
    ['unrealMouse', 'blenderMouse', 'trackpad'],
  ],
  Bake: [
    ['bake', 'bakeWithOptions'],
    ['bakeInPlace', 'unbake'],
    ['saveBuilt', 'bill'],
  ],
  Help: [['shortcuts', 'guide']],
};
