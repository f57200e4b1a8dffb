import { AddBlock } from '@babylonjs/core/Materials/Node/Blocks/addBlock.js';
import { DivideBlock } from '@babylonjs/core/Materials/Node/Blocks/divideBlock.js';
import { DotBlock } from '@babylonjs/core/Materials/Node/Blocks/dotBlock.js';
import type { ImageSourceBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.js';
import { TextureBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/textureBlock.js';
import { DerivativeBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/derivativeBlock.js';
import { InputBlock } from '@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.js';
import { LerpBlock } from '@babylonjs/core/Materials/Node/Blocks/lerpBlock.js';
import { MaxBlock } from '@babylonjs/core/Materials/Node/Blocks/maxBlock.js';
import { MinBlock } from '@babylonjs/core/Materials/Node/Blocks/minBlock.js';
import { MultiplyBlock } from '@babylonjs/core/Materials/Node/Blocks/multiplyBlock.js';
import { NormalizeBlock } from '@babylonjs/core/Materials/Node/Blocks/normalizeBlock.js';
import { PowBlock } from '@babylonjs/core/Materials/Node/Blocks/powBlock.js';
import { SmoothStepBlock } from '@babylonjs/core/Materials/Node/Blocks/smoothStepBlock.js';
import { SubtractBlock } from '@babylonjs/core/Materials/Node/Blocks/subtractBlock.js';
import { TransformBlock } from '@babylonjs/core/Materials/Node/Blocks/transformBlock.js';
import {
  TrigonometryBlock,
  TrigonometryBlockOperations,
} from '@babylonjs/core/Materials/Node/Blocks/trigonometryBlock.js';
import { VectorMergerBlock } from '@babylonjs/core/Materials/Node/Blocks/vectorMergerBlock.js';
import { VectorSplitterBlock } from '@babylonjs/core/Materials/Node/Blocks/vectorSplitterBlock.js';
import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { NodeMaterialBlockTargets } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js';
import type { NodeMaterialSystemValues } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialSystemValues.js';
import type { NodeMaterialBlock } from '@babylonjs/core/Materials/Node/nodeMaterialBlock.js';
import type { NodeMaterialConnectionPoint } from '@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js';
import type { NodeMaterialBuildState } from '@babylonjs/core/Materials/Node/nodeMaterialBuildState.js';
import type { Arithmetic } from '../src/look/shade.js';

// Functions that each add one block to a node graph, so that a graph reads as the formula that it computes.

/** A block's output. */
export type Port = NodeMaterialConnectionPoint;
type Operand = Port | number;

/** Babylon would go over every constant for each mesh that it draws, though they are written into the shader. */
class ConstantBlock extends InputBlock {
  protected override _buildBlock(state: NodeMaterialBuildState): void {
    super._buildBlock(state);
    if (state.sharedData.inputBlocks.at(-1) === this) state.sharedData.inputBlocks.pop();
  }
}

function portOf(operand: Operand): Port {
  if (typeof operand !== 'number') return operand;
  const constant = new ConstantBlock('constant');
  constant.value = operand;
  constant.isConstant = true;
  return constant.output;
}

/** Feeds a block's inputs by name. */
export function wire<Block extends NodeMaterialBlock>(block: Block, inputs: Record<string, Operand>): Block {
  for (const [name, operand] of Object.entries(inputs)) portOf(operand).connectTo(block.getInputByName(name)!);
  return block;
}

const binary =
  (Block: new (name: string) => NodeMaterialBlock, name: string) =>
  (left: Operand, right: Operand): Port =>
    wire(new Block(name), { left, right }).outputs[0];

function unary(operation: TrigonometryBlockOperations): (input: Port) => Port {
  return (input) => wire(Object.assign(new TrigonometryBlock('function'), { operation }), { input }).output;
}

export const add = binary(AddBlock, 'add');
export const subtract = binary(SubtractBlock, 'subtract');
export const multiply = binary(MultiplyBlock, 'multiply');
export const divide = binary(DivideBlock, 'divide');
export const max = binary(MaxBlock, 'larger');
export const min = binary(MinBlock, 'smaller');
export const dot = binary(DotBlock, 'dot');
export const abs = unary(TrigonometryBlockOperations.Abs);
export const cos = unary(TrigonometryBlockOperations.Cos);
export const exp = unary(TrigonometryBlockOperations.Exp);
export const sqrt = unary(TrigonometryBlockOperations.Sqrt);
export const sign = unary(TrigonometryBlockOperations.Sign);

export const normalize = (input: Port): Port => wire(new NormalizeBlock('normalize'), { input }).output;

export const power = (value: Port, exponent: Operand): Port =>
  wire(new PowBlock('power'), { value, power: exponent }).output;

export const derivatives = (input: Port): { dx: Port; dy: Port } => wire(new DerivativeBlock('perPixel'), { input });

/** How much a value changes from one pixel to the next. */
export function perPixel(input: Port): Port {
  const { dx, dy } = derivatives(input);
  return add(abs(dx), abs(dy));
}

export const mix = (left: Operand, right: Operand, gradient: Port): Port =>
  wire(new LerpBlock('mix'), { left, right, gradient }).output;

export const smoothstep = (edge0: Operand, edge1: Operand, value: Port): Port =>
  wire(new SmoothStepBlock('smoothstep'), { value, edge0, edge1 }).output;

export const BLOCKS: Arithmetic<Port> = { add, subtract, multiply, mix, smoothstep, cos };

/** Joins up to four numbers; take `xyOut`, `xyzOut` or `xyzw` from the result. */
export const join = (...parts: Operand[]): VectorMergerBlock =>
  wire(new VectorMergerBlock('join'), Object.fromEntries(parts.map((part, i) => ['xyzw'[i], part])));

export function split(vector: Port): Port[] {
  const { Vector2, Vector3, Color3 } = NodeMaterialBlockConnectionPointTypes;
  const block = new VectorSplitterBlock('split');
  const isTriple = vector.type === Vector3 || vector.type === Color3;
  vector.connectTo(vector.type === Vector2 ? block.xyIn : isTriple ? block.xyzIn : block.xyzw);
  return [block.x, block.y, block.z, block.w];
}

/** Works out four numbers once a vertex, and hands them to the fragment shader as one varying. */
export function perVertex(...parts: [Operand, Operand, Operand, Operand]): Port[] {
  const joined = join(...parts);
  joined.target = NodeMaterialBlockTargets.Vertex;
  return split(joined.xyzw);
}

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
export function transform(matrix: Port, vector: Port, w: 0 | 1): TransformBlock {
  const block = wire(new TransformBlock('transform'), { vector, transform: matrix });
  block.complementW = w;
  block.target = NodeMaterialBlockTargets.Vertex;
  return block;
}

export function sample(image: ImageSourceBlock, u: Port, v: Port): TextureBlock {
  return wire(new TextureBlock('sample', true), { uv: join(u, v).xyOut, source: image.source });
}
