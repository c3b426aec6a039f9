import type { Grid } from './grid.js';
import { locateArms } from './packed-set.js';

const FEATURES_PER_ARM = 5;

/** Tests whether one thief set is a subset of another, up to a permutation of arms of equal length. */
export class SubsetChecker {
  /** How many values `writeFeatures` writes. */
  readonly dimensions: number;
  private sets: Float64Array = new Float64Array(0);
  private readonly innerStarts: Int32Array;
  private readonly outerStarts: Int32Array;
  /** For each arm of the outer set, the arm of the inner one that it holds, or -1. */
  private readonly matching: Int32Array;
  private visitedMask = 0;

  constructor(private readonly grid: Grid) {
    const armCount = grid.lengths.length;
    this.dimensions = FEATURES_PER_ARM * armCount;
    this.innerStarts = new Int32Array(armCount + 1);
    this.outerStarts = new Int32Array(armCount + 1);
    this.matching = new Int32Array(armCount);
  }

  /**
   * Writes to `point` features that are monotone in the set: for each arm, how much of it hides the thief, how
   * near and how far he can be, and how much is unbroken at each end. They are sorted among equal arms.
   */
  writeFeatures(sets: Float64Array, from: number, point: Float64Array): void {
    const { lengths, sight } = this.grid;
    for (let arm = 0, offset = from; arm < lengths.length; arm++, offset += sets[offset] + 1) {
      const length = lengths[arm];
      const last = offset + sets[offset];
      const isNonEmpty = last > offset;
      let measure = 0;
      for (let i = offset + 1; i < last; i += 2) measure += sets[i + 1] - sets[i];
      this.insertFeature(point, 0, arm, measure);
      this.insertFeature(point, 1, arm, isNonEmpty ? length - sets[offset + 1] : 0);
      this.insertFeature(point, 2, arm, isNonEmpty ? sets[last] - sight : 0);
      const touchesSight = isNonEmpty && sets[offset + 1] === sight;
      this.insertFeature(point, 3, arm, touchesSight ? sets[offset + 2] - sight : 0);
      this.insertFeature(point, 4, arm, isNonEmpty && sets[last] === length ? length - sets[last - 1] : 0);
    }
  }

  /** Whether the set at `inner` lies within the set at `outer`. */
  isSubset(sets: Float64Array, inner: number, outer: number): boolean {
    const { matching } = this;
    this.sets = sets;
    locateArms(sets, inner, this.innerStarts);
    locateArms(sets, outer, this.outerStarts);
    for (let arm = 0; arm < matching.length; arm++) matching[arm] = -1;
    for (let arm = 0; arm < matching.length; arm++) {
      this.visitedMask = 0;
      if (!this.augmentMatching(arm)) return false;
    }
    return true;
  }

  private insertFeature(point: Float64Array, feature: number, arm: number, value: number): void {
    const { groupStarts } = this.grid;
    const base = feature * groupStarts.length;
    let offset = base + arm;
    for (; offset > base + groupStarts[arm] && point[offset - 1] > value; offset--)
      point[offset] = point[offset - 1];
    point[offset] = value;
  }

  /** Searches for an augmenting path from inner arm `arm`, in the bipartite matching of inner to outer arms. */
  private augmentMatching(arm: number): boolean {
    const { matching, grid } = this;
    for (let outerArm = grid.groupStarts[arm]; outerArm < grid.groupEnds[arm]; outerArm++) {
      if ((this.visitedMask >>> outerArm) & 1 || !this.isArmSubset(arm, outerArm)) continue;
      this.visitedMask |= 1 << outerArm;
      if (matching[outerArm] < 0 || this.augmentMatching(matching[outerArm])) {
        matching[outerArm] = arm;
        return true;
      }
    }
    return false;
  }

  private isArmSubset(innerArm: number, outerArm: number): boolean {
    const { sets, innerStarts, outerStarts } = this;
    const end = outerStarts[outerArm + 1];
    let outerOffset = outerStarts[outerArm] + 1;
    for (let offset = innerStarts[innerArm] + 1; offset < innerStarts[innerArm + 1]; offset += 2) {
      while (outerOffset < end && sets[outerOffset + 1] < sets[offset + 1]) outerOffset += 2;
      if (outerOffset === end || sets[outerOffset] > sets[offset]) return false;
    }
    return true;
  }
}
