import { CHART_WIDTH, FACE } from '../../src/look/chart-layout.js';
import { rectangleOfMask } from '../../src/look/mask-atlas.js';
import { MAX_RELIEF, planesOf } from '../../src/look/mask.js';
import { MASK_NAMES, maskNamed } from '../../src/look/masks.js';
import { stamped } from '../../src/look/stamp.js';
import { finish as complete } from '../../src/math/steps.js';
import { fitPieces } from '../../src/view/instance-record.js';
import { BUILT_IN_ASSETS } from '../../src/parts/asset-library.js';
import { BOLT_CIRCLES } from '../../src/parts/fitting-shapes.js';
import { closeUpSample } from '../browser/studio/showroom.js';
import { finish, part } from './pieces.js';

const masksOf = (pieces) =>
  complete(fitPieces(pieces, BUILT_IN_ASSETS)).flatMap((fits) => fits.map(([, fit]) => fit.form.mask));

test.each(MASK_NAMES)('the mask "%s" lies in the atlas, and its values fit a byte there', (name) => {
  const { left, top, width, height } = rectangleOfMask(name);
  expect(Math.max(left + width, top + height)).toBeLessThanOrEqual(1);
  const mask = maskNamed(name);
  expect(planesOf(mask).every((plane) => plane.every(Number.isFinite))).toBe(true);
  expect(mask.relief.filter((value) => Math.abs(value) > MAX_RELIEF / 2)).toHaveLength(0);
  expect(mask.cavity.filter((value) => value < 0 || value > 1)).toHaveLength(0);
});

test.each([
  ['hose', ['run ribs', 'ferrule']],
  ['hanging-cable', ['run lay', 'plug']],
  ['chain', ['mount']],
  ['hvac-duct', ['joint panels', 'frame']],
  ['cable-tray', ['run slots', 'run lay', 'splice']],
  ['pvc-drain', ['joint print', 'socket']],
  ['plumbing', ['solder']],
  ['steam-line', ['joint lap', 'pleats']],
  ['sci-fi-conduit', ['run plates', 'vents']],
])('%s is drawn with %j', (preset, masks) => {
  expect(masksOf(closeUpSample({ preset }).sample.dressing.pieces)).toEqual(expect.arrayContaining(masks));
});

test('a part with a trim that this version lacks is drawn plain', () => {
  expect(masksOf([{ ...part('box', finish('steel')), trim: 'later' }])).toEqual(['even']);
});

test('the head of a drawn bolt wears less than its flange, so that it shows through rust', () => {
  const { exposure } = maskNamed('bolts-4');
  const [out, aside] = [BOLT_CIRCLES[4].circle, BOLT_CIRCLES[4].circle / Math.SQRT2].map((r) => Math.round(r * FACE.size)); // prettier-ignore
  const at = (x, y) => exposure[(FACE.middle + y) * CHART_WIDTH + CHART_WIDTH / 4 + x];
  expect(at(aside, aside)).toBeLessThan(at(out, 0) - 0.3);
});

test.each([...'018HIX-'])('the sign %s reads the same in a mirror, either way', (sign) => {
  const dots = (x, y) => [-2, -1, 0, 1, 2].map((row) => [-1, 0, 1].map((column) => stamped(sign, x * column, y * row)));
  expect(dots(1, 1).flat()).toContain(1);
  expect([dots(-1, 1), dots(1, -1)]).toEqual([dots(1, 1), dots(1, 1)]);
});
