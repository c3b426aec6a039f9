import { InputError } from '../../common/input-error.js';
import { TeamChase } from '../model/chase.js';
import type { Plan } from '../model/plan.js';
import { isTeamPlan, readAsTeamPlan, readTeamPlan, type TeamPlan } from '../model/team-plan.js';
import { computeArmLayout, computeNetworkLayout, type Layout } from './layout.js';

export const MAX_DRAWN_EDGES = 100;

/** A plan of either kind, laid out and ready to play. */
export class ChasePlayback extends TeamChase {
  readonly layout: Layout;
  /** Each corridor's name in a sentence. */
  readonly corridorNames: readonly string[];
  readonly copCount: number;

  constructor(plan: Plan | TeamPlan) {
    const [key, list] = 'arms' in plan ? ['arms', plan.arms] : ['corridors', plan.corridors];
    if (list.length > MAX_DRAWN_EDGES)
      throw new InputError(`too many ${key} to draw: the limit is ${MAX_DRAWN_EDGES}`);
    const exact = isTeamPlan(plan) ? readTeamPlan(plan) : readAsTeamPlan(plan);
    super(exact);
    const { names, network } = exact;
    const { lengths } = this;
    this.layout = names ? computeNetworkLayout({ names, network }, lengths) : computeArmLayout(lengths);
    this.corridorNames = list.map((item, i) =>
      typeof item === 'object' ? `${item.from}–${item.to}` : `arm ${i}`,
    );
    this.copCount = exact.cops.length;
  }
}
