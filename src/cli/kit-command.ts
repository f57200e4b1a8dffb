import { statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import type { FileSource } from '../level/model.js';
import { InputError } from '../project/input-error.js';
import {
  isKitPath,
  isTileSize,
  KIT_ENDING,
  KIT_ROLES,
  TILE_SIZES,
  withKitPaths,
  type KitFile,
  type KitRole,
} from '../project/kit-file.js';
import { replaceOption, writeOutputs } from './outputs.js';

interface KitFlags {
  output: string;
  role?: [part: string, role: KitRole][];
  size?: number;
  replace?: boolean;
}

function addRole(text: string, earlier: KitFlags['role'] = []): KitFlags['role'] {
  const split = text.lastIndexOf('=');
  const role = KIT_ROLES.find((one) => split > 0 && one === text.slice(split + 1));
  if (!role) throw new InvalidArgumentError(`It must be a part's name, "=" and one of ${KIT_ROLES.join(', ')}.`);
  return [...earlier, [text.slice(0, split), role]];
}

function parseSize(text: string): number {
  if (!isTileSize(Number(text)))
    throw new InvalidArgumentError(`It must be from ${TILE_SIZES.min} to ${TILE_SIZES.max}.`);
  return Number(text);
}

async function giveRoles(kit: KitFile, roles: NonNullable<KitFlags['role']>, source: FileSource): Promise<void> {
  if (roles.length === 0) return;
  const { partShapes } = await import('../kit/part-shapes.js');
  const { withRole } = await import('../kit/correct-part.js');
  const { draco } = await import('../node/load-project.js');
  const { parts } = kit;
  const shapes = await partShapes(kit, source, { draco });
  for (const [name, role] of roles) {
    const index = parts.findIndex((part) => part.name === name);
    if (index < 0)
      throw new InputError(`there is no part "${name}"; the parts are ${parts.map((part) => part.name).join(', ')}`);
    const part = withRole(parts[index], role, shapes[index]);
    if (!part) throw new InputError(`"${name}" cannot be a ${role}: it has the wrong number of openings`);
    parts[index] = part;
  }
}

/** The files that were named, and all that lie in the folders that were. */
async function filesAmong(paths: string[]): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const found = paths.map(async (path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new InputError(`${path}: there is no such file`);
    return stats.isDirectory() ? (await glob('**', { cwd: path })).sort().map((file) => join(path, file)) : [path];
  });
  return (await Promise.all(found)).flat();
}

async function writeKit(paths: string[], { output, role = [], size, replace }: KitFlags): Promise<void> {
  if (!isKitPath(output)) throw new InputError(`${output}: the name must end in ${KIT_ENDING}`);
  const { makeKit } = await import('../kit/make-kit.js');
  const { formatJson } = await import('../project/format-project.js');

  const { draco, folderSource } = await import('../node/load-project.js');

  const files = await filesAmong(paths);
  const source = folderSource('.');
  const kit = await makeKit(files, source, { draco, size });
  await giveRoles(kit, role, source);
  const used = kit.parts.filter((part) => part.role !== 'unused');
  for (const part of used) console.log(`${part.role.padEnd(10)}${part.name}`);
  for (const [map, file] of Object.entries(kit.material ?? {})) console.log(`${map.padEnd(10)}${file}`);
  for (const { name, note } of kit.parts) if (note) console.error(`warning: "${name}" is left out. ${note}`);
  if (used.length === 0 && !kit.material)
    throw new InputError('None of these parts can be used, so no kit is written.');
  const fromKit = (file: string): string => relative(dirname(resolve(output)), resolve(file)).replaceAll('\\', '/');
  await writeOutputs([{ path: output, bytes: formatJson(withKitPaths(kit, fromKit)) }], { replace, inputs: files });
  // Loading it finds what only shows then, such as a missing texture.
  const { loadKit } = await import('../kit/load-kit.js');
  for (const warning of (await loadKit(output, source, { draco })).warnings) console.error(`warning: ${warning}`);
  console.log(`Wrote ${output}`);
}

export function addKitCommand(program: Command): void {
  program
    .command('kit')
    .description('find the pipe parts in your own models, and write a kit file')
    .argument('<files...>', 'glTF, GLB, FBX or OBJ files, or their folders; or tiling textures alone')
    .requiredOption('-o, --output <file>', `the ${KIT_ENDING} file to write`)
    .option('--role <part=role>', 'overrule the role of a part. Repeat the flag for each.', addRole)
    .option('--size <metres>', 'for textures alone: the size of one repeat (default: 1)', parseSize)
    .addOption(replaceOption())
    .action(writeKit);
}
