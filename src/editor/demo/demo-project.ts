import fourBlocks from '../../../assets/demos/four-blocks.json';
import { projectSchema, type Project } from '../../project/project.js';

/** The light demo: one pipe routed round four blocks. */
export const demoProject = (): Project => projectSchema.parse(fourBlocks);
