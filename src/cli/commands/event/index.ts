import type { Argv } from 'yargs';
import { registerNew } from './new.js';
import { registerPack } from './pack.js';
import { registerRule } from './rule.js';
import { registerSite } from './site.js';
import { registerStandings } from './standings.js';

export function registerCommand(parser: Argv): void {
  parser.command('event', 'Run an event: its mazes, printed pack, site, standings and rulings', (event) => {
    for (const registerCommand of [registerNew, registerPack, registerSite, registerStandings, registerRule])
      registerCommand(event);
    event.demandCommand(1, 'name one of new, pack, site, standings and rule');
  });
}
