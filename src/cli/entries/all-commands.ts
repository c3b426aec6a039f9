import { commands } from '../commands/index.js';
import { startProgram } from '../program.js';

startProgram(commands);
