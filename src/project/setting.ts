import * as z from 'zod';
import { memoize } from '../math/memoize.js';
import type { Vec3 } from '../math/vec3.js';

/** How the inspector edits a setting and how the reference page describes it. */
export type Control =
  | { kind: 'number'; min: number; max: number; step: number; unit: string; whole: boolean; first?: number }
  | { kind: 'choice'; choices: readonly string[] }
  | { kind: 'toggle' | 'text' | 'color' | 'words' | 'direction' | 'points' }
  | { kind: 'vector'; unit: string };

/** One setting, declared once for validation, the inspector, the JSON Schema and the reference page. */
export interface Setting<Value = unknown> {
  schema: z.ZodType<Value>;
  default: Value;
  control: Control;
  help: string;
}

export type Settings = Record<string, Setting>;
export type ValuesOf<Group extends Settings> = { [Key in keyof Group]: Group[Key]['default'] };

/** Beyond this many metres from the origin, 32-bit coordinates are visibly coarser than a millimetre. */
export const COORDINATE_LIMIT = 1e6;

/** No map of the Earth has coordinates larger than this many metres, and no run is as long. */
export const MAX_MAP_COORDINATE = 1e9;
export const farMetresSchema = z.number().min(-MAX_MAP_COORDINATE).max(MAX_MAP_COORDINATE);

const coordinate = z.number().min(-COORDINATE_LIMIT).max(COORDINATE_LIMIT);
export const vectorSchema: z.ZodType<Vec3> = z.tuple([coordinate, coordinate, coordinate]);

export const AXIS_DIRECTIONS = ['+x', '-x', '+y', '-y', '+z', '-z'] as const;
export type Direction = (typeof AXIS_DIRECTIONS)[number] | 'any' | Vec3;

/** A direction as a vector; `any` is zero. */
export function directionVector(direction: Direction): Vec3 {
  if (typeof direction !== 'string') return direction;
  return [...'xyz'].map((axis) => (axis === direction[1] ? Number(`${direction[0]}1`) : 0)) as Vec3;
}

interface NumberOptions {
  default: number;
  min: number;
  max: number;
  /** What one arrow key press adds. */
  step?: number;
  /** Where 0 means off: the usual value, which the first step up gives. */
  first?: number;
  unit?: string;
  whole?: boolean;
}

export function numberSetting(help: string, options: NumberOptions): Setting<number> {
  const { min, max, first, unit = '', whole = false, step = whole ? 1 : 0.01 } = options;
  const schema = (whole ? z.int() : z.number()).min(min).max(max);
  return { schema, default: options.default, help, control: { kind: 'number', min, max, step, unit, whole, first } };
}

export const lengthSetting = (help: string, options: NumberOptions): Setting<number> =>
  numberSetting(help, { unit: 'm', ...options });

export const fractionSetting = (help: string, value: number): Setting<number> =>
  numberSetting(help, { default: value, min: 0, max: 1, step: 0.05 });

const CLOSEST_SPACING = 0.1;

/** The metres between things that repeat; 0 means none. */
export function spacingSetting(help: string, value: number, first = value): Setting<number> {
  const setting = lengthSetting(`${help} 0 for none.`, { default: value, min: 0, max: 1000, step: 0.5, first });
  const isUsable = (metres: number): boolean => metres === 0 || metres >= CLOSEST_SPACING;
  return { ...setting, schema: setting.schema.refine(isUsable, `must be 0 or at least ${CLOSEST_SPACING} m`) };
}

export function choiceSetting<const Choice extends string>(
  help: string,
  choices: readonly Choice[],
  value: NoInfer<Choice>,
): Setting<Choice> {
  return { schema: z.enum(choices), default: value, help, control: { kind: 'choice', choices } };
}

export function toggleSetting(help: string, value: boolean): Setting<boolean> {
  return { schema: z.boolean(), default: value, help, control: { kind: 'toggle' } };
}

export function textSetting(help: string, maxLength: number): Setting<string> {
  return { schema: z.string().max(maxLength), default: '', help, control: { kind: 'text' } };
}

export function colorSetting(help: string, value: string): Setting<string> {
  const schema = z.string().regex(/^#[0-9a-fA-F]{6}$/, 'must be a colour such as "#c0392b"');
  return { schema, default: value, help, control: { kind: 'color' } };
}

export function wordsSetting(help: string, value: string[]): Setting<string[]> {
  return { schema: z.array(z.string().min(1)), default: value, help, control: { kind: 'words' } };
}

export function vectorSetting(help: string, unit: string): Setting<Vec3> {
  return { schema: vectorSchema, default: [0, 0, 0], help, control: { kind: 'vector', unit } };
}

export function pointsSetting(help: string): Setting<Vec3[]> {
  return { schema: z.array(vectorSchema), default: [], help, control: { kind: 'points' } };
}

export function directionSetting(help: string): Setting<Direction> {
  const vector = vectorSchema.refine((value) => Math.hypot(...value) > 1e-9, 'must not be a zero vector');
  const schema = z.union([z.enum([...AXIS_DIRECTIONS, 'any']), vector], {
    error: `must be ${AXIS_DIRECTIONS.join(', ')}, any, or a vector such as [1, 0, 1]`,
  });
  return { schema, default: 'any', help, control: { kind: 'direction' } };
}

/** Zod is slow to make a schema, so pipes and presets share theirs. */
const optionalOf = memoize(({ schema, help }: Setting) => schema.describe(help).optional());

/** The zod shape of a group, in which every setting may be left out. */
export function optionalShape<Group extends Settings>(
  group: Group,
): { [Key in keyof Group]: z.ZodOptional<z.ZodType<Group[Key]['default']>> } {
  const entries = Object.entries(group).map(([key, setting]) => [key, optionalOf(setting)]);
  return Object.fromEntries(entries) as ReturnType<typeof optionalShape<Group>>;
}

export function defaultsOf<Group extends Settings>(group: Group): ValuesOf<Group> {
  return Object.fromEntries(Object.entries(group).map(([key, setting]) => [key, setting.default])) as ValuesOf<Group>;
}
