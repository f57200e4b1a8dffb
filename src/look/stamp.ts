// The maker's marks on pipes and castings. A tile may lie either way round, so these signs read the same in a mirror.
// prettier-ignore
const SIGNS: Record<string, string> = {
  '0': '111101101101111', '1': '010010010010010', '8': '111101111101111', H: '101101111101101',
  I: '111010010010111', X: '101101010101101', '-': '000000111000000',
};

export const SIGN = { pitch: 4, width: 3, height: 5 };

/** 1 where a line of signs has a dot, and else 0. `x` and `y` count dots from its middle. */
export function stamped(text: string, x: number, y: number): number {
  const column = Math.floor(x + (text.length * SIGN.pitch - 1) / 2);
  const row = Math.floor(y + SIGN.height / 2);
  if (column < 0 || row < 0 || row >= SIGN.height || column % SIGN.pitch === SIGN.width) return 0;
  return Number(SIGNS[text[Math.floor(column / SIGN.pitch)]]?.[row * SIGN.width + (column % SIGN.pitch)] ?? 0);
}
