import type { Argv } from 'yargs';
import { type Exact, toFraction } from '../../../common/fraction.js';
import { InputError } from '../../../common/input-error.js';
import { buildDoubleBackPlan, computeDoubleBackLimit } from '../../../dungeon/chase/double-back.js';
import { type DungeonResult, STRATEGIES, solveDungeon } from '../../../dungeon/chase/solve.js';
import { readCorridors } from '../../../dungeon/formats/graph-file.js';
import { type Dungeon, type Plan, readDungeon, readExact, readPlan } from '../../../dungeon/model/plan.js';
import { type Corridor, MAX_COPS } from '../../../dungeon/model/team-plan.js';
import { solveTeam } from '../../../dungeon/team/solve.js';
import { declareOutput } from '../../../node/files/command-state.js';
import {
  defineChoiceFlag,
  defineFlag,
  defineIntFlag,
  defineLimitFlags,
  defineTextFlag,
  isJsonOutput,
  toExitCode,
} from '../../command.js';
import { formatStateCount, runWithLimits } from '../../progress-bar.js';
import { formatTable } from '../../table.js';
import { applyStyle, escapeControls, printJson, printLines } from '../../terminal.js';
import {
  copFlags,
  createExactFlag,
  describeStop,
  describeUnknown,
  formatExact,
  formatTime,
  planOutputFlag,
  savePlan,
} from './common.js';
import { headerFlag, readGraphFile } from './graph.js';
import { describeTeam } from './team.js';

export function registerCommand(parser: Argv): void {
  parser.command(
    'solve [graph]',
    'Find a plan that is sure to catch the thief',
    (command) =>
      command
        .positional('graph', { type: 'string', describe: 'A network of corridors, in place of --arms' })
        .options({
          arms: defineFlag('The length of each arm in feet, as in 65,65,65', parseArms),
          cops: { ...defineIntFlag('cops', 'How many cops', 1, MAX_COPS), default: '1' },
          ...copFlags,
          start: defineTextFlag("The network's junction where the cops start: by default, the first"),
          length: createExactFlag(
            'length',
            "Feet in each of the network's corridors that states none",
            'above 0',
          ),
          header: headerFlag,
          step: createExactFlag(
            'step',
            'Turn at multiples of this. One cop in arms then gets his quickest plan',
            'above 0',
          ),
          strategy: defineChoiceFlag('strategy', 'How to plan', STRATEGIES),
          output: planOutputFlag,
          ...defineLimitFlags(),
        }),
    ({ graph, arms, cops, sight, speed, start, length, step, strategy, output, ...args }) => {
      if (!arms === !graph) throw new InputError('give either --arms or the file of a network');
      if (arms && (start ?? length) !== undefined)
        throw new InputError('--start and --length are for a network');
      if (output !== undefined) declareOutput(output);
      // The result is printed first, so that a failure to save it loses nothing.
      const printResult = (result: Pick<DungeonResult, 'status'>, formatLines: () => string[]): void => {
        if (isJsonOutput(args)) printJson(result);
        else printLines(formatLines().join('\n'));
        process.exitCode = toExitCode(result.status);
      };

      if (arms && cops === 1) {
        const dungeon = { arms, sight, speed };
        const result = runWithLimits(args, formatStateCount, (limits) =>
          solveDungeon(dungeon, { step, strategy, ...limits }),
        );
        printResult(result, () =>
          result.plan ? describePlan(result, result.plan) : describeNoPlan(result, dungeon, output),
        );
        savePlan(output, result.covers === 'strategy' ? buildDoubleBackPlan(dungeon) : result.plan);
        return;
      }
      if (strategy === 'double-back') throw new InputError('the double-back plan is for one cop and 3 arms');
      const readNetwork = (file: string): Corridor[] =>
        readGraphFile(file, (text, warn) =>
          readCorridors(text, { defaultLength: length, header: args.header }, warn),
        );
      const shape = arms ? { arms } : { corridors: readNetwork(graph as string) };
      const result = runWithLimits(args, formatStateCount, (limits) =>
        solveTeam({ ...shape, sight, speed }, { cops, start, step, ...limits }),
      );
      printResult(result, () => describeTeam(result));
      savePlan(output, result.plan);
    },
  );
}

function parseArms(text: string): Exact[] {
  // Beside other separators a comma may be a decimal mark, so it is left to fail.
  const lengths = text.trim().split(text.includes(';') ? ';' : /\d\s+\d/.test(text) ? /\s+/ : ',');
  return lengths.map((length, i) => readExact(`--arms: the length of arm ${i}`, length, 'above 0').toExact());
}

function describeStepRule(step: Exact): string {
  return `turns at multiples of ${formatExact(step)} or where he sees an arm's end`;
}

function describePlan(result: DungeonResult, plan: Plan): string[] {
  const { status, step, exactTime, lowerBound, stoppedBy } = result;
  const headline = `${applyStyle('green', status)}: every thief is caught by time ${formatExact(exactTime ?? 0)}`;
  if (plan.waypoints.length === 0) return [headline, 'The cop sees the whole dungeon from the junction.'];
  let claim = 'This is the double-back plan. A search may find a quicker one.';
  if (step !== null)
    claim = `Found at step ${formatExact(step)}. Give --step for the quickest plan at a step.`;
  if (step !== null && lowerBound !== null) {
    const copDescription = `cop who ${describeStepRule(step)}`;
    claim = stoppedBy
      ? `Not proved quickest: ${describeStop(stoppedBy)}. No ${copDescription} takes less than ${lowerBound}.`
      : `No ${copDescription} is quicker. Another step may be.`;
  }
  return [headline, claim, '', ...formatTripTable(plan)];
}

/** Each trip of a plan that was found starts at the junction. */
function formatTripTable(plan: Plan): string[] {
  const { arms, sight, speed, waypoints } = readPlan(plan);
  let distance = toFraction(0);
  const rows = waypoints.map(({ arm, depth }, index) => {
    const turn = distance.add(depth);
    distance = turn.add(depth);
    const endNote = depth.add(sight).compare(arms[arm]) >= 0 ? ', see its end' : '';
    const nextAction = index + 1 < waypoints.length ? 'come back' : 'stop';
    const action = `Run ${formatExact(depth.toExact())} feet into arm ${arm}${endNote} and ${nextAction}`;
    return [`${index + 1}`, action, formatTime(turn.divide(speed))];
  });
  const timeColumn = { title: 'There at', isNumeric: true };
  return formatTable([{ title: '#', isNumeric: true }, { title: 'Order' }, timeColumn], rows);
}

function describeNoPlan(result: DungeonResult, dungeon: Dungeon, output?: string): string[] {
  const { covers, step, stoppedBy } = result;
  const prefix = `${applyStyle('red', 'unsolvable')}: `;
  switch (covers) {
    case 'every-cop':
      return [`${prefix}no cop of this speed and sight is sure to catch the thief, however he moves`];
    case 'finite-plans':
      return [`${prefix}with no sight, no list of waypoints clears three arms or more`];
    case 'step':
      return [
        `${prefix}no plan for a cop who ${describeStepRule(step ?? 0)}`,
        'This says nothing of other steps. Leave out --step to try them.',
      ];
    case 'strategy':
      return [
        `${prefix}the double-back probes stall at a reach of ${formatExact(computeDoubleBackLimit(readDungeon(dungeon))?.toExact() ?? 0)} feet`,
        'This says nothing of other plans. Leave out --strategy to search for one.',
        output === undefined
          ? 'With -o, the plan that fails is saved, to verify or draw.'
          : `The plan that fails goes to ${escapeControls(output)}: verify or draw it to see the thief get away.`,
      ];
    default:
      return [describeUnknown(stoppedBy)];
  }
}
