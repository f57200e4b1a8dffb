import fc from 'fast-check';
import { hexBytes } from '../../src/look/color.js';
import { drawDecal } from '../../src/look/decals.js';
import { SERVICE_COLORS } from '../../src/parts/service-colors.js';
import { letter } from '../../src/look/lettering.js';
import { SERVICES } from '../../src/project/dress-settings.js';
import { legend } from './pieces.js';

const SIZE = { width: 256, height: 64 };
const draw = (decal) => drawDecal(decal, SIZE, 0).pixels;
const pixelAt = (pixels, x, y) => [...pixels.subarray((y * SIZE.width + x) * 4, (y * SIZE.width + x) * 4 + 3)];

test.each(SERVICES)('%s has its ground and its ink', (service) => {
  const pixels = draw(legend('', service));
  expect(pixelAt(pixels, 100, 32)).toEqual(hexBytes(SERVICE_COLORS[service].ground));
  expect(pixelAt(pixels, 210, 32)).toEqual(hexBytes(SERVICE_COLORS[service].ink));
});

test('a left arrow is the mirror of a right one, and the words are not', () => {
  const isMirrored = (text) => {
    const [left, right] = ['left', 'right'].map((arrow) => draw(legend(text, 'gas', arrow)));
    return Array.from({ length: SIZE.width }).every(
      (_, x) => Math.abs(pixelAt(left, x, 24)[0] - pixelAt(right, SIZE.width - 1 - x, 24)[0]) <= 1,
    );
  };
  expect(isMirrored('')).toBe(true);
  expect(isMirrored('FUEL')).toBe(false);
});

test('an L stands upright, with its foot to the right', () => {
  const [outline] = letter('L').contours;
  const rightmost = outline.indexOf(Math.max(...outline.filter((_, i) => i % 2 === 0)));
  expect(outline[rightmost + 1]).toBeGreaterThan(0.25);
});

test('text is set in capitals, however its accents were typed', () => {
  expect(letter('kühl  straße')).toEqual(letter('KU\u0308HL STRASSE'));
  expect(letter('CO₂')).toEqual(letter('CO2'));
  expect(letter('µ')).not.toEqual(letter('M'));
});

test('accented Latin, Greek and Cyrillic have their own shapes, and other scripts show a box', () => {
  const characters = [...'AÀÁÂÃÄÅĄÆÇČĐÈĘĚĞİŁÑØŐŒŘŠȘȚÜŽỆΔΩЖЯ水'];
  expect(new Set(characters.map((each) => JSON.stringify(letter(each)))).size).toBe(characters.length);
  expect(letter('水')).toEqual(letter('🔥'));
  expect(letter('水').contours).toHaveLength(2);
});

test('no text reaches the edge of its label or covers the arrow', () => {
  const bare = draw(legend(''));
  const kept = (pixels) => [
    ...Array.from({ length: SIZE.height }, (_, y) => [14, 15, 193, 210].map((x) => pixelAt(pixels, x, y))),
    ...Array.from({ length: SIZE.width }, (_, x) => pixelAt(pixels, x, 0)),
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'Wi @Å水\n.'), maxLength: 60, size: 'max' }), (text) => {
      expect(kept(draw(legend(text)))).toEqual(kept(bare));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('hazard tape meets itself round the pipe', () => {
  const { pixels } = drawDecal({ kind: 'hazard' }, { width: 256, height: 256 }, 0);
  const unlike = Array.from({ length: 256 }).filter(
    (_, x) => Math.abs(pixels[x * 4] - pixels[(255 * 256 + x) * 4]) > 40,
  );
  expect(unlike.length).toBeLessThan(30);
  expect(new Set(pixels.filter((_, i) => i % 4 === 0)).size).toBeGreaterThan(1);
});
