import type { Argv } from 'yargs';
import * as draw from './draw.js';
import * as limit from './limit.js';
import * as searchers from './searchers.js';
import * as solve from './solve.js';
import * as verify from './verify.js';
import * as walk from './walk.js';

export function registerCommand(parser: Argv): void {
  parser.command('dungeon', 'Hunt an invisible thief through corridors', (command) => {
    for (const subcommand of [solve, verify, limit, draw, searchers, walk])
      subcommand.registerCommand(command);
    return command.demandCommand(1, 'name a dungeon command');
  });
}
