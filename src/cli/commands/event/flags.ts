import { PAPER_SIZES, type Paper } from '../../../event/punchcard/paper.js';
import { defineChoiceFlag, defineTextFlag, type Flag, slotsFlag } from '../../command.js';
import { goalFlag, mazeFlags } from '../../maze-flags.js';

type SwitchFlag = { type: 'boolean'; describe: string; defaultDescription: string };

const SETTINGS_DEFAULT = 'as the settings say';

export const directoryArgument = {
  type: 'string',
  demandOption: true,
  describe: "The event's directory",
} as const;
export const eventGoalFlag = { ...goalFlag, defaultDescription: SETTINGS_DEFAULT };
/** The flags of a command that runs a card on a maze. */
export const runFlags = { slots: slotsFlag, ...mazeFlags };

/** A flag that overrides a boolean setting. It takes `--no-` too. */
export function defineSwitchFlag(describe: string): SwitchFlag {
  return { type: 'boolean', describe, defaultDescription: SETTINGS_DEFAULT };
}

export function defineOutputFlag(describe: string): Flag<string> & { alias: 'o'; demandOption: true } {
  return { ...defineTextFlag(describe), alias: 'o', demandOption: true };
}

export function definePaperFlag(describe: string): Flag<Paper> & { default: string } {
  return { ...defineChoiceFlag('paper', describe, Object.keys(PAPER_SIZES) as Paper[]), default: 'a4' };
}
