import { stat } from 'node:fs/promises';
import { dirname, extname, join, parse, resolve } from 'node:path';
import type { BakeResult, FileInParts } from '../bake/bake-job.js';
import { joinBytes, totalLength } from '../bake/bytes.js';
import { EXPORTERS } from '../bake/exporters/index.js';
import { plainWord } from '../bake/names.js';
import type { SheetPainter } from '../bake/textures.js';

import { formatProblem, isError, type Problem } from '../problems/problem.js';
import { BAKE_SETTINGS, type BakeOptions } from '../project/bake-settings.js';
import { InputError } from '../project/input-error.js';
import { runBakeTasks } from './bake-pool.js';
import type { Baked, BakeTask } from './bake-task.js';
import { failureOf, reportFailure } from './failure.js';
import { godotSettingsAt } from './godot-settings.js';
import { sideFileOf, writeOutputs, type Output } from './outputs.js';
import { showStatus } from './status-line.js';
import { counted } from '../project/counted.js';

export interface BakeFlags extends Omit<Partial<BakeOptions>, 'placements'> {
  /** The path of the placements file. */
  placements?: string;
  output?: string;
  replace?: boolean;
  json?: boolean;
}

type Format = BakeOptions['format'];

interface Report extends Omit<BakeResult, 'files'> {
  project: string;
  files: string[];
  bytes: number;
  problems: Problem[];
}

const WARNINGS_SHOWN = 20;

const formatOf = (path: string): Format | undefined =>
  BAKE_SETTINGS.format.schema.safeParse(extname(path).slice(1).toLowerCase()).data;

const isFolder = async (path: string): Promise<boolean> =>
  /[/\\]$/.test(path) || ((await stat(path).catch(() => undefined))?.isDirectory() ?? false);

function checkNamedFile(output: string, projects: number, format?: Format): void {
  if (!formatOf(output))
    throw new InputError(
      `${output}: the name must end in .${Object.keys(EXPORTERS).join(' or .')}, or in / for a folder`,
    );
  if (projects > 1) throw new InputError(`${output}: several projects need a folder as their output, not one file`);
  if (format && format !== formatOf(output)) throw new InputError(`${output}: the name must end in .${format}`);
}

function checkPlacements(path: string, projects: number): void {
  if (extname(path).toLowerCase() !== '.json') throw new InputError(`${path}: the placements' name must end in .json`);
  if (projects > 1) throw new InputError(`${path}: placements are written for one project at a time`);
}

/** The first file of each project's bake. */
async function targetsOf(projects: string[], { output, format }: BakeFlags): Promise<string[]> {
  if (output !== undefined && !(await isFolder(output)) && (projects.length === 1 || formatOf(output))) {
    checkNamedFile(output, projects.length, format);
    return [output];
  }
  const extension = format ?? BAKE_SETTINGS.format.default;
  const owners = new Map<string, string>();
  return projects.map((project) => {
    const [folder, stem] = [output ?? dirname(project), `${parse(project).name}-pipes`];
    const target = join(folder, `${stem}.${extension}`);
    const key = resolve(folder, EXPORTERS[extension].hasSideFiles ? plainWord(stem) : stem).toLowerCase();
    if (owners.has(key)) throw new InputError(`${owners.get(key)} and ${project} would both be baked to ${target}`);
    owners.set(key, project);
    return target;
  });
}

async function sideOutput(model: Output, { name, parts }: FileInParts): Promise<Output> {
  const path = join(dirname(model.path), name);
  return name.endsWith('.import') ? godotSettingsAt(path, joinBytes(parts)) : sideFileOf(model, { path, bytes: parts });
}

async function save(
  { project, target }: BakeTask,
  { files, inputs, ...counts }: Baked,
  { replace, placements }: BakeFlags,
): Promise<Report> {
  const model = { path: target, bytes: files[0].parts };
  const listed = placements === undefined ? [] : [{ path: placements, bytes: files.at(-1)!.parts }];
  const beside = files.slice(1, files.length - listed.length).map((file) => sideOutput(model, file));
  const outputs = [model, ...(await Promise.all(beside)), ...listed];
  await writeOutputs(outputs, { inputs, replace, createFolders: true });
  const paths = outputs.map(({ path }) => path);
  return { project, files: paths, bytes: totalLength(files.flatMap(({ parts }) => parts)), ...counts };
}

function summaryOf({ files: [first, ...beside], pipes, triangles, materials, bytes }: Report): string {
  const others = beside.length > 0 ? ` and ${counted(beside.length, 'file')} beside it` : '';
  const counts = [counted(pipes, 'pipe'), counted(triangles, 'triangle'), counted(materials, 'material')];
  return `Wrote ${first}${others}: ${counts.join(', ')}, ${(bytes / 1e6).toFixed(1)} MB`;
}

export async function bakeProjects(projects: string[], flags: BakeFlags, painter?: SheetPainter): Promise<void> {
  const { output, replace, json, placements, ...options } = flags;
  if (placements !== undefined) checkPlacements(placements, projects.length);
  const targets = await targetsOf(projects, { output, format: options.format });
  const tasks = targets.map((target, i) => ({
    project: projects[i],
    target,
    options: { ...options, format: formatOf(target), placements: placements !== undefined },
  }));
  const reports: Report[] = [];
  for await (const [task, outcome] of runBakeTasks(tasks, painter)) {
    showStatus('');
    const report =
      'exitCode' in outcome
        ? outcome
        : await save(task, outcome, { replace, placements }).catch((error) => failureOf(task.project, error));
    if ('exitCode' in report) {
      reportFailure(report);
      continue;
    }
    reports.push(report);
    if (!json) console.log(summaryOf(report));
    const warnings = report.problems.filter((problem) => !isError(problem));
    for (const warning of warnings.slice(0, WARNINGS_SHOWN)) console.error(formatProblem(warning));
    if (warnings.length > WARNINGS_SHOWN)
      console.error(`note: "pipewright check" lists all ${counted(warnings.length, 'warning')}.`);
    for (const note of report.notes) console.error(`note: ${note}`);
  }
  if (json) console.log(JSON.stringify({ bakes: reports }));
}
