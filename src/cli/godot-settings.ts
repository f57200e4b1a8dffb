import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { mergeGodotSettings, withScriptIn } from '../bake/engines/godot.js';
import { readFileIfThere } from '../node/files.js';
import type { Output } from './outputs.js';

/** The folders that lead from the root of a Godot project to this one, if it lies in such a project. */
function foldersInGodotProject(folder: string): string[] | undefined {
  if (existsSync(join(folder, 'project.godot'))) return [];
  return dirname(folder) === folder ? undefined : foldersInGodotProject(dirname(folder))?.concat(basename(folder));
}

/** A bake's Godot import settings, made to fit where they will lie and any that are there already. */
export async function godotSettingsAt(path: string, baked: Uint8Array): Promise<Output> {
  const folders = foldersInGodotProject(dirname(resolve(path)));
  const [old, own] = [await readFileIfThere(path), baked].map((bytes) => new TextDecoder().decode(bytes));
  const bytes = mergeGodotSettings(old, folders ? withScriptIn(own, folders) : own);
  return { path, bytes, isDisposable: () => Promise.resolve(true) };
}
