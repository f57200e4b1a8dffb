import { NodeMaterialBlockConnectionPointTypes } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js';
import { NodeMaterialBlockTargets } from '@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js';
import { NodeMaterialBlock } from '@babylonjs/core/Materials/Node/nodeMaterialBlock.js';
import type { NodeMaterialConnectionPoint } from '@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js';
import type { NodeMaterialBuildState } from '@babylonjs/core/Materials/Node/nodeMaterialBuildState.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';

// A block for each sum and each constant would make a graph that takes Babylon several frames to build. So the
// arithmetic between two stock blocks is kept as a formula, and one block writes all of it into the shader.

/** A block's output. */
export type Port = NodeMaterialConnectionPoint;
export type Value = Port | Formula;
export type Operand = Value | number;

const { Float, Vector2, Vector3, Vector4, Color3 } = NodeMaterialBlockConnectionPointTypes;
const TYPES = [Float, Vector2, Vector3, Vector4];

/** How many numbers it has. A matrix counts as the vector of four that it multiplies. */
export function sizeOf(operand: Operand): number {
  if (typeof operand === 'number') return 1;
  if (operand instanceof Formula) return operand.size;
  return operand.type === Color3 ? 3 : TYPES.indexOf(operand.type) + 1 || 4;
}

/** One operation. `write` gives its source from that of its operands. */
export class Formula {
  /** Its variable in each shader that has it. */
  readonly names = new Map<NodeMaterialBuildState, string>();

  constructor(
    readonly operands: readonly Operand[],
    readonly write: (operands: string[], isWgsl: boolean) => string,
    readonly size = Math.max(...operands.map(sizeOf)),
  ) {}
}

function portsOf(formula: Formula): Port[] {
  const all = new Set<Operand>([formula]);
  for (const one of all) if (one instanceof Formula) for (const operand of one.operands) all.add(operand);
  return [...all].filter((one): one is Port => typeof one !== 'number' && !(one instanceof Formula));
}

/** Writes a formula, apart from what an earlier block has written into the same shader. */
export class FormulaBlock extends NodeMaterialBlock {
  private readonly ports: Port[];

  constructor(
    private readonly formula: Formula,
    target = NodeMaterialBlockTargets.Neutral,
  ) {
    super('formula', target);
    this.ports = portsOf(formula);
    // An image connects to any input only if types are not checked.
    this.ports.forEach((port, i) => port.connectTo(this.registerInput(`operand${i}`, port.type).inputs[i], true));
    this.registerOutput('result', TYPES[formula.size - 1]);
  }

  protected override _buildBlock(state: NodeMaterialBuildState): this {
    super._buildBlock(state);
    const source = this.sourceOf(this.formula, state);
    state.compilationString += `${state._declareOutput(this.outputs[0])} = ${source};\n`;
    return this;
  }

  private sourceOf(operand: Operand, state: NodeMaterialBuildState): string {
    if (typeof operand === 'number') return state._emitFloat(operand);
    if (!(operand instanceof Formula)) return this.inputs[this.ports.indexOf(operand)].associatedVariableName;
    if (!operand.names.has(state)) {
      const sources = operand.operands.map((inner) => this.sourceOf(inner, state));
      const source = operand.write(sources, state.shaderLanguage === ShaderLanguage.WGSL);
      const name = state._getFreeVariableName('term');
      state.compilationString += `${state._declareLocalVar(name, TYPES[operand.size - 1])} = ${source};\n`;
      operand.names.set(state, name);
    }
    return operand.names.get(state)!;
  }
}
