/** Something wrong with what the user gave us. Its message names the file, the place and the cause, and is shown as is. */
export class InputError extends Error {
  override name = 'InputError';

  /** A name from a file may hold control characters, which a terminal would obey. */
  constructor(message = '') {
    super(message.replace(/(?!\n)\p{Cc}/gu, '\uFFFD'));
  }
}
