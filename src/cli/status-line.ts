/** Rewrites the terminal's progress line. It prints nothing when standard error is redirected. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(`\r${text.slice(0, (process.stderr.columns || Infinity) - 1)}`);
  process.stderr.clearLine(1);
}
