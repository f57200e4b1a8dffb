import plant from '../../../assets/demos/plant.json';
import type { Vec3 } from '../../math/vec3.js';
import { projectSchema, type Project } from '../../project/project.js';

/** The scene on which the editor first opens: a generated level, as `pipewright fill` filled it. */
export const plantProject = (): Project => projectSchema.parse(plant);

export const PLANT_VIEW: { eye: Vec3; focus: Vec3 } = { eye: [1, 1.7, 7.5], focus: [8, 2.4, 7.5] };
