type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/**
 * A key press as the action table spells it. A letter is the one on the key, so Ctrl+Z is Z on any Latin layout;
 * other alphabets, and digits that need Shift, go by the key's physical position.
 */
export function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyPress): string {
  const isSign = /^[?.,]$/.test(key);
  const placed = /^(?:Key|Digit|Numpad)(\w)$/.exec(code)?.[1];
  const name = isSign || /^[a-z]$/i.test(key) ? key.toUpperCase() : (placed ?? key);
  const parts = [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && !isSign && 'Shift', name];
  return parts.filter(Boolean).join('+');
}
