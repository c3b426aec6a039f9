// A tree's width (its pathwidth, or its edge search number) passes k ≥ 1 exactly when some vertex has
// three branches of width k or more. A branch counts the edge that holds it on in the edge game only.
// So a tree of width k has a spine, off which hang narrower branches only:
//
//        △   △ △       △         One searcher walks the spine, and waits at each vertex
//    o───o───o─┴─o─────o───o     while the others clear what hangs from it.
//
// Widths are at most log₃ n + 1, and so is the depth of the recursion.
import type { Network } from './network.js';
import type { Game, Move } from './strategy.js';

const NONE = -1;

/** The fewest searchers that clear a tree, and their moves, in O(n log n) time. */
export function computeTreeStrategy(tree: Network, game: Game): { searchers: number; moves: Move[] } {
  const search = new TreeSearch(tree, game === 'edge');
  let searchers = 0;
  if (game === 'node') searchers = search.clearBranch(NONE, 0) + 1;
  else if (tree.edgeCount > 0) {
    let leaf = 0;
    while (tree.getDegree(leaf) > 1) leaf++;
    searchers = search.clearBranch(leaf, tree.arcTargets[tree.offsets[leaf]]);
  }
  return { searchers, moves: search.moves };
}

class TreeSearch {
  readonly moves: Move[] = [];
  /** Spines cut the tree into the branches that are left. */
  private readonly onSpine: Uint8Array;
  private readonly parents: Int32Array;
  /**
   * A subtree's label is a set of widths, a bit each. The greatest is its own. That width is critical if
   * some vertex has two children as wide, and the label then goes on with that of the subtree less what is
   * below that vertex. Only the least width can be other than critical.
   */
  private readonly labels: Int32Array;
  private readonly critical: Int32Array;

  constructor(
    private readonly tree: Network,
    private readonly isEdgeGame: boolean,
  ) {
    this.onSpine = new Uint8Array(tree.vertexCount);
    this.parents = new Int32Array(tree.vertexCount);
    this.labels = new Int32Array(tree.vertexCount);
    this.critical = new Int32Array(tree.vertexCount);
  }

  /** Clears the branch that hangs from `anchor` by `root`, and returns its width. */
  clearBranch(anchor: number, root: number): number {
    const { tree, onSpine, moves, isEdgeGame } = this;
    this.labelBranch(anchor, root);
    const width = this.getWidth(root);
    const spine = this.findSpine(root, width);
    // An end that lies on an outer spine is a mere leaf of this branch.
    const isOwn = spine.map((vertex) => onSpine[vertex] === 0);
    for (const vertex of spine) onSpine[vertex] = 1;

    moves.push(['place', spine[0]]);
    spine.forEach((vertex, i) => {
      if (i > 0 && isEdgeGame) moves.push(['slide', spine[i - 1], vertex]);
      else if (i > 0) moves.push(['place', vertex], ['remove', spine[i - 1]]);
      if (!isOwn[i]) return;
      for (let arc = tree.offsets[vertex]; arc < tree.offsets[vertex + 1]; arc++) {
        const next = tree.arcTargets[arc];
        const isBranch = isEdgeGame ? next !== spine[i - 1] && next !== spine[i + 1] : onSpine[next] === 0;
        if (isBranch) this.clearBranch(vertex, next);
      }
    });
    moves.push(['remove', spine[spine.length - 1]]);
    return width;
  }

  private getWidth(vertex: number): number {
    return 31 - Math.clz32(this.labels[vertex]);
  }

  /** The child of `vertex` along `arc`, or NONE. */
  private getChild(vertex: number, arc: number): number {
    const next = this.tree.arcTargets[arc];
    return next === this.parents[vertex] || (this.onSpine[next] === 1 && !this.isEdgeGame) ? NONE : next;
  }

  /** The end of the arc range of `vertex`. One on an outer spine has no arcs in this branch. */
  private getArcsEnd(vertex: number): number {
    return this.onSpine[vertex] === 1 ? 0 : this.tree.offsets[vertex + 1];
  }

  private labelBranch(anchor: number, root: number): void {
    const order = [root];
    this.parents[root] = anchor;
    for (const vertex of order) {
      for (let arc = this.tree.offsets[vertex], end = this.getArcsEnd(vertex); arc < end; arc++) {
        const child = this.getChild(vertex, arc);
        if (child === NONE) continue;
        this.parents[child] = vertex;
        order.push(child);
      }
    }
    for (let i = order.length - 1; i >= 0; i--) this.labelVertex(order[i]);
  }

  private labelVertex(vertex: number): void {
    // The widths that at least one, two and three children have, and those that are critical in any.
    let once = 0;
    let twice = 0;
    let thrice = 0;
    let criticalBelow = 0;
    for (let arc = this.tree.offsets[vertex], end = this.getArcsEnd(vertex); arc < end; arc++) {
      const child = this.getChild(vertex, arc);
      if (child === NONE) continue;
      thrice |= twice & this.labels[child];
      twice |= once & this.labels[child];
      once |= this.labels[child];
      criticalBelow |= this.critical[child];
    }

    // If this vertex is critical, all that is left above it is the edge that holds it on, of width 1.
    const stem = this.isEdgeGame ? 0b10 : 0;
    let label = this.isEdgeGame || once & 1 ? 0b10 : 0b01;
    let critical = 0;
    for (let width = 0b10; width <= once; width <<= 1) {
      if (!(once & width)) continue;
      if (width & (thrice | (twice & (criticalBelow | stem)) | (criticalBelow & label))) {
        label = width << 1;
        critical = 0;
      } else if (width & twice) {
        label = width | stem;
        critical = width;
      } else if (width & criticalBelow) {
        label |= width;
        critical |= width;
      } else {
        label = width;
        critical = 0;
      }
    }
    this.labels[vertex] = label;
    this.critical[vertex] = critical;
  }

  /** A path in the labelled branch that leaves only narrower branches hanging. */
  private findSpine(root: number, width: number): number[] {
    const path = this.findDescendingPath(root, width);
    if (!(this.critical[root] & (1 << width))) return this.isEdgeGame ? [this.parents[root], ...path] : path;
    // The path has taken the first of the critical vertex's two wide children.
    for (let i = 0; ; i++) {
      const second = this.findChildOfWidth(path[i], width, path[i + 1]);
      if (second !== NONE) return path.slice(i).reverse().concat(this.findDescendingPath(second, width));
    }
  }

  private findDescendingPath(from: number, width: number): number[] {
    const path: number[] = [];
    for (let vertex = from; vertex !== NONE; vertex = this.findChildOfWidth(vertex, width, NONE))
      path.push(vertex);
    return path;
  }

  private findChildOfWidth(vertex: number, width: number, excluded: number): number {
    for (let arc = this.tree.offsets[vertex], end = this.getArcsEnd(vertex); arc < end; arc++) {
      const child = this.getChild(vertex, arc);
      if (child !== NONE && child !== excluded && this.getWidth(child) === width) return child;
    }
    return NONE;
  }
}
