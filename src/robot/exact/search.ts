import type { Budget } from '../../search/budget.js';
import { BeamSearch } from './beam/beam-search.js';
import { CRASH_POSE } from './constants/poses.js';
import type { MazeTables, Origin } from './maze-tables.js';
import { type Listing, listCards } from './proof/all-cards.js';
import { type Lemmas, Proof, type RoundKind } from './proof/proof.js';
import { WorkEstimator } from './proof/work-estimator.js';
import { addCounters, createCounters } from './store/round.js';
import { RoundSearch } from './store/round-search.js';
import { STORE_SHARE, Store, type StoreOptions } from './store/store.js';
import type { WorkUnit } from './store/unit.js';

/** The state of a search, from which another can resume with any memory limit and thread count. */
export interface Snapshot {
  readonly lowerBound: number;
  readonly best: readonly number[] | null;
  /** The width of the next beam. */
  readonly beamWidth?: number;
  readonly lemmas?: Lemmas;
  /** The unsearched part of the current round. */
  readonly round?: Readonly<{ kind: RoundKind; costBound: number; units: readonly WorkUnit[] }>;
  /** For a checkpoint: whether `tables` has its pose numbering. If not, only `lowerBound` and `best` apply. */
  matchesNumbering?(tables: MazeTables): boolean;
}

/** `bytes` covers both the store and the pending units. */
export interface SearchOptions extends StoreOptions {
  readonly resume?: Snapshot;
  /** Lists up to this many shortest cards. */
  readonly maxListed?: number;
  /** Continues until the lemmas support the lower bound, which a snapshot may state without them. */
  readonly needsCertificate?: boolean;
  /** If no card fits `slots`, spends up to LONGER_CARD_WORK on beams to find a longer one. */
  readonly seeksLongerCard?: boolean;
}

/** About 50 ms. */
const LONGER_CARD_WORK = 2_500_000;
/** If the best card exceeds `slots` by at most this, a wider beam may well find one that fits. */
const MAX_PROMISING_EXCESS = 3;

/** An anytime search: beams lower `upperBound` and the proof's rounds raise `lowerBound`, until they are equal. */
export class ExactSearch {
  /** The incumbent. It may be longer than `options.slots`. */
  best: readonly number[] | null;
  readonly proof: Proof;
  readonly store: Store;
  /** Runs the rounds of the proof and of the listing. */
  readonly rounds: RoundSearch;
  readonly counters = createCounters();
  readonly estimator = new WorkEstimator();
  readonly listedCards: number[][] = [];
  isListed = false;
  private readonly origin: Origin;
  private readonly beam: BeamSearch;
  private readonly beamRounds: RoundSearch;
  private roundKind: RoundKind | null = null;
  private savedRound: Snapshot['round'];
  private listing: Listing | null = null;

  constructor(
    readonly tables: MazeTables,
    private readonly options: SearchOptions,
    budget: Budget,
  ) {
    const { slots, bytes, resume, tuning, origin = { pose: tables.start, functions: [] } } = options;
    this.origin = origin;
    this.store = new Store(tables, { ...options, origin, bytes: bytes * STORE_SHARE }, budget);
    const lowerBound = origin.pose === CRASH_POSE ? slots + 1 : (resume?.lowerBound ?? 1);
    this.proof = new Proof(tables, origin, lowerBound, this.updateBest, resume?.lemmas);
    this.best = resume?.best ?? null;
    this.savedRound = resume?.round;
    this.beam = new BeamSearch(tables, this.proof, this.estimator, resume?.beamWidth, tuning?.beamShare);
    this.rounds = new RoundSearch(this.store, bytes * (1 - STORE_SHARE), tuning?.sliceWork, (counters) => {
      addCounters(this.counters, counters);
      this.estimator.addProofWork(this.roundKind ?? 'main', counters.work);
    });
    this.beamRounds = new RoundSearch(this.store, Infinity, tuning?.sliceWork, (counters) => {
      addCounters(this.counters, counters);
      this.estimator.beamWork += counters.work;
    });
  }

  get lowerBound(): number {
    return Math.min(this.proof.lowerBound, this.upperBound);
  }

  /** Exclusive upper bound on the length of a better card: the minimum of `best.length` and `slots + 1`. */
  get upperBound(): number {
    return Math.min(this.bestLength, this.options.slots + 1);
  }

  /** The lower bound that the lemmas support. */
  get certifiedBound(): number {
    return Math.min(
      this.lowerBound,
      this.origin.pose === CRASH_POSE ? Infinity : this.proof.maxProvableCost + 1,
    );
  }

  get isFinished(): boolean {
    return this.isProved && !this.needsListing && !this.needsLongerCard && !this.needsLemmas;
  }

  get peakBytes(): number {
    return this.store.peakBytes + this.rounds.peakBytes;
  }

  private get bestLength(): number {
    return this.best?.length ?? Infinity;
  }

  private get isProved(): boolean {
    return this.proof.lowerBound >= this.upperBound;
  }

  private get needsListing(): boolean {
    return Boolean(this.options.maxListed) && this.upperBound <= this.options.slots && !this.isListed;
  }

  private get needsLemmas(): boolean {
    return Boolean(this.options.needsCertificate) && this.certifiedBound < this.lowerBound;
  }

  private get needsLongerCard(): boolean {
    const { seeksLongerCard, slots } = this.options;
    if (!seeksLongerCard || this.origin.pose === CRASH_POSE || this.bestLength <= slots + 1) return false;
    const remainingWork = LONGER_CARD_WORK - this.estimator.beamWork;
    return this.beamRounds.task ? remainingWork > 0 : this.beam.canRunWithin(remainingWork);
  }

  /** Exporting the current round is slow, so `includesRound` can leave it out. */
  createSnapshot(includesRound = true): Snapshot {
    const { roundKind: kind, rounds, proof, savedRound } = this;
    const hasRound = includesRound && kind !== null && rounds.task !== null && !this.isProved;
    // Exporting delivers pending goal nodes, so it precedes reading the bounds and lemmas.
    const round = hasRound ? { kind, units: rounds.exportUnits(), costBound: rounds.costBound } : savedRound;
    const lowerBound = Math.min(proof.lowerBound, this.bestLength);
    return { lowerBound, best: this.best, beamWidth: this.beam.width, lemmas: proof.lemmas, round };
  }

  /**
   * Runs one slice, of a few milliseconds. Returns false if it is idle until a remote unit reports. If
   * `canTakeUnits` is false, the units of the proof are left to remote workers.
   */
  step(canTakeUnits = true): boolean {
    this.applyUpperBound();
    if (this.continueActiveUnit() || this.waitForWorkers() || this.startBeamIfDue()) return true;
    if (this.rounds.task) return this.rounds.step(canTakeUnits);
    this.startNextRound();
    return true;
  }

  /** Tightens the cost bound of a main round after a better card is found, and ends it once the bounds meet. */
  private applyUpperBound(): void {
    if (this.roundKind !== 'main') return;
    this.rounds.tightenCostBound(this.upperBound - 1);
    if (!this.isProved) return;
    this.rounds.cancel();
    this.roundKind = null;
  }

  /** Runs a slice of the beam or unit that occupies the store. Returns false if the store is free. */
  private continueActiveUnit(): boolean {
    const active = this.beamRounds.task ? this.beamRounds : this.rounds.isSearching ? this.rounds : null;
    active?.step(true);
    return active !== null;
  }

  /** The store can be cleared only when no other thread is in it. Returns whether it had to wait. */
  private waitForWorkers(): boolean {
    if (this.store.workers.tryPause(true)) return false;
    this.store.workers.waitForSlice();
    return true;
  }

  private startBeamIfDue(): boolean {
    const isPromising = (this.best?.length ?? 0) <= this.options.slots + MAX_PROMISING_EXCESS;
    const isDue = this.isProved ? this.needsLongerCard : this.beam.isDue(isPromising);
    if (isDue) this.beamRounds.start(this.beam.createTask(this.bestLength, this.updateBest));
    return isDue;
  }

  private startNextRound(): void {
    const saved = this.savedRound;
    this.roundKind = null;
    this.savedRound = undefined;
    if (saved && !this.isProved) this.startRound(saved.kind, saved.costBound, saved.units);
    else if (!this.isProved) this.deepenProof();
    else if (this.needsLemmas || this.proof.maxProvableCost < this.upperBound) this.startLemmaRound();
    else this.continueListing();
  }

  /** Iterative deepening. Cost bounds are aligned so that the last one is `upperBound - 1`. */
  private deepenProof(): void {
    const { lowerBound, maxProvableCost } = this.proof;
    const stride = this.options.tuning?.stride ?? this.estimator.stride;
    const costBound = lowerBound + ((this.upperBound - 1 - lowerBound) % stride);
    this.estimator.setTarget(costBound);
    if (maxProvableCost < costBound) this.startLemmaRound();
    else this.startRound('main', costBound);
  }

  /** A forward and a backward round each add 1 to `maxProvableCost`. This starts the cheaper. */
  private startLemmaRound(): void {
    const forwardDepth = this.options.tuning?.forwardDepth;
    const isForward =
      forwardDepth === undefined
        ? this.estimator.isForwardCheaper(this.store.computeRootLimit(this.proof.backwardRound))
        : this.proof.fromStart.depth < forwardDepth;
    this.startRound(isForward ? 'forward' : 'backward');
  }

  private startRound(kind: RoundKind, costBound = 0, units?: readonly WorkUnit[]): void {
    const { proof, estimator } = this;
    const rootLimit = kind === 'backward' ? this.store.computeRootLimit(proof.backwardRound) : 0;
    const task =
      kind === 'forward'
        ? proof.createForwardTask()
        : kind === 'backward'
          ? proof.createBackwardTask(rootLimit)
          : proof.createMainTask(costBound);
    this.roundKind = kind;
    estimator.startRound(kind, rootLimit);
    const onComplete = (searchedBound: number): void => {
      task.onComplete(Math.min(searchedBound, this.upperBound - 1));
      if (kind === 'main') estimator.finishMainRound(searchedBound);
    };
    this.rounds.start({ ...task, onComplete }, units);
  }

  private continueListing(): void {
    this.listing ??= listCards(this.proof, this.upperBound, this.listedCards, this.options.maxListed ?? 0);
    const { value: task, done } = this.listing.next();
    if (task) this.rounds.start(task);
    this.isListed = done === true;
  }

  private readonly updateBest = (card: number[]): void => {
    if (card.length < this.lowerBound)
      throw new Error(`card.length (${card.length}) is below the proved lowerBound (${this.lowerBound})`);
    if (card.length < this.bestLength) this.best = card;
  };
}
