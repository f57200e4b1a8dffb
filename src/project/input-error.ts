/** Something wrong with what the user gave us. Its message names the file, the place and the cause, and is shown as is. */
export class InputError extends Error {
  override name = 'InputError';
}
