// The first call of `toLocaleString` loads locale data for 20 ms, which a short command would notice.
const withCommas = (count: number): string =>
  Number.isSafeInteger(count) ? String(count).replace(/\B(?=(\d{3})+$)/g, ',') : count.toLocaleString('en');

/** A count with its noun, for messages: "1 pipe", "1,200 pipes", "3 meshes". */
export const counted = (count: number, noun: string): string =>
  `${withCommas(count)} ${noun}${count === 1 ? '' : /(sh|ch|x)$/.test(noun) ? 'es' : 's'}`;
