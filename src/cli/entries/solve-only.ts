import { startProgram } from '../program.js';

startProgram({ solve: () => import('../commands/robot/solve.js') });
