import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import type { Figure } from './measure.js';

const SUFFIX = '.bench.ts';

const isMet = ({ value, atLeast = -Infinity, atMost = Infinity }: Figure): boolean =>
  value >= atLeast && value <= atMost;

function format(figure: Figure): string {
  const { name, value, unit, atLeast, atMost } = figure;
  const target = atLeast !== undefined ? `at least ${atLeast}` : atMost !== undefined ? `at most ${atMost}` : '';
  const verdict = target && `  (${target}: ${isMet(figure) ? 'met' : 'MISSED'})`;
  return `  ${name.padEnd(72)} ${String(Number(value.toPrecision(3))).padStart(9)} ${unit}${verdict}`;
}

async function runOne(name: string): Promise<boolean> {
  console.log(name);
  const bench = (await import(`./${name}${SUFFIX}`)) as { default: () => Promise<Figure[]> };
  const figures = await bench.default();
  for (const figure of figures) console.log(format(figure));
  return figures.every(isMet);
}

/** Each bench gets a process, so that none inherits another's heap or compiled code. */
const runApart = (name: string): boolean =>
  spawnSync(process.execPath, [...process.execArgv, import.meta.filename, name], { stdio: 'inherit' }).status === 0;

const all = readdirSync(import.meta.dirname).flatMap((file) =>
  file.endsWith(SUFFIX) ? file.slice(0, -SUFFIX.length) : [],
);
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = names.find((name) => !all.includes(name));
if (unknown) console.error(`There is no bench "${unknown}". Choose from: ${all.join(', ')}.`);
const results = unknown ? [false] : names.length === 1 ? [await runOne(names[0])] : names.map(runApart);
process.exitCode = results.every(Boolean) ? 0 : 1;
