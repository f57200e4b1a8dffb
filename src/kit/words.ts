/** The words of a name in lower case, without its numbers. Capitals start words, as in `inPort2`. */
export const wordsOf = (name: string): string[] =>
  name
    .split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());
