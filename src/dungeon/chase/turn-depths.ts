/** The depths at which the cop may turn back, in steps, indexed in ascending order. Turn 0 is the junction. */
export interface TurnDepths {
  getDepth(turn: number): number;
  /** The first turn that is at least `steps` deep. */
  findFirstTurn(steps: number): number;
}

export const EVERY_STEP: TurnDepths = { getDepth: (turn) => turn, findFirstTurn: (steps) => steps };

/** Turn depths that start sparse, and are refined on demand. */
export class SparseTurnDepths implements TurnDepths {
  private depths: number[];

  /** At first there is one turn, at least `steps` deep. Every gap is a power of two. */
  constructor(steps: number) {
    this.depths = [0, 2 ** Math.ceil(Math.log2(steps))];
  }

  get size(): number {
    return this.depths.length;
  }

  getDepth(turn: number): number {
    return this.depths[turn];
  }

  findFirstTurn(steps: number): number {
    let low = 0;
    for (let high = this.depths.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.depths[middle] < steps) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * Halves the wider of the gaps before these turns, and keeps the first gap as narrow, since any plan can
   * profit from that one. False if each is a single step.
   */
  refineGaps(turns: readonly number[]): boolean {
    const { depths } = this;
    const getGap = (turn: number): number => depths[turn] - depths[turn - 1];
    const maxGap = turns.reduce((max, turn) => Math.max(max, getGap(turn)), 1);
    if (maxGap === 1) return false;
    const added = [...new Set([1, ...turns])]
      .filter((turn) => getGap(turn) > 1 && getGap(turn) * 2 >= maxGap)
      .map((turn) => depths[turn] - getGap(turn) / 2);
    this.depths = [...depths, ...added].sort((a, b) => a - b);
    return true;
  }
}
