/** The most that a project file may hold. */
export const PROJECT_LIMITS = {
  bytes: 256 * 2 ** 20,
  levels: 20_000,
  /** Of all generated levels together. */
  tiles: 500_000,
  pipes: 100_000,
  viasInPipe: 1000,
  editsInPipe: 10_000,
  pathPointsInPipe: 100_000,
  points: 500_000,
};
