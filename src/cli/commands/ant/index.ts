import type { Argv } from 'yargs';
import { registerAt } from './at.js';
import { registerDraw } from './draw.js';
import { registerHighway } from './highway.js';
import { registerSteer } from './steer.js';

export function registerCommand(parser: Argv): void {
  parser.command('ant', "Langton's ant: prove its highway, leap ahead, steer it, draw it", (ant) => {
    for (const registerCommand of [registerHighway, registerAt, registerSteer, registerDraw])
      registerCommand(ant);
    ant.demandCommand(1, 'name one of highway, at, steer and draw');
  });
}
