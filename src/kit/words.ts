/** Whether a name holds one of some words, which are given as a pattern such as `port|socket`. Capitals start words. */
export const hasWord = (name: string, words: string): boolean =>
  new RegExp(`(^|[^a-z])(${words})([^a-z]|$)`).test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase());
