import type { VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { joinShapes } from '../../../kit/kit-mesh.js';
import { partsOf, type Kit } from '../../../kit/kit.js';
import type { LevelImage } from '../../../level/level.js';
import { hexBytes } from '../../../look/color.js';
import { ShapePicture } from '../controls/shape-picture.js';
import { PresetSketch } from './preset-picture.js';

function TexturePicture({ image: { bytes, mimeType } }: { image: LevelImage }): VNode {
  const url = useMemo(() => URL.createObjectURL(new Blob([bytes as BlobPart], { type: mimeType })), [bytes]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img class="picture" src={url} alt="" draggable={false} />;
}

/** A dark kit would be lost against the panel. */
const lightened = (color: string): string =>
  `#${hexBytes(color)
    .map((byte) => Math.round(80 + 0.68 * byte).toString(16))
    .join('')}`;

/** A kit's most telling part, or its texture. A kit that is not loaded gets a sketch. */
export function KitPicture({ kit }: { kit: Kit | undefined }): VNode {
  const shape = useMemo(() => {
    const [part] = kit
      ? [...(['valve', 'tee', 'elbow'] as const).flatMap((role) => partsOf(kit, role)), ...kit.parts]
      : [];
    return part && joinShapes(part.tiers[0]);
  }, [kit]);
  if (shape) return <ShapePicture shape={shape} color={kit!.color && lightened(kit!.color)} />;
  const image = kit?.tiling?.material.image;
  return image ? <TexturePicture image={image} /> : <PresetSketch preset={{}} />;
}
