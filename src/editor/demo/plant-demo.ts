import plant from '../../../assets/demos/plant.json';
import type { Vec3 } from '../../math/vec3.js';
import { projectSchema, type Project } from '../../project/project.js';

/** The scene on which the editor first opens: a generated level, as `pipewright fill` filled it. */
export const plantProject = (): Project => projectSchema.parse(plant);

export const PLANT_VIEW: { eye: Vec3; focus: Vec3 } = { eye: [28.6, 1.9, 9], focus: [21, 2.7, 10.4] };
