import * as z from 'zod';
import { describeIssue } from './describe-issue.js';
import { textOf } from './file-text.js';
import { InputError } from './input-error.js';
import { parseJsonObject } from './parse-json.js';
import { folderOf, normalizePath } from './paths.js';
import { colorSetting, vectorSchema } from './setting.js';

/** The fewest and the most ports that a part of each role has. A loose mesh has one: the place where it is mounted. */
export const PORTS_OF_ROLE = {
  straight: [2, 2],
  elbow: [2, 2],
  offset: [2, 2],
  'u-bend': [2, 2],
  tee: [3, 3],
  cross: [4, 6],
  reducer: [2, 2],
  cap: [1, 1],
  valve: [2, 2],
  'in-line': [2, 2],
  handwheel: [1, 1],
  grille: [1, 1],
  support: [1, 1],
  label: [1, 1],
  'end-piece': [1, 1],
  unused: [0, Infinity],
} as const;
export type KitRole = keyof typeof PORTS_OF_ROLE;
export const KIT_ROLES = Object.keys(PORTS_OF_ROLE) as KitRole[];

const LOOSE_ROLES: KitRole[] = ['handwheel', 'grille', 'support', 'label', 'end-piece'];
/** Whether any mesh can have a role, however many openings it has. */
export const isLooseRole = (role: KitRole): boolean => LOOSE_ROLES.includes(role);

export const takesPorts = (role: KitRole, count: number): boolean =>
  count >= PORTS_OF_ROLE[role][0] && count <= PORTS_OF_ROLE[role][1];

const direction = vectorSchema.refine((value) => Math.hypot(...value) > 1e-9, 'must not be a zero vector');
const path = z.string().min(1);

const portSchema = z.strictObject({
  at: vectorSchema.describe("The middle of the opening, in the space of the part's file."),
  facing: direction.describe('The way out of the part.'),
  up: direction.describe('The top of the section.'),
  diameter: z.number().positive().describe('Across the pipe behind the opening, without its flange.'),
  height: z
    .number()
    .positive()
    .describe('The shorter side of a rectangular section. `diameter` is then the longer.')
    .optional(),
  symmetry: z.int().min(1).describe('How many turns of the section look alike. A round one has none.').optional(),
});

const partSchema = z
  .strictObject({
    name: z.string().min(1).max(200),
    role: z.enum(KIT_ROLES),
    note: z.string().describe('Why the part is unused.').optional(),
    file: path.describe('A glTF, GLB, FBX or OBJ file, from the folder of the kit file.'),
    meshes: z.array(z.string()).describe('The meshes of that file that make the part.'),
    lods: z.array(z.array(z.string())).describe('The meshes of each simpler version.').optional(),
    ports: z.array(portSchema),
  })
  .refine(({ role, ports }) => takesPorts(role, ports.length), 'has the wrong number of ports for its role');

const textureSetSchema = z.strictObject({
  color: path,
  normal: path.describe('With green up, as in glTF and OpenGL.').optional(),
  normalDx: path.describe('With green down, as in DirectX.').optional(),
  orm: path.describe('Occlusion, roughness and metalness in red, green and blue.').optional(),
  roughness: path.optional(),
  metalness: path.optional(),
  occlusion: path.optional(),
});

export const TILE_SIZES = { min: 0.001, max: 1000 };
export const isTileSize = (metres: number): boolean => metres >= TILE_SIZES.min && metres <= TILE_SIZES.max;

const materialSchema = z.strictObject({
  size: z
    .number()
    .min(TILE_SIZES.min)
    .max(TILE_SIZES.max)
    .describe('The metres that one repeat of the textures covers.'),
  ...textureSetSchema.shape,
});

export const MAX_KIT_PARTS = 1000;

export const kitFileSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  color: colorSetting('', '').schema.describe('The paint of built-in parts that stand in for missing ones.').optional(),
  material: materialSchema.describe('Tiling textures for pipes of built-in shape.').optional(),
  textures: z
    .record(z.string(), textureSetSchema)
    .describe("Textures for the parts' own UVs, by the name of the material that they replace.")
    .optional(),
  parts: z.array(partSchema).max(MAX_KIT_PARTS).default([]),
});

export type KitFile = z.infer<typeof kitFileSchema>;
export type KitFilePart = KitFile['parts'][number];
export type TextureSet = z.infer<typeof textureSetSchema>;
export type KitPort = z.infer<typeof portSchema>;

export const KIT_ENDING = '.kit.json';
export const isKitPath = (name: string): boolean => name.toLowerCase().endsWith(KIT_ENDING);

/** Throws an InputError that names the first mistake. */
export function parseKitFile(bytes: Uint8Array, fileName: string): KitFile {
  const { data, error } = kitFileSchema.safeParse(parseJsonObject(textOf(bytes), fileName), { error: describeIssue });
  if (!data) {
    const [{ path, message }] = error.issues;
    throw new InputError(`${[fileName, z.core.toDotPath(path)].filter(Boolean).join(', ')}: ${message}`);
  }
  const twice = data.parts.find(({ name }, index) => data.parts.findIndex((part) => part.name === name) < index);
  if (twice) throw new InputError(`${fileName}: two parts are named ${JSON.stringify(twice.name)}`);
  return data;
}

/** A kit file with other paths to its models and textures. */
export function withKitPaths(kit: KitFile, move: (path: string) => string): KitFile {
  const moved = <Set extends TextureSet>(set: Set): Set =>
    Object.fromEntries(
      Object.entries(set).map(([key, value]) => [key, typeof value === 'string' ? move(value) : value]),
    ) as Set;
  const { material, textures } = kit;
  return {
    ...kit,
    ...(material && { material: moved(material) }),
    ...(textures && {
      textures: Object.fromEntries(Object.entries(textures).map(([name, set]) => [name, moved(set)])),
    }),
    parts: kit.parts.map((part) => ({ ...part, file: move(part.file) })),
  };
}

/** The models and textures that a kit file names. */
export function pathsInKit(kit: KitFile): string[] {
  const paths = new Set<string>();
  withKitPaths(kit, (path) => (paths.add(path), path));
  return [...paths];
}

/** A path in a kit file, as a path from wherever the kit file's own path begins. */
export const pathFromKit = (kitPath: string, path: string): string =>
  normalizePath(/^([\\/]|[a-z]:)/i.test(path) ? path : folderOf(kitPath) + path);
