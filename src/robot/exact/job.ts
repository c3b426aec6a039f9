import { Budget } from '../../search/budget.js';
import { DEFAULT_MEMORY_LIMIT, type Limits, MEGABYTE } from '../../search/limits.js';
import type { Progress } from '../../search/progress.js';
import type { Status } from '../../search/result.js';
import {
  type Card,
  DEFAULT_SLOTS,
  type Instruction,
  MAX_SLOTS,
  OPS,
  validateSlotCount,
} from '../model/card.js';
import type { Certificate } from '../model/certificate.js';
import type { Maze } from '../model/maze.js';
import { applyReading, type GoalOption, getReading } from '../model/reading.js';
import { groupByRoute } from '../model/routes.js';
import { verify } from '../model/simulator.js';
import { type Solution, toVerifiedCard } from '../model/solution.js';
import { buildCertificate } from './certificate.js';
import { SearchDriver } from './driver.js';
import { advanceOrigin, buildMazeTables, type Origin } from './maze-tables.js';
import { findShortCard } from './proof/short-cards.js';
import { ExactSearch, type Snapshot } from './search.js';
import type { ThreadOptions } from './store/store.js';
import type { Tuning } from './tuning.js';

/** The argument of `onProgress`. */
export interface SolveProgress extends Progress {
  /** The best card so far, or null. `length` is its number of slots. */
  readonly card: Instruction[] | null;
  readonly length: number | null;
  /** The estimated fraction, from 0 to 1, of the search for a card of `lowerBound` slots that is done. */
  readonly fraction: number;
}

/** The options of `solveSync`. */
export interface ExactOptions extends Limits, GoalOption {
  /** The maximum card length. Default: 24. */
  readonly slots?: number;
  /** Lists up to this many shortest cards in the solution's `cards`. Default: no list. */
  readonly all?: number;
  /** Adds a `certificate` of the lower bound to the solution. Default: false. */
  readonly certificate?: boolean;
  /** Called when the best card or the lower bound improves, and otherwise about every 100 ms. */
  readonly onProgress?: (progress: SolveProgress) => void;
}

/** @internal Options for Zoe's own tools. They are a separate argument, so a library caller cannot pass them. */
export interface InternalOptions {
  /** The card must start with these instructions. */
  readonly prefix?: Card;
  /** Plain instructions that the card must not use. */
  readonly excluded?: Card;
  /** Ends the search at this `stats.expanded`, with `stoppedBy` null. It also disables the search for `longer`. */
  readonly maxExpanded?: number;
  /** Called with `stats.expanded` between slices. Returning true ends the search, to be resumed elsewhere. */
  readonly shouldSuspend?: (expanded: number) => boolean;
  /** A snapshot of an earlier search of the same problem. */
  readonly resume?: Snapshot;
  /** Called with each progress report, and at the end. */
  readonly onSnapshot?: (snapshot: Snapshot) => void;
  /** Ends the search at the first card that fits `slots`. */
  readonly stopAtFirst?: boolean;
  readonly threading?: ThreadOptions;
  readonly tuning?: Tuning;
}

/** The maze's tables may use this much whatever `memoryLimit` is, because every search needs them. */
const MIN_TABLE_MEGABYTES = 64;
/** From this many squares, cards of up to MAX_ENUMERATED_SLOTS are enumerated before any table is built. */
const MIN_SQUARES_TO_ENUMERATE = 1 << 16;
const MAX_ENUMERATED_SLOTS = 6;
const PROGRESS_INTERVAL_MS = 100;

function getStatus(card: Card | null, lowerBound: number, slots: number): Status {
  if (card) return card.length === lowerBound ? 'optimal' : 'feasible';
  return lowerBound > slots ? 'unsolvable' : 'unknown';
}

/** @internal The driver for a maze: it applies the options, reports progress and builds the Solution. */
export class Job extends SearchDriver {
  private readonly maze: Maze;
  private readonly slots: number;
  private prefix: Card;
  /** The bounds, excluding `prefix`, while `search` is null. */
  private presolved: { best: readonly number[] | null; lowerBound: number };
  private verified: { ops: readonly number[]; card: Instruction[] } | null = null;
  private reported = { ms: 0, upperBound: 0, lowerBound: 0 };

  constructor(
    maze: Maze,
    private readonly options: ExactOptions,
    private readonly internal: InternalOptions,
  ) {
    const { prefix = [], resume } = internal;
    const { slots = DEFAULT_SLOTS, memoryLimit = DEFAULT_MEMORY_LIMIT, timeLimit, signal } = options;
    super(new Budget({ timeLimit, signal, memoryLimit: Math.max(memoryLimit, MIN_TABLE_MEGABYTES) }));
    validateSlotCount(slots);
    this.maze = applyReading(maze, options.goal);
    this.slots = slots;
    this.prefix = prefix;
    this.presolved = { best: resume?.best ?? null, lowerBound: resume?.lowerBound ?? 1 };
    this.start(() => (this.tryPrefix() || this.tryShortCards() ? null : this.createSearch(memoryLimit)));
  }

  override shouldContinue(): boolean {
    const { stopAtFirst, maxExpanded = Infinity, shouldSuspend } = this.internal;
    if ((stopAtFirst && this.getCard()) || !super.shouldContinue()) return false;
    const { expanded } = (this.search as ExactSearch).counters;
    return expanded < maxExpanded && !shouldSuspend?.(expanded);
  }

  /** Releases the store and returns the solution. */
  finish(threads = 1): Solution {
    const { search, slots, stoppedBy, lowerBound } = this;
    if (search) this.internal.onSnapshot?.(search.createSnapshot());
    search?.store.release();
    const card = this.getCard();
    const longer = card ? null : this.getCard(MAX_SLOTS);
    const { expanded = 0, generated = 0 } = search?.counters ?? {};
    const ms = this.budget.clock.elapsedMs;
    const solution = {
      status: getStatus(card, lowerBound, slots),
      card,
      length: card?.length ?? null,
      lowerBound,
      slots,
      nesting: null,
      goal: getReading(this.maze),
      stoppedBy,
      stats: { expanded, generated, reopened: 0, ms, bytes: this.peakBytes, threads },
      ...(longer && { longer }),
      ...(this.options.certificate && { certificate: this.createCertificate(card) }),
    } as const;
    return this.options.all ? { ...solution, ...this.listCards(solution, this.options.all) } : solution;
  }

  protected override reportProgress(search: ExactSearch): void {
    const { onProgress } = this.options;
    if (!onProgress) return;
    const ms = this.budget.clock.elapsedMs;
    const { upperBound, lowerBound } = search;
    const isUnchanged = upperBound === this.reported.upperBound && lowerBound === this.reported.lowerBound;
    if (isUnchanged && ms < this.reported.ms + PROGRESS_INTERVAL_MS) return;
    this.reported = { ms, upperBound, lowerBound };
    const card = this.getCard();
    this.internal.onSnapshot?.(search.createSnapshot(false));
    const bounds = { card, length: card?.length ?? null, lowerBound: this.lowerBound };
    const { fraction } = search.estimator;
    onProgress({ ...bounds, fraction, expanded: search.counters.expanded, ms, bytes: this.peakBytes });
  }

  private get lowerBound(): number {
    return Math.min(this.prefix.length + (this.search ?? this.presolved).lowerBound, this.slots + 1);
  }

  private get peakBytes(): number {
    const { bytes, peakBytes } = this.budget.allocator;
    return Math.max(peakBytes, bytes + (this.search?.peakBytes ?? 0));
  }

  /** Returns true if `prefix` decides the result: it reaches the goal, crashes or fills the slots. */
  private tryPrefix(): boolean {
    const { maze, prefix, slots } = this;
    const { outcome, slot } = verify(maze, prefix, { slots });
    if (outcome === 'stopped' && prefix.length < slots) return false;
    if (outcome === 'goal') {
      this.prefix = prefix.slice(0, slot as number);
      this.presolved = { best: [], lowerBound: 0 };
    } else this.presolved.lowerBound = Infinity;
    return true;
  }

  /** In a very large maze, enumerates short cards in order of length. Returns whether one reaches the goal. */
  private tryShortCards(): boolean {
    const { maze, presolved, options } = this;
    const needsSearch =
      this.prefix.length > 0 || options.all || options.certificate || this.internal.excluded;
    if (needsSearch || maze.squares.length < MIN_SQUARES_TO_ENUMERATE) return false;
    for (; presolved.lowerBound <= Math.min(MAX_ENUMERATED_SLOTS, this.slots); presolved.lowerBound++) {
      const card = findShortCard(maze, presolved.lowerBound, this.budget);
      if (!card) continue;
      presolved.best = card;
      return true;
    }
    return false;
  }

  private createSearch(memoryLimit: number): ExactSearch {
    const { budget, prefix, presolved } = this;
    const { excluded, resume, threading, tuning, maxExpanded } = this.internal;
    const tables = buildMazeTables(this.maze, budget, excluded);
    let origin: Origin = { pose: tables.start, functions: [] };
    for (const instruction of prefix) {
      budget.poll();
      origin = advanceOrigin(tables, origin, OPS.indexOf(instruction));
    }
    const canResume =
      resume?.lowerBound === presolved.lowerBound && resume.matchesNumbering?.(tables) !== false;
    const options = {
      origin,
      slots: this.slots - prefix.length,
      bytes: Math.max(0, memoryLimit * MEGABYTE - budget.allocator.bytes),
      resume: canResume ? resume : presolved,
      // One extra card shows whether the list is truncated.
      maxListed: this.options.all ? this.options.all + 1 : 0,
      needsCertificate: this.options.certificate,
      seeksLongerCard: maxExpanded === undefined,
      threading,
      tuning,
    };
    return new ExactSearch(tables, options, budget);
  }

  /** The best card, confirmed by the simulator, or null if there is none of at most `maxLength` slots. */
  private getCard(maxLength = this.slots): Instruction[] | null {
    const ops = (this.search ?? this.presolved).best;
    if (!ops || this.prefix.length + ops.length > maxLength) return null;
    if (this.verified?.ops !== ops)
      this.verified = { ops, card: toVerifiedCard(this.maze, ops, maxLength, this.prefix) };
    return this.verified.card;
  }

  private listCards({ status, card }: Solution, limit: number): Partial<Solution> {
    if (status !== 'optimal') return { cards: [], complete: status === 'unsolvable', routes: [] };
    const { listedCards = [], isListed = false } = this.search ?? {};
    const cards = listedCards
      .slice(0, limit)
      .map((ops) => toVerifiedCard(this.maze, ops, this.slots, this.prefix));
    if (cards.length === 0) cards.push(card as Instruction[]);
    return {
      cards,
      complete: isListed && listedCards.length <= limit,
      routes: groupByRoute(this.maze, cards),
    };
  }

  private createCertificate(card: Card | null): Certificate {
    if (!this.search) return buildCertificate(this.maze, card, this.lowerBound, null);
    const { tables, proof, certifiedBound } = this.search;
    const getBound = (pose: number): number => proof.getPoseBound(pose, certifiedBound);
    return buildCertificate(this.maze, card, certifiedBound, { tables, getBound });
  }
}
