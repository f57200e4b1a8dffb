import { quote } from '../project/describe-issue.js';
import { BODY_SETTINGS } from '../project/dress-settings.js';
import { InputError } from '../project/input-error.js';
import type { DataLine, PathData } from './path-data.js';
import { noteOn, RowErrors } from './row-errors.js';
import { counted } from '../project/counted.js';
import { METRES_IN, UNIT_NAMES, type Unit } from './units.js';

/** A size with no unit is in metres if it is below this. Larger ones could be inches. */
const MAX_SIZE_IN_METRES = 2;
/** A size with no unit is in millimetres from this value up, since hardly any pipe is 100 inches or centimetres wide. */
const MIN_SIZE_IN_MILLIMETRES = 100;
const SMALL_UNITS: Unit[] = ['mm', 'cm', 'in'];

const isUsable = (metres: number): boolean => BODY_SETTINGS.diameter.schema.safeParse(metres).success;

/** Guesses the unit of sizes. Coordinates in mm, cm or inches imply the same for sizes, but coordinates in feet do not. */
function guessUnit(bare: DataLine[], metresPerUnit?: number): Unit {
  const values = bare.map(({ size }) => size!.value);
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const shared = SMALL_UNITS.find((unit) => METRES_IN[unit] === metresPerUnit);
  if (shared && isUsable(least * METRES_IN[shared]) && isUsable(most * METRES_IN[shared])) return shared;
  if (most < MAX_SIZE_IN_METRES) return 'm';
  if (most >= MIN_SIZE_IN_MILLIMETRES && isUsable(least * METRES_IN.mm)) return 'mm';
  const { place, size } = bare[values.indexOf(most)];
  throw new InputError(
    `${place()}: a ${quote(size!.column)} that gives a diameter of ${most} may be in inches, millimetres or another unit; say what the size units are (--diameter-units)`,
  );
}

/** Each line's diameter in metres, where it has one. Adds to `notes` what unit was used. */
export function diametersOf(
  { file, lines, diameterUnit }: PathData,
  given: Unit | undefined,
  metresPerUnit: number | undefined,
  notes: string[],
): (number | undefined)[] {
  const statedUnit = ({ size }: DataLine): Unit | undefined =>
    size?.ownUnit ?? given ?? size?.columnUnit ?? diameterUnit;
  const bare = lines.filter((line) => line.size && !statedUnit(line));
  const guessed = bare.length > 0 ? guessUnit(bare, metresPerUnit) : undefined;
  if (guessed) notes.push(`${file}: ${quote(bare[0].size!.column)} is taken to be in ${UNIT_NAMES[guessed]}.`);

  const unsized = lines.filter(({ size }) => !size).map(({ place }) => place);
  if (unsized.length === lines.length) notes.push(`${file}: it gives no diameters, so the default is used.`);
  else notes.push(...noteOn(unsized, (count) => `Gave the default diameter to ${counted(count, 'line')} with none`));

  const errors = new RowErrors();
  const diameters = lines.map((line) => {
    if (!line.size) return undefined;
    const unit = statedUnit(line) ?? guessed!;
    const metres = Number((line.size.value * METRES_IN[unit]).toPrecision(9));
    if (!isUsable(metres)) errors.add(line.place, `a diameter of ${line.size.value} ${unit} is not from 5 mm to 10 m`);
    return metres;
  });
  errors.throwIfAny();
  return diameters;
}
