import type { ImageSourceBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.js';
import { InputBlock } from '@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.js';
import { TransformBlock } from '@babylonjs/core/Materials/Node/Blocks/transformBlock.js';
import type { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { NodeMaterialBlockTargets } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js';
import type { NodeMaterialSystemValues } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialSystemValues.js';
import type { NodeMaterialBlock } from '@babylonjs/core/Materials/Node/nodeMaterialBlock.js';
import type { Arithmetic } from '../src/look/shade.js';
import { Formula, FormulaBlock, sizeOf, type Operand, type Port, type Value } from './formula.js';

// Functions that build a node graph, so that a graph reads as the formula that it computes.

/** Feeds a block's inputs by name. */
export function wire<Block extends NodeMaterialBlock>(block: Block, inputs: Record<string, Value>): Block {
  for (const [name, value] of Object.entries(inputs))
    (value instanceof Formula ? new FormulaBlock(value).outputs[0] : value).connectTo(block.getInputByName(name)!);
  return block;
}

const operator =
  (symbol: string) =>
  (left: Operand, right: Operand): Formula =>
    new Formula([left, right], (sources) => sources.join(` ${symbol} `));

/** A function of the shading language. Its result is as large as its largest operand, unless `size` is given. */
const builtIn =
  <Operands extends Operand[] = [Value]>(glsl: string, { wgsl = glsl, size }: { wgsl?: string; size?: number } = {}) =>
  (...operands: Operands): Formula =>
    new Formula(operands, (sources, isWgsl) => `${isWgsl ? wgsl : glsl}(${sources.join(', ')})`, size);

export const add = operator('+');
export const subtract = operator('-');
export const multiply = operator('*');
export const divide = operator('/');
export const max = builtIn<[Value, Operand]>('max');
export const min = builtIn<[Value, Operand]>('min');
export const dot = builtIn<[Value, Value]>('dot', { size: 1 });
export const abs = builtIn('abs');
export const cos = builtIn('cos');
export const exp = builtIn('exp');
export const sqrt = builtIn('sqrt');
export const sign = builtIn('sign');
export const normalize = builtIn('normalize');
export const power = builtIn<[base: Value, exponent: Operand]>('pow');
export const mix = builtIn<[from: Operand, to: Operand, fraction: Value]>('mix');
export const smoothstep = builtIn<[from: Operand, to: Operand, Value]>('smoothstep');

export const FORMULAS: Arithmetic<Value> = { add, subtract, multiply, mix, smoothstep, cos };

const [perColumn, perRow] = [builtIn('dFdx', { wgsl: 'dpdx' }), builtIn('dFdy', { wgsl: 'dpdy' })];

export const derivatives = (value: Value): { dx: Value; dy: Value } => ({ dx: perColumn(value), dy: perRow(value) });

/** How much a value changes from one pixel to the next. */
export const perPixel = (value: Value): Value => add(abs(perColumn(value)), abs(perRow(value)));

/** Makes one vector of numbers and shorter vectors. */
export function join(...parts: Operand[]): Formula {
  const size = parts.reduce<number>((sum, part) => sum + sizeOf(part), 0);
  return builtIn<Operand[]>(`vec${size}`, { wgsl: `vec${size}f`, size })(...parts);
}

/** Some of a vector's numbers, such as `xyz`. */
export const swizzle = (vector: Value, letters: string): Value =>
  new Formula([vector], ([source]) => `${source}.${letters}`, letters.length);

export const split = (vector: Value): Value[] =>
  [...'xyzw'.slice(0, sizeOf(vector))].map((letter) => swizzle(vector, letter));

/** Gives names to the numbers of some vectors, in order. */
export function named<Name extends string>(names: readonly Name[], vectors: Value[]): Record<Name, Value> {
  const numbers = vectors.flatMap(split);
  return Object.fromEntries(names.map((name, i) => [name, numbers[i]])) as Record<Name, Value>;
}

/** Works out four numbers once a vertex, and hands them to the fragment shader as one varying. */
export const perVertex = (...parts: [Operand, Operand, Operand, Operand]): Value[] =>
  split(new FormulaBlock(join(...parts), NodeMaterialBlockTargets.Vertex).outputs[0]);

export function attribute(name: string, type?: NodeMaterialBlockConnectionPointTypes): Port {
  return new InputBlock(name, undefined, type).setAsAttribute(name).output;
}

/** A value that is asked for each time that the material is bound. */
export function uniform(name: string, type: NodeMaterialBlockConnectionPointTypes, valueCallback: () => unknown): Port {
  return Object.assign(new InputBlock(name, undefined, type), { valueCallback }).output;
}

export const system = (name: string, value: NodeMaterialSystemValues): Port =>
  new InputBlock(name).setAsSystemValue(value).output;

/** `w` is 1 for a point and 0 for a direction. */
export function transform(matrix: Port, vector: Port, w: 0 | 1): Port {
  const block = wire(new TransformBlock('transform'), { vector, transform: matrix });
  block.complementW = w;
  block.target = NodeMaterialBlockTargets.Vertex;
  return block.output;
}

/** An image's four channels at a place. Babylon's texture block would add uniforms and defines for each reading. */
export function sample(image: ImageSourceBlock, u: Value, v: Value): Value {
  const write: Formula['write'] = ([, uv], isWgsl) => {
    const name = image.samplerName;
    return isWgsl ? `textureSample(${name}, ${name}Sampler, ${uv})` : `texture2D(${name}, ${uv})`;
  };
  return new Formula([image.source, join(u, v)], write, 4);
}
