import { commands } from './commands.js';

commands.run();
