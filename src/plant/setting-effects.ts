import { fitToKit } from '../kit/fit-pipe.js';
import { partsFitting, type Kit } from '../kit/kit.js';
import { ALL_EQUIPMENT, type EquipmentName } from '../project/equipment.js';
import { suitsStiffness } from '../project/hanging-settings.js';
import type { KitRole } from '../project/kit-file.js';
import type { Pipe, PipeSettings } from '../project/pipe.js';
import { GRID_SETTINGS } from '../project/route-settings.js';
import { bodySectionOf, isJacketed } from '../project/section.js';
import { hasGlow, isFlexible, isLadder, isRound, shapeOf, STYLE_TABLE, takesColor } from '../project/styles.js';

export type SettingKey = keyof PipeSettings;

/** A `dormant` setting acts once another is turned on. One with `none` means nothing to this style, kit or kind of run. */
export type Effect = 'live' | 'dormant' | 'none';

/** What the effect of a pipe's settings depends on, beyond the pipe. */
export interface Circumstances {
  kit?: Kit;
  /** Whether the project has any kit to choose. */
  hasKits?: boolean;
  /** Whether another pipe steers its bundle. */
  isSteered?: boolean;
}

interface Subject extends Circumstances {
  /** As its settings give it, and as its kit makes it. */
  given: Pipe;
  pipe: Pipe;
}

type Rule = (subject: Subject) => boolean;
type Rules = Partial<Record<SettingKey, Rule>>;

const each = (keys: string[], rule: Rule): Rules => Object.fromEntries(keys.map((key) => [key, rule]));

const hasPath: Rule = ({ pipe }) => pipe.path.length > 0;
const isSteering: Rule = (subject) => !hasPath(subject) && !subject.isSteered;
const hasRoundBody: Rule = ({ pipe }) => isRound(pipe);
const isClosed: Rule = (subject) => hasPath(subject) && subject.pipe.closed;
const kitHas = ({ kit, pipe }: Subject, role: KitRole): boolean =>
  !!kit && !!pipe.kitRoom && partsFitting(kit, role, bodySectionOf(pipe)).length > 0;
/** Whether the style's own tube and joints are drawn, rather than a kit's. */
const hasOwnTube: Rule = (subject) => !kitHas(subject, 'straight');
const takesJacket: Rule = (subject) => shapeOf(subject.pipe).takesJacket && hasOwnTube(subject);
const wearsKit: Rule = ({ kit, pipe }) => !!kit && (!!pipe.kitRoom || !!kit.tiling);

/** Whether the pipe's settings, or the user's hand, put some equipment of a kind on it. */
function carries({ pipe }: Subject, name: EquipmentName): boolean {
  const [, { atStart, every, chance, fitsOn }] = ALL_EQUIPMENT.find(([other]) => other === name)!;
  const isAsked = [atStart, every?.setting, chance?.setting].some((key) => key && pipe[key]);
  return (fitsOn === 'any' || isRound(pipe)) && (isAsked || !!pipe.added?.some(({ kind }) => kind === name));
}

const isRandom: Rule = (subject) =>
  ALL_EQUIPMENT.some(([name, { chance }]) => chance && subject.pipe[chance.setting] && carries(subject, name)) ||
  carries(subject, 'gauge') ||
  isJacketed(subject.pipe) ||
  (subject.pipe.valveType === 'random' && carries(subject, 'valve'));
const isSupported: Rule = ({ pipe }) =>
  pipe.supports !== 'none' || pipe.trunnions || !!pipe.added?.some(({ kind }) => kind === 'support');

/** Whether a pipe's body and its valves take its colour. On a kit's run, built-in valves have the kit's paint. */
const coatingsOf = (subject: Subject): { body?: boolean; valves?: boolean } => {
  const { kit, pipe } = subject;
  const { body, valves } = STYLE_TABLE[pipe.style].finish;
  if (!hasOwnTube(subject)) return { valves: !kit?.color };
  return { body: takesColor(body) && !kit?.tiling, valves: takesColor(valves) && isRound(pipe) };
};

function showsColor(subject: Subject): boolean {
  const [{ pipe }, { body, valves }] = [subject, coatingsOf(subject)];
  const hasValves = (['valve', 'checkValve', 'drainOrVent'] as const).some((name) => carries(subject, name));
  return !!(
    (body && !isJacketed(pipe)) ||
    (valves && hasValves) ||
    (wearsKit(subject) && pipe.kitTint > 0 && pipe.kitTintBy === 'color')
  );
}

/** Every pipe of a bundle keeps these of its own. The rest of its grid is that of the first. */
const OWN_IN_BUNDLE = ['clearance', 'slope'];
/** A path is not routed, but these say what it is checked against. */
const CHECKS_OF_PATH = ['avoidObstacles', 'obstacleTypes'];

/** When a setting can have an effect at all. One that is not here always can. */
const SUITS: Rules = {
  ...each(['start', 'end', 'startDir', 'endDir', 'bundle'], (subject) => !hasPath(subject)),
  ...each(['path', 'closed'], hasPath),
  ...each(['via', 'alternative', ...Object.keys(GRID_SETTINGS)], isSteering),
  ...each(OWN_IN_BUNDLE, (subject) => !hasPath(subject)),
  ...each(CHECKS_OF_PATH, () => true),
  ...each(['expansionLoopEvery', 'expansionLoopSize'], (subject) => isSteering(subject) && !subject.pipe.locked),
  ...Object.fromEntries(
    ALL_EQUIPMENT.flatMap(([, { settings, fitsOn }]) =>
      Object.keys(fitsOn === 'any' ? {} : settings).map((key) => [key, hasRoundBody]),
    ),
  ),
  kit: ({ hasKits, pipe }) => (!!hasKits && !isLadder(pipe)) || pipe.kit !== '',
  ...each(['kitTint', 'kitTintBy'], wearsKit),
  kitWear: ({ pipe }) => !!pipe.kitRoom,
  diameter: ({ given }) => isRound(given),
  width: ({ given }) => !isRound(given),
  height: (subject) => !isRound(subject.given) && hasOwnTube(subject),
  sides: (subject) => hasRoundBody(subject) && hasOwnTube(subject),
  insulated: takesJacket,
  insulationThickness: takesJacket,
  color: (subject) =>
    isFlexible(subject.pipe) || wearsKit(subject) || Object.values(coatingsOf(subject)).includes(true),
  flowSpeed: (subject) => hasGlow(subject.pipe) && hasOwnTube(subject),
  flangeEvery: (subject) => hasOwnTube(subject) || kitHas(subject, 'in-line'),
  weldEvery: (subject) =>
    shapeOf(subject.pipe).joints === 'welded' && hasOwnTube(subject) && !kitHas(subject, 'in-line'),
  startFitting: (subject) => !isClosed(subject) && subject.pipe.startOn === undefined,
  endFitting: (subject) => !isClosed(subject) && subject.pipe.endOn === undefined,
  valveType: (subject) =>
    hasRoundBody(subject) && shapeOf(subject.pipe).joints !== 'banded' && !kitHas(subject, 'valve'),
  hazardStripes: (subject) => hasRoundBody(subject) && !kitHas(subject, 'valve'),
  labelStyle: hasRoundBody,
  trunnions: hasRoundBody,
};

/** When a setting of a rigid pipe that can have an effect has one. */
const ACTS: Rules = {
  bendRadius: ({ pipe }) => pipe.elbowType === 'bent',
  insulationThickness: ({ pipe }) => pipe.insulated,
  color: showsColor,
  kitTintBy: ({ pipe }) => pipe.kitTint > 0,
  weldEvery: ({ pipe }) => !isJacketed(pipe),
  preferHeight: ({ pipe }) => pipe.heightWeight > 0,
  diagonalCut: ({ pipe }) => pipe.diagonals,
  obstacleTypes: ({ pipe }) => pipe.avoidObstacles,
  expansionLoopSize: ({ pipe }) => pipe.expansionLoopEvery > 0,
  seed: (subject) => isLadder(subject.pipe) || !!subject.pipe.kitRoom || isRandom(subject),
  ...each(['valveType', 'hazardStripes'], (subject) => carries(subject, 'valve')),
  ...each(['label', 'labelStyle'], (subject) => carries(subject, 'label')),
  supportSpacing: ({ pipe }) => pipe.supports !== 'none',
  supportReach: isSupported,
  // The bill of materials lists trays and conduits as electrical, so only their labels name a service.
  service: (subject) => !(isLadder(subject.pipe) || hasGlow(subject.pipe)) || carries(subject, 'label'),
};

/** Says for each setting whether it does anything to a pipe. */
export function effectsOn(given: Pipe, circumstances: Circumstances = {}): (key: SettingKey) => Effect {
  const subject = { given, pipe: fitToKit(given, circumstances.kit), ...circumstances };
  return (key) => {
    if (!suitsStiffness(given, key) || SUITS[key]?.(subject) === false) return 'none';
    return isFlexible(given) || ACTS[key]?.(subject) !== false ? 'live' : 'dormant';
  };
}
