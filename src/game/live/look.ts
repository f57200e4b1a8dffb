import { paletteOf, type Palette } from '../../dress/palette.js';
import type { Finish, Piece } from '../../dress/piece.js';
import type { Kits } from '../../kit/kit.js';
import { isEqual } from '../../math/equal.js';
import { memoize } from '../../math/memoize.js';
import { InputError } from '../../project/input-error.js';
import type { Pipe } from '../../project/pipe.js';
import { isFlexible } from '../../project/styles.js';

/** The settings that can change while a game runs, because no piece's place depends on them. */
export type Look = Partial<Pick<Pipe, 'color' | 'kitTint' | 'wear' | 'flowSpeed'>>;

type Rule = [holds: (value: unknown) => boolean, wanted: string];

const SHARE: Rule = [(value) => typeof value === 'number' && value >= 0 && value <= 1, 'a number from 0 to 1'];

// The schema of these settings would bring its validator into every game, and is too slow for each frame.
const RULES: Record<keyof Look, Rule> = {
  color: [(value) => typeof value === 'string' && /^#[\da-f]{6}$/i.test(value), 'a colour such as "#3d6b8c"'],
  kitTint: SHARE,
  wear: SHARE,
  flowSpeed: [Number.isFinite, 'a number'],
};

/** A look with some changes, of which `undefined` takes one back. */
export function changedLook(look: Look, changes: Look, pipeName: string): Look {
  for (const [key, value] of Object.entries(changes)) {
    const refuse = (why: string): never => {
      throw new InputError(`The look of "${pipeName}": ${why}`);
    };
    if (!Object.hasOwn(RULES, key)) refuse(`"${key}" is not one of ${Object.keys(RULES).join(', ')}`);
    const [holds, wanted] = RULES[key as keyof Look];
    if (value !== undefined && !holds(value)) refuse(`"${key}" must be ${wanted}, not ${String(value)}`);
  }
  return Object.fromEntries(Object.entries({ ...look, ...changes }).filter(([, value]) => value !== undefined));
}

/** Gives each piece the finish that its role has in the new look. */
export function restyled(pieces: readonly Piece[], pipe: Pipe, look: Look, kits: Kits): readonly Piece[] {
  if (Object.keys(look).length === 0) return pieces;
  const kit = kits.get(pipe.kit);
  const [before, after] = [paletteOf(pipe, kit), paletteOf({ ...pipe, ...look }, kit)];
  const roles = Object.keys(before) as (keyof Palette)[];
  const finishFor = memoize((finish: Finish): Finish => {
    // A cable's sheath is rubber in the pipe's colour, and would be taken for a black gasket.
    const role =
      isFlexible(pipe) && finish.surface === 'rubber' ? undefined : roles.find((one) => isEqual(before[one], finish));
    // Two roles may share a finish, so a piece keeps its metal although wear would choose another for one of them.
    if (role) return { ...after[role], surface: finish.surface };
    const color = finish.color === pipe.color ? (look.color ?? pipe.color) : finish.color;
    return { ...finish, color, wear: look.wear ?? finish.wear };
  });
  return pieces.map((piece) => ({ ...piece, finish: finishFor(piece.finish) }));
}
