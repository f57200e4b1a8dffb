import { lacksKitParts } from '../../bake/in-place.js';
import type { Kits } from '../../kit/kit.js';
import { AssetLibrary } from '../../parts/asset-library.js';
import { quote } from '../../project/describe-issue.js';
import { findPreset } from '../../project/pipe.js';
import type { Project } from '../../project/project.js';
import type { Problem } from '../problem.js';

/** The pipes whose kit is not loaded, and what is wrong with the loaded ones. `faults` says why, by the kit's name. */
export function kitProblems(
  { pipes, presets, kits: files = {} }: Project,
  kits: Kits,
  faults?: ReadonlyMap<string, string>,
): Problem[] {
  const warned = new Set<string>();
  let assets: AssetLibrary | undefined;
  return pipes.flatMap(({ name: pipe, kit: own, preset, baked }): Problem[] => {
    const name = own ?? (preset === undefined ? undefined : findPreset(preset, presets)?.kit);
    const kit = kits.get(name ?? '');
    if (baked && (kit || !name) && lacksKitParts({ baked }, (assets ??= new AssetLibrary({ kits })))) {
      const message = 'It was baked in place with parts that no kit has now. Unbake it.';
      return [{ kind: 'missing-kit', severity: 'error', pipe, message }];
    }
    if (!name || warned.has(name)) return [];
    if (kit) {
      warned.add(name);
      return kit.warnings.map((warning) => ({ kind: 'kit-fault', severity: 'warning', pipe, message: `${warning}.` }));
    }
    const message = Object.hasOwn(files, name)
      ? `Its kit file ${quote(files[name])} is not loaded${faults?.has(name) ? ` (${faults.get(name)})` : ''}.`
      : `The project lists no kit named ${quote(name)}.`;
    return [{ kind: 'missing-kit', severity: 'error', pipe, message }];
  });
}
