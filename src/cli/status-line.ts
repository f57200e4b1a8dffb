/** Rewrites one line of a terminal. A log gets nothing. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(`\r${text.slice(0, (process.stderr.columns || Infinity) - 1)}`);
  process.stderr.clearLine(1);
}
