import type { BakeOptions } from '../../project/bake-settings.js';
import type { Exporter } from './exporter.js';
import { glb } from './glb.js';
import { obj } from './obj.js';

export const EXPORTERS: Record<BakeOptions['format'], Exporter> = { glb, obj };
