// A second, plain model of the robot that shares no code with src/. It reads only clean block drawings.
export const OPS = ['M1', 'M2', 'M3', 'R1', 'R2', 'R3', 'P1', 'P2', 'P3'];
export const READINGS = ['stop', 'touch', 'finish'] as const;
const DIRECTIONS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** Park and Miller's generator, giving whole numbers below `limit`. */
export function createRandomInt(seed: number) {
  let state = (seed * 7919 + 12345) % 2147483647;
  return (limit: number) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

/** The text of a maze with one start and one goal. It need not be solvable. */
export function generateMaze(seed: number, side = 5 + (seed % 5)) {
  const randomInt = createRandomInt(seed);
  const palette = ['.......###BY', '.........##BB', '.....##', '..........#BBY', '............###B'][
    randomInt(5)
  ];
  const cells = Array.from({ length: side * side }, () => palette[randomInt(palette.length)]);
  cells[cells.length - 1 - randomInt(2 * side)] = '^>v<'[randomInt(4)];
  cells[randomInt(2 * side)] = 'G';
  return Array.from({ length: side }, (_, y) => cells.slice(y * side, (y + 1) * side).join('')).join('\n');
}

export class ReferenceRobot {
  rows: string[];
  start: string;
  private transitionCache = new Map();

  /** The reading is the one given, or else that of a `goal: touch` line in the text. */
  constructor(
    text: string,
    readonly reading = /^goal: (\w+)/m.exec(text)?.[1] ?? 'stop',
  ) {
    this.rows = text.split('\n').filter((row) => row !== '' && !/^;|^goal:/.test(row));
    const y = this.rows.findIndex((row) => /[\^>v<]/.test(row));
    const x = this.rows[y].search(/[\^>v<]/);
    this.start = `${x},${y},${'^>v<'.indexOf(this.rows[y][x])},0`;
  }

  /** A pose is "x,y,heading,blue". The result is one, or "crash", or "goal" where the run ends in a win. */
  applyInstruction(pose: string, instruction: string): string {
    if (!this.transitionCache.has(pose)) this.transitionCache.set(pose, {});
    const cached = this.transitionCache.get(pose);
    cached[instruction] ??= this.computeTransition(pose, instruction);
    return cached[instruction];
  }

  private computeTransition(pose: string, instruction: string) {
    let [x, y, heading, blue] = pose.split(',').map(Number);
    let hasTouched = false;
    const getCrashOutcome = () => (hasTouched ? 'goal' : 'crash');
    const stepForward = () => {
      const [dx, dy] = DIRECTIONS[heading % 4];
      if ((this.rows[y + dy]?.[x + dx] ?? '#') === '#') return false;
      x += dx;
      y += dy;
      hasTouched ||= this.reading === 'touch' && this.rows[y][x] === 'G';
      return true;
    };
    for (let i = 0; i < Number(instruction[1]); i++) {
      if (instruction[0] === 'M' && blue && !(stepForward() && stepForward())) return getCrashOutcome();
      if (instruction[0] === 'M' && !blue) while (stepForward());
      heading++;
      if (instruction[0] === 'M' && blue && !stepForward()) return getCrashOutcome();
    }
    const square = this.rows[y][x];
    if (hasTouched || (square === 'G' && this.reading === 'stop')) return 'goal';
    return `${x},${y},${heading % 4},${square === 'B' ? 1 : square === 'Y' ? 0 : blue}`;
  }

  /** Whether a card that ends on this pose has won. */
  isWinning(pose: string) {
    const [x, y] = pose.split(',');
    return pose === 'goal' || this.rows[y]?.[x] === 'G';
  }

  /** Executes `slot` (0-based) by expanding it in full. `steps` collects the plain instructions executed. */
  executeSlot(card: string[], slot: number, from: string, steps?: string[]): string {
    const instruction = card[slot];
    if (from === 'crash' || from === 'goal' || instruction === 'NOP' || instruction[1] === '0') return from;
    if (instruction[0] !== 'P') {
      steps?.push(instruction);
      return this.applyInstruction(from, instruction);
    }
    let pose = from;
    for (let i = slot - Number(instruction[1]); i < slot; i++) pose = this.executeSlot(card, i, pose, steps);
    return pose;
  }

  run(card: string[]) {
    const steps: string[] = [];
    let pose = this.start;
    for (let slot = 0; slot < card.length; slot++) {
      pose = this.executeSlot(card, slot, pose, steps);
      if (pose === 'crash' || pose === 'goal') return { outcome: pose, slot: slot + 1, steps, pose };
    }
    const outcome = this.isWinning(pose) ? 'goal' : 'stopped';
    return { outcome, slot: card.findLastIndex((slot) => slot !== 'NOP') + 1, steps, pose };
  }

  /**
   * Tries every card of up to `maxSlots` slots that does not crash, and passes each to `visit` with the pose
   * that it ends on. Poses become numbers here, only so that millions of cards take seconds.
   */
  private enumerateCards(maxSlots: number, visit, { nesting = Infinity, prefix = [] as string[] } = {}) {
    const { poses, next } = this.buildPoseTable();
    const card: number[] = [];
    const depths: number[] = [];
    const executeSlot = (slot: number, from: number) => {
      if (card[slot] < 6) return next[from][card[slot]];
      let pose = from;
      for (let i = slot - (card[slot] - 5); i < slot && pose > 1; i++) pose = executeSlot(i, pose);
      return pose;
    };
    const extendCard = (slot: number, from: number) => {
      for (let op = 0; op < 9 && op - 5 <= slot; op++) {
        if (slot < prefix.length && OPS[op] !== prefix[slot]) continue;
        card[slot] = op;
        depths[slot] = 0;
        for (let i = slot - (op - 5); i < slot; i++) depths[slot] = Math.max(depths[slot], depths[i] + 1);
        if (depths[slot] > nesting) continue;
        const pose = executeSlot(slot, from);
        if (pose !== 0) visit(pose, slot + 1, card);
        if (pose > 1 && slot + 1 < maxSlots) extendCard(slot + 1, pose);
      }
    };
    extendCard(0, 2);
    return poses;
  }

  /** Pose 0 is a crash, 1 the goal and 2 the start. */
  private buildPoseTable() {
    const poses = ['crash', 'goal', this.start];
    const poseIds = new Map(poses.map((pose, i) => [pose, i]));
    const internPose = (pose: string) =>
      poseIds.get(pose) ?? poseIds.set(pose, poses.push(pose) - 1).get(pose);
    const next = [Array(6).fill(0), Array(6).fill(1)];
    for (let i = 2; i < poses.length; i++)
      next.push(OPS.slice(0, 6).map((op) => internPose(this.applyInstruction(poses[i], op))));
    return { poses, next };
  }

  /** Every shortest card of up to `maxSlots` slots. Empty if there is none. */
  findShortestCards(maxSlots: number, options = {}) {
    const cards: string[] = [];
    const { poses, next } = this.buildPoseTable();
    const goalFlags = poses.map((pose) => this.isWinning(pose));
    if (!next.slice(2).some((row) => row.some((pose) => goalFlags[pose]))) return cards;
    const recordWinner = (pose: number, length: number, card: number[]) => {
      // Only a win that ends the run may come before the end of the prefix.
      if (pose === 1 || (goalFlags[pose] && length >= (options.prefix?.length ?? 0)))
        cards.push(
          card
            .slice(0, length)
            .map((op) => OPS[op])
            .join(' '),
        );
    };
    for (let length = 1; length <= maxSlots && cards.length === 0; length++)
      this.enumerateCards(length, recordWinner, options);
    return cards;
  }

  /** For each square "x,y", the shortest card of up to `maxSlots` slots whose last slot ends there. */
  computeSquareDistances(maxSlots: number, prefix: string[] = []) {
    const lengths: number[] = [];
    const recordShortest = (pose: number, length: number) => {
      if (!(lengths[pose] <= length)) lengths[pose] = length;
    };
    const poses = this.enumerateCards(maxSlots, recordShortest, { prefix });
    const squares = new Map<string, number>();
    lengths.forEach((length, pose) => {
      const square = poses[pose].split(',', 2).join();
      squares.set(square, Math.min(length, squares.get(square) ?? length));
    });
    return squares;
  }

  /** The shortest length of up to `maxSlots` slots, or null. */
  findShortestLength(maxSlots: number, options = {}) {
    return this.findShortestCards(maxSlots, options)[0]?.split(' ').length ?? null;
  }
}
