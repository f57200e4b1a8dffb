import type { IAccessor, IBuffer, IBufferView, IGLTF } from '@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js';
import { ArrayItem, GLTFLoader } from '@babylonjs/loaders/glTF/2.0/glTFLoader.pure.js';
import { GLTFFileLoader, type IGLTFLoaderData } from '@babylonjs/loaders/glTF/glTFFileLoader.pure.js';
import type { IProperty } from 'babylonjs-gltf2interface';
import { textOf } from '../../project/file-text.js';
import { parseJsonObject } from '../../project/parse-json.js';
import type { LevelFile } from '../level-file.js';
import { checkLimit } from '../limits.js';

const GLB_MAGIC = 'glTF';
const GLB_HEADER_BYTES = 20;
const COMPONENTS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };

interface MeshoptView {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride: number;
  count: number;
  mode: string;
  filter?: string;
}

export const isDataUri = (uri: string): boolean => /^data:/i.test(uri);

/** Some exporters write a file name as it is, with a bare percent sign. */
export function pathOfUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

function unpack(file: LevelFile, loader: GLTFFileLoader): Promise<IGLTFLoaderData> | IGLTFLoaderData {
  const { bytes } = file;
  if (textOf(bytes.subarray(0, GLB_MAGIC.length)) !== GLB_MAGIC) {
    if (!/^\s*(\{|$)/.test(textOf(bytes.subarray(0, GLB_HEADER_BYTES)))) throw file.error('this is not a glTF file');
    return { json: parseJsonObject(textOf(bytes), file.name), bin: null };
  }
  const length =
    bytes.length < GLB_HEADER_BYTES ? Infinity : new DataView(bytes.buffer, bytes.byteOffset).getUint32(8, true);
  if (length > bytes.length) throw file.error(`the file is cut short after ${bytes.length} bytes`);
  return new Promise((resolve, reject) => {
    const onSuccess = (data: unknown): void => resolve(data as IGLTFLoaderData);
    const onError = (_request: unknown, error?: Error): void => reject(error ?? new Error('it cannot be unpacked'));
    // Bytes in memory are unpacked without a scene.
    loader.loadFile(null as never, bytes.subarray(0, length), '', onSuccess, undefined, true, onError);
  });
}

/**
 * Babylon's glTF loader, used for the container, buffers and accessors, and kept away from the network.
 * It builds no scene: Babylon's nodes would cost an engine's start-up, and round their matrices to single precision.
 */
export class GltfData extends GLTFLoader {
  private constructor(
    parent: GLTFFileLoader,
    readonly file: LevelFile,
  ) {
    super(parent);
  }

  static async open(file: LevelFile): Promise<GltfData> {
    const parent = new GLTFFileLoader({ customRootNode: null });
    const data = await unpack(file, parent);
    const version = (data.json as Partial<IGLTF>).asset?.version;
    if (version === undefined) throw file.error('this is not a glTF file: it has no "asset" version');
    if (!/^2(\.|$)/.test(version)) throw file.error(`this is glTF ${version}; export it again as glTF 2.0`);
    const loader = new GltfData(parent, file);
    // Private, but the only way to hand over the data without building a scene. Babylon's version is pinned.
    (loader['_loadData'] as (data: IGLTFLoaderData) => void)(data);
    return loader;
  }

  override loadUriAsync(context: string, property: IProperty, uri: string): Promise<ArrayBufferView> {
    if (!isDataUri(uri)) return this.file.readRequired(pathOfUri(uri));
    // Babylon would fetch any other kind of data URI.
    if (!/^data:([^,]+\/[^,]+)?;base64,/i.test(uri)) throw new Error(`${context}: the data is not base64`);
    return super.loadUriAsync(context, property, uri);
  }

  override async loadBufferAsync(
    context: string,
    buffer: IBuffer,
    offset: number,
    length: number,
  ): Promise<ArrayBufferView> {
    await super.loadBufferAsync(context, buffer, 0, 0);
    const whole = await (buffer._data as Promise<ArrayBufferView>);
    if (!(offset >= 0 && offset + length <= whole.byteLength)) {
      const name = buffer.uri && !isDataUri(buffer.uri) ? `"${pathOfUri(buffer.uri)}"` : context;
      throw this.file.error(`${name} is cut short: it has ${whole.byteLength} bytes, but needs ${offset + length}`);
    }
    return super.loadBufferAsync(context, buffer, offset, length);
  }

  override loadBufferViewAsync(context: string, view: IBufferView): Promise<ArrayBufferView> {
    const meshopt = (view.extensions?.EXT_meshopt_compression ?? view.extensions?.KHR_meshopt_compression) as
      MeshoptView | undefined;
    if (meshopt) view._data ??= this.decodeMeshopt(context, meshopt);
    return super.loadBufferViewAsync(context, view);
  }

  async bytes(index: number): Promise<Uint8Array> {
    const view = await this.loadBufferViewAsync(
      `/bufferViews/${index}`,
      ArrayItem.Get('/bufferViews', this.gltf.bufferViews, index),
    );
    return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  }

  accessor(index: number): IAccessor {
    return ArrayItem.Get('/accessors', this.gltf.accessors, index);
  }

  /** The array may be a view of the file. */
  async floats(index: number, type: keyof typeof COMPONENTS): Promise<Float32Array> {
    return this._loadFloatAccessorAsync(`/accessors/${index}`, await this.checkedAccessor(index, type));
  }

  async indices(index: number): Promise<ArrayLike<number>> {
    return this._loadIndicesAccessorAsync(`/accessors/${index}`, await this.checkedAccessor(index, 'SCALAR'));
  }

  /** Babylon allocates whatever count it is told, and reads past the end of a buffer view. */
  private async checkedAccessor(index: number, type: string): Promise<IAccessor> {
    const accessor = this.accessor(index);
    const { count, bufferView, byteOffset = 0, sparse } = accessor;
    if (accessor.type !== (type as IAccessor['type']))
      throw new Error(`/accessors/${index}: expected ${type}, not ${accessor.type}`);
    if (!Number.isInteger(count) || count < 0 || (sparse && !(sparse.count <= count)))
      throw new Error(`/accessors/${index}: bad count`);
    checkLimit(this.file.name, 'vertices', count);
    if (bufferView === undefined) return accessor;
    const { length } = await this.bytes(bufferView);
    const itemBytes = COMPONENTS[type] * COMPONENT_BYTES[accessor.componentType];
    const stride = this.gltf.bufferViews?.[bufferView].byteStride || itemBytes;
    if (!(stride >= itemBytes && byteOffset >= 0 && byteOffset + (count - 1) * stride + itemBytes <= length)) {
      throw new Error(`/accessors/${index}: it reaches past the end of its buffer view`);
    }
    return accessor;
  }

  private async decodeMeshopt(context: string, view: MeshoptView): Promise<Uint8Array> {
    checkLimit(`${this.file.name}, unpacked`, 'bytes', view.count * view.byteStride);
    const buffer = ArrayItem.Get(`${context}/buffer`, this.gltf.buffers, view.buffer);
    const packed = await this.loadBufferAsync(`/buffers/${view.buffer}`, buffer, view.byteOffset ?? 0, view.byteLength);
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    return MeshoptDecoder.decodeGltfBufferAsync(
      view.count,
      view.byteStride,
      packed as Uint8Array,
      view.mode,
      view.filter,
    );
  }
}
