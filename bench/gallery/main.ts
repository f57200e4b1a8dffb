import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { bake } from '../../src/node/bake.js';
import { TIERS } from '../../src/project/tiers.js';
import { closeUpSample, SHOWROOM } from '../../test/browser/studio/showroom.js';
import type { Framing } from '../../test/browser/studio/shot.js';
import { openStudio } from '../../test/browser/studio/studio.js';
import { networkSubjects } from './networks.js';
import { partSubjects, presetSubject, presetSubjects, type PresetSubject, type Subject } from './subjects.js';

const ASPECT = 16 / 9;
const WIDTHS = { preset: 800, part: 448, thumbnail: 320 };

const options = new Command('gallery')
  .description('Renders docs/gallery.md, its pictures and the inspector’s preset pictures.')
  .option('--out <folder>', 'write the pictures here, and nothing else')
  .option('--only <pattern>', 'only the pictures of the subjects whose names match')
  .option('--project <file>', 'show this project and its parts; needs --out')
  .option('--near', 'only close-ups')
  .option('--baked', 'show pipes as their merged meshes')
  .parse()
  .opts<{ out?: string; only?: string; project?: string; near?: boolean; baked?: boolean }>();
if (options.project && !options.out) throw new Error('--project needs --out.');

const slug = (name: string): string => name.replace(/[^a-z0-9]+/g, '-');
const wanted = ({ name }: Subject): boolean => new RegExp(options.only ?? '').test(name);
const fileOf = (name: string, view: string): string => `gallery/${slug(name)}-${view}.jpg`;
const pathOf = (name: string, view: string): string => join(options.out ?? 'docs/images', fileOf(name, view));

function table(subjects: Subject[]): string {
  const cell = (name: string, view: string): string => `![${name}, ${view}](images/${fileOf(name, view)})`;
  const rows = subjects.map(({ name }) => `| ${name} | ${cell(name, 'near')} | ${cell(name, 'far')} |`);
  return ['| Name | Close up | Across a room |', '| --- | --- | --- |', ...rows].join('\n');
}

const presets = options.project ? [] : presetSubjects();
const parts = options.project ? await (await import('./project.js')).projectSubjects(options.project) : partSubjects();
const networks = options.project ? [] : await networkSubjects();
const studio = await openStudio();

async function save(path: string, framing: Framing, width: number): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, await studio.shoot({ ...framing, width, height: width / ASPECT }, 'image/jpeg'));
}

async function render({ name, stage, near, far }: Subject, width: number, farStage = stage): Promise<void> {
  const show = ({ pipes, ...rest }: Subject['stage']): Promise<void> =>
    studio.set({ ...rest, pipes: pipes?.map((pipe) => ({ ...pipe, baked: options.baked })) });
  if (!options.near) {
    await show(farStage);
    await save(pathOf(name, 'far'), far, width);
  }
  await show(stage);
  await save(pathOf(name, 'near'), near, width);
}

/** Renders a preset's GLB at each tier, and returns its row of the table. */
async function renderTiers({ name, closer }: PresetSubject): Promise<string> {
  const cells: string[] = [];
  for (const detail of TIERS) {
    const { sample } = closeUpSample({ preset: name });
    const { files, triangles } = await bake({ name, pipes: [sample], options: { detail } });
    await studio.set({ glb: Buffer.from(files[0].bytes).toString('base64'), level: SHOWROOM });
    await save(pathOf(name, detail), closer, WIDTHS.part);
    cells.push(`![${name}, ${detail}](images/${fileOf(name, detail)}) ${triangles.toLocaleString('en')} triangles`);
  }
  return `| ${[name, ...cells].join(' | ')} |`;
}

const tierRows = [`| Name | ${TIERS.map((tier) => `\`${tier}\``).join(' | ')} |`, '| --- | --- | --- | --- |'];
try {
  for (const preset of presets.filter(wanted)) {
    await render(preset, WIDTHS.preset, preset.farStage);
    if (!options.out) await save(`assets/preset-pictures/${preset.name}.jpg`, preset.closer, WIDTHS.thumbnail);
    tierRows.push(await renderTiers(preset));
  }
  if (!options.out && !options.only) {
    const plain = presetSubject('plain', {});
    await studio.set(plain.stage);
    await save('assets/preset-pictures/plain.jpg', plain.closer, WIDTHS.thumbnail);
  }
  for (const part of [...parts, ...networks].filter(wanted)) await render(part, WIDTHS.part);
} finally {
  await studio.close();
}
if (studio.faults.length > 0) throw new Error(studio.faults.join('\n'));

if (!options.out && !options.only) {
  const { format } = await import('prettier');
  const page = [
    '# Gallery',
    'These are the presets and parts as the editor draws them. `npx tsx bench/gallery/main.ts` renders this page; `--help` lists its options.',
    '## Presets',
    table(presets),
    '## Tiers',
    'Each preset’s baked GLB at each [`--detail`](baking.md#detail), with the triangles of the whole sample.',
    tierRows.join('\n'),
    '## Parts',
    table(parts),
    '## Junctions and bundles',
    table(networks),
  ];
  await writeFile('docs/gallery.md', await format(page.join('\n\n'), { parser: 'markdown' }));
}
