/** A count with its noun, for messages: "1 pipe", "1,200 pipes", "3 meshes". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : /(sh|ch|x)$/.test(noun) ? 'es' : 's'}`;
