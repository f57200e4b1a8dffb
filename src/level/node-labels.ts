import { LEVEL_TAGS } from '../project/level-entry.js';
import type { ModelNode } from './model.js';

/** The name of a mesh that has none. It is not taken from the file's name, so that tags survive renaming the file. */
export const UNNAMED = 'mesh';

const TAG_PATTERNS = LEVEL_TAGS.map((tag) => ({ tag, pattern: new RegExp(`${tag}(?![a-z])`, 'i') }));
const TYPE_PATTERN = /PipeType[_=:-]([a-z\d]+)/i;

const isOn = (value: unknown): boolean => Boolean(value) && !/^(false|no|0)$/i.test(String(value));

/** A node, with the tag and type that its name or its custom properties (glTF extras) give it. */
export function labelledNode(name: string, parent?: number, properties?: unknown): ModelNode {
  const words = [name];
  let type = TYPE_PATTERN.exec(name)?.[1];
  for (const [key, value] of Object.entries(typeof properties === 'object' ? (properties ?? {}) : {})) {
    if (/^tags?$/i.test(key)) words.push(JSON.stringify(value));
    else if (/^PipeType$/i.test(key) && typeof value === 'string' && value !== '') type = value;
    else if (/^Pipe(Ignore|Wall)$/i.test(key) && isOn(value)) words.push(key);
  }
  const tag = TAG_PATTERNS.find(({ pattern }) => words.some((word) => pattern.test(word)))?.tag;
  return { name, parent, tag, type: type && /^(static|pawn)$/i.test(type) ? type.toLowerCase() : type };
}

/** For each node, its own value or else its nearest ancestor's. */
export function inherit<Value>(
  nodes: ModelNode[],
  ownValue: (node: ModelNode) => Value | undefined,
): (Value | undefined)[] {
  const values: (Value | undefined)[] = [];
  for (const node of nodes)
    values.push(ownValue(node) ?? (node.parent === undefined ? undefined : values[node.parent]));
  return values;
}

/** Numbers the names that occur more than once, in order, and leaves the others as they are. */
export function uniqueNames(names: string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const lastNumbers = new Map<string, number>();
  return names.map((name) => {
    if (counts.get(name) === 1) return name;
    let number = (lastNumbers.get(name) ?? 0) + 1;
    while (counts.has(`${name} #${number}`)) number++;
    lastNumbers.set(name, number);
    return `${name} #${number}`;
  });
}
