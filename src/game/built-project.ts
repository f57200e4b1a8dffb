import manifest from '../../package.json';
import type { Dressing, Finish, Piece } from '../dress/piece.js';
import { memoize } from '../math/memoize.js';
import type { Steps } from '../math/steps.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import { isKitName } from '../parts/kit-parts.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import type { Problem } from '../problems/problem.js';
import { InputError } from '../project/input-error.js';
import type { Project } from '../project/project.js';

/** `hall.built.json` for `hall.json`. */
export const builtNameOf = (projectPath: string): string =>
  `${projectPath.replace(/\.(json|pipewright)$/i, '')}.built.json`;

type SavedPiece = Omit<Piece, 'finish'> & { finish: number };
type SavedPipe = Pick<BuiltPipe, 'pipe' | 'route'> & { dressing: Omit<Dressing, 'pieces'> & { pieces: SavedPiece[] } };
type Results = Omit<BuiltPipe, 'ms'>;

/** A project with its routes and pieces, as JSON holds it. Only the release that wrote it can read it. */
export interface BuiltProject {
  generator: 'Pipewright';
  release: string;
  project: Project;
  problems: Problem[];
  finishes: Finish[];
  pipes: SavedPipe[];
}

/** A micrometre, or a millimetre over a straight of a kilometre. */
const PRECISION = 1e6;

const rounded = <Value>(value: Value): Value =>
  JSON.parse(
    JSON.stringify(value, (_, inner: unknown) =>
      typeof inner === 'number' ? Math.round(inner * PRECISION) / PRECISION : inner,
    ),
  ) as Value;

/** What `load` takes to show a project with no routing. The same project gives the same result. */
export function packBuiltProject(project: Project, pipes: readonly Results[], problems: Problem[] = []): BuiltProject {
  const indices = new Map<string, number>();
  const indexOf = memoize((finish: Finish): number => {
    const key = JSON.stringify(finish);
    return indices.get(key) ?? indices.set(key, indices.size).get(key)!;
  });
  const saved = pipes.map(({ pipe, route, dressing }): SavedPipe => {
    const pieces = dressing.pieces.map((piece) => ({ ...piece, finish: indexOf(piece.finish) }));
    // The project has the baked pieces already, and the counts depend on what was routed before.
    const counts = { ...route.counts, steps: 0, casts: 0 };
    const results = rounded({ route: { ...route, counts }, dressing: { ...dressing, pieces } });
    return { pipe: { ...pipe, baked: undefined }, ...results };
  });
  const finishes = [...indices.keys()].map((key) => JSON.parse(key) as Finish);
  return { generator: 'Pipewright', release: manifest.version, project, problems, finishes, pipes: saved };
}

export const isBuiltProject = (value: unknown): value is BuiltProject =>
  (value as Partial<BuiltProject> | undefined)?.generator === 'Pipewright';

function refuse(why: string): never {
  throw new InputError(`The built project ${why}`);
}

const refuseDamage = (place: string): never => refuse(`is damaged at ${place}. Run "pipewright build" again.`);

function unpackPipe({ pipes, project, finishes }: BuiltProject, index: number, assets: AssetLibrary): BuiltPipe {
  const { pipe, route, dressing } = (pipes[index] ?? {}) as Partial<SavedPipe>;
  const isWhole = route?.centreline?.points && Array.isArray(dressing?.pieces) && Array.isArray(dressing.items);
  if (!isWhole || !pipe || pipe.name !== project.pipes[index]?.name) return refuseDamage(`pipes[${index}]`);
  const pieces = dressing.pieces.map((saved, at) => {
    const piece = { ...saved, finish: finishes[saved?.finish] } as Piece;
    const isSound = piece.finish && piece.matrix?.length === 16 && (piece.item ?? -1) < dressing.items.length;
    if (!isSound) refuseDamage(`pipes[${index}].dressing.pieces[${at}]`);
    const { surface } = piece.finish;
    const missing =
      'part' in piece && !assets.hasPart(piece.part) ? piece.part : !assets.hasSurface(surface) && surface;
    if (missing && isKitName(missing))
      refuse(`makes "${pipe.name}" of the kit "${pipe.kit}". Give that kit, as it was then, in the "kits" option.`);
    return missing ? refuseDamage(`pipes[${index}].dressing.pieces[${at}]`) : piece;
  });
  return { pipe: { ...pipe, baked: project.pipes[index].baked }, route, dressing: { ...dressing, pieces }, ms: 0 };
}

/** The pipes of a built project. Throws an InputError if this release and these assets cannot draw them. */
export function* unpackBuiltProject(built: BuiltProject, assets: AssetLibrary): Steps<BuiltPipe[]> {
  if (!isBuiltProject(built)) throw new InputError('This is not a built project. Make one with "pipewright build".');
  if (built.release !== manifest.version)
    refuse(`is from Pipewright ${built.release}, and this is ${manifest.version}. Run "pipewright build" again.`);
  const lists = {
    pipes: built.pipes,
    finishes: built.finishes,
    problems: built.problems,
    project: built.project?.pipes,
  };
  for (const [key, list] of Object.entries(lists)) if (!Array.isArray(list)) refuseDamage(key);
  const pipes: BuiltPipe[] = [];
  for (const index of built.project.pipes.keys()) {
    pipes.push(unpackPipe(built, index, assets));
    yield;
  }
  return pipes;
}
