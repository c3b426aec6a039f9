import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as zoe from 'zoe';
import { createTempDirectory, ROOT } from './support/cli.js';

// Each of these is promised to every later release, so adding one is a decision, and none may go.
const PUBLIC_API = {
  search: {
    values: `
      LimitReached astar bfs checkHeuristic compile greedy idastar idastarInPlace maxHeuristic
      patternDatabase sumHeuristic weightedAstar`,
    types: `
      Abstraction BenchModule CheckOptions FailingMove FailingState Graph Heuristic IdaOptions InPlaceSpace
      Limits Path PatternDatabase Predecessors Problem Progress SearchOptions SearchResult SpaceCheck
      StateSpace Statistics Status StopReason Successors WeightedOptions`,
  },

  robot: {
    values: `
      InputError checkHeuristic compileMaze decodeGraph drawMaze encodeGraph formatCertificate formatDimacs formatMaze
      parseCard parseMaze solveNested solveSync trace unlimitedSpace verify`,
    types: `
      BufferSlot Card Certificate CompiledMaze Counterexample CustomHeuristic ExactOptions Heading HeuristicCheck
      HeuristicTask Instruction Maze Mode NestedOptions NestedSolution Outcome PictureOptions Pose
      Reading RobotState Route Solution SolveProgress Square Step TaskPose UnlimitedRobot Verdict VerifyOptions`,
  },

  event: {
    values: `
      InputError describeHint design hint shorten`,
    types: `
      CardCode Design DesignOptions DoubtfulHole Hint HintLevel HintOptions MazeChange Scan ScannedCard ShortenOptions Shortened`,
  },

  ant: {
    values: `
      InputError antAt antHighway parseAntRle steerAnt`,
    types: `
      AntStart AntState Highway HighwayOptions NoHighwayYet SteerGoal Steering`,
  },

  dungeon: {
    values: `
      Chase InputError dungeonLimit parseEdges parsePlan parseTeamPlan searchNumbers simulateWalk
      solveDungeon solveTeam verifyPlan verifyTeamPlan`,
    types: `
      ChaseMoment Coverage Dungeon DungeonLimit DungeonLimitOptions DungeonOptions DungeonResult
      DungeonStop EdgeFile EscapePoint Exact GraphFileOptions NamedEdge
      Plan PlanVerdict SearchNumberBounds SearchNumbers
      SearchNumbersOptions SearcherMove Spot Stretch Waypoint Cave TeamOptions TeamPlan TeamResult
      TeamVerdict WalkOptions WalkResult`,
  },

  node: {
    values: `
      cachedPatternDatabase loadMaze printCard scanCards scanPhoto solve`,
    types: `
      PatternCacheOptions PrintOptions SolveOptions`,
  },
};

const AREAS = Object.keys(PUBLIC_API).filter((area) => area !== 'node');
const splitNames = (text: string) => text.trim().split(/\s+/).sort();
const { prepareFile } = createTempDirectory();

test.each(AREAS)('zoe/%s exports what it has promised, and the same values as zoe', async (area) => {
  const entry = await import(join(ROOT, `dist/${area}.js`));
  expect(Object.keys(entry).sort()).toEqual(splitNames(PUBLIC_API[area].values));
  // The core's own checkHeuristic knows no mazes.
  const isShared = (name: string) => name in entry && (area !== 'search' || name !== 'checkHeuristic');
  for (const [name, value] of Object.entries(zoe)) if (isShared(name)) expect(entry[name], name).toBe(value);
});

test('zoe exports what its areas do, what needs Node, and no more', () => {
  const all = new Set(Object.values(PUBLIC_API).flatMap(({ values }) => splitNames(values)));
  expect(Object.keys(zoe).sort()).toEqual([...all].sort());
});

test.each(Object.keys(PUBLIC_API))('the types of %s are those promised', (area) => {
  const source = readFileSync(
    join(ROOT, 'dist/types', area === 'node' ? 'index.d.ts' : `${area}/api.d.ts`),
    'utf8',
  );
  const names = [...source.matchAll(/export (?:type )?\{(.*?)\}/gs)].flatMap(([, list]) =>
    list.match(/\w+/g),
  );
  const types = names.filter((name) => name !== 'type' && !(name in zoe));
  expect(types.sort()).toEqual(splitNames(PUBLIC_API[area].types));
});

test('no public function acts on an internal option', async () => {
  const maze = zoe.loadMaze('solve-me-in-four');
  const internalOptions = { prefix: ['R1', 'R1', 'R1'], maxExpanded: 0, stopAtFirst: true, slots: 4 };
  const checkpoint = prepareFile('checkpoint');
  const expected = { status: 'optimal', length: 4 };
  expect(await zoe.solve(maze, { ...internalOptions, checkpoint })).toMatchObject(expected);
  expect(await zoe.solve(maze, { checkpoint })).toMatchObject(expected);
  expect(zoe.solveSync(maze, internalOptions, internalOptions)).toMatchObject(expected);

  const { graph } = zoe.compileMaze(maze);
  const options = { budget: {}, dominance: { covers: () => true, record() {} } };
  const blind = { admissible: true, estimate: () => 0 };
  expect(zoe.bfs(graph, options).path.cost).toBe(4);
  for (const search of [zoe.astar, zoe.idastar, zoe.weightedAstar])
    expect(search(graph, blind, options).path.cost).toBe(4);
});
