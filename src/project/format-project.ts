import { projectSchema, type Project } from './project.js';

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

function formatValue(value: unknown, indent: string): string {
  if (!isNested(value)) return JSON.stringify(value);
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    const items = value.map((item) => formatValue(item, inner));
    return value.some(isNested) ? `[\n${inner}${items.join(`,\n${inner}`)}\n${indent}]` : `[${items.join(', ')}]`;
  }
  const entries = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${inner}${JSON.stringify(key)}: ${formatValue(item, inner)}`);
  return entries.length === 0 ? '{}' : `{\n${entries.join(',\n')}\n${indent}}`;
}

/** JSON with a key on each line, and each list of plain values on one. */
export const formatJson = (value: unknown): string => `${formatValue(value, '')}\n`;

/** The text of a project file: a setting a line, a point a line, and keys in one order, so that diffs stay small. */
export function formatProject(project: Project): string {
  // Parsing sorts keys into the schema's order. A project that does not parse is still written whole.
  return formatJson(projectSchema.safeParse(project).data ?? project);
}
