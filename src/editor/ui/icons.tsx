import * as lucide from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { byEquipmentKind, PLACED_ITEMS } from '../../project/equipment-edits.js';

const ICONS = {
  ...byEquipmentKind((kind) => lucide.createLucideIcon(kind, [['path', { d: PLACED_ITEMS[kind].tool.icon }]])),
  PipeIgnore: lucide.Ghost,
  PipeWall: lucide.BrickWall,
  add: lucide.Plus,
  bake: lucide.Package,
  baked: lucide.Snowflake,
  bill: lucide.TableProperties,
  box: lucide.Box,
  bundle: lucide.Tally3,
  cable: lucide.Cable,
  check: lucide.Check,
  close: lucide.X,
  copy: lucide.Copy,
  delete: lucide.Trash2,
  dice: lucide.Dices,
  download: lucide.Download,
  duplicate: lucide.CopyPlus,
  error: lucide.CircleAlert,
  expand: lucide.ChevronRight,
  failed: lucide.TriangleAlert,
  fill: lucide.WandSparkles,
  frame: lucide.Focus,
  hidden: lucide.EyeOff,
  import: lucide.Import,
  info: lucide.Info,
  kit: lucide.Pencil,
  keepOut: lucide.Ban,
  level: lucide.Building2,
  locked: lucide.Lock,
  menu: lucide.ChevronDown,
  mesh: lucide.Pyramid,
  move: lucide.Move,
  new: lucide.FilePlus2,
  next: lucide.ChevronRight,
  open: lucide.FolderOpen,
  outlets: lucide.Network,
  paste: lucide.ClipboardPaste,
  pin: lucide.Pin,
  pipe: lucide.Route,
  previous: lucide.ChevronLeft,
  rebuild: lucide.RefreshCw,
  recover: lucide.History,
  redo: lucide.Redo2,
  rename: lucide.PenLine,
  replay: lucide.Play,
  reset: lucide.RotateCcw,
  rotate: lucide.Rotate3d,
  routed: lucide.CircleCheck,
  routing: lucide.LoaderCircle,
  save: lucide.Save,
  search: lucide.Search,
  sectionBox: lucide.SquareDashed,
  sectionHeight: lucide.Layers2,
  seeThrough: lucide.ScanEye,
  settings: lucide.SlidersHorizontal,
  shortcuts: lucide.Keyboard,
  showSearch: lucide.Radar,
  snap: lucide.Magnet,
  unbundle: lucide.Split,
  undo: lucide.Undo2,
  unlocked: lucide.LockOpen,
  via: lucide.GitCommitHorizontal,
  visible: lucide.Eye,
};

export type IconName = keyof typeof ICONS;

export function Icon({ name, size = 16 }: { name: IconName; size?: number }): VNode {
  const Drawing = ICONS[name];
  // Preact skips a node that it has drawn before, and an icon has many shapes to compare.
  return useMemo(
    () => <Drawing class={`icon icon-${name}`} size={size} strokeWidth={1.75} aria-hidden="true" />,
    [name, size],
  );
}
