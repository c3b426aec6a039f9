// The probability that a walk from one vertex is on another, as a function of time.
//
// Both walks are the exponential of a symmetric matrix. Scaled into [−1, 1], that is a sum of Chebyshev
// polynomials of the matrix, with Bessel functions of the time for weights. Only one entry of each polynomial
// is needed, so after one pass of sparse products every time up to the last is a short sum.
import type { Budget } from '../../search/budget.js';
import type { Network } from '../graph/network.js';
import { computeBesselJ, computeScaledBesselI, countOrdersOfI, countOrdersOfJ } from './bessel.js';

/** `network` is connected, and has an edge. */
export interface WalkProblem {
  readonly network: Network;
  readonly from: number;
  readonly to: number;
  /** The latest time that will be evaluated. */
  readonly time: number;
}

/** The amplitudes are exp(−iAt), where A is the adjacency matrix. */
export function createQuantumEvaluator(problem: WalkProblem, budget: Budget): (time: number) => number {
  const { network } = problem;
  // A row sum of A² bounds the square of every eigenvalue, and for a star it is far below the top degree's.
  const sumNeighbourDegrees = (vertex: number): number =>
    network.getNeighbours(vertex).reduce((sum, other) => sum + network.getDegree(other), 0);
  const radius = Math.sqrt(computeVertexMax(network, sumNeighbourDegrees));
  const moments = computeMoments(problem, () => 0, radius, countOrdersOfJ(radius * problem.time), budget);
  return (time) => {
    const parts = [0, 0];
    computeBesselJ(radius * time).forEach((weight, order) => {
      parts[order & 1] += (order === 0 ? 1 : order & 2 ? -2 : 2) * weight * moments[order];
    });
    return Math.min(1, parts[0] ** 2 + parts[1] ** 2);
  };
}

/** Each edge is crossed at rate 1, so the probabilities are exp(−Lt), where L is the Laplacian. */
export function createClassicalEvaluator(problem: WalkProblem, budget: Budget): (time: number) => number {
  const { network } = problem;
  // No eigenvalue of L exceeds the sum of the degrees at the ends of some edge.
  const findMaxNeighbourDegree = (vertex: number): number =>
    network.getNeighbours(vertex).reduce((max, other) => Math.max(max, network.getDegree(other)), 0);
  const radius =
    computeVertexMax(network, (vertex) => network.getDegree(vertex) + findMaxNeighbourDegree(vertex)) / 2;
  const getDiagonal = (vertex: number): number => radius - network.getDegree(vertex);
  const moments = computeMoments(problem, getDiagonal, radius, countOrdersOfI(radius * problem.time), budget);
  return (time) => {
    const weights = computeScaledBesselI(radius * time);
    const probability = weights.reduce(
      (sum, weight, order) => sum + (order === 0 ? 1 : 2) * weight * moments[order],
      0,
    );
    return Math.max(0, Math.min(1, probability));
  };
}

function computeVertexMax({ vertexCount }: Network, getValue: (vertex: number) => number): number {
  let max = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) max = Math.max(max, getValue(vertex));
  return max;
}

/** The entry (to, from) of the first Chebyshev polynomials of (A + diagonal) / radius. */
function computeMoments(
  { network, from, to }: WalkProblem,
  getDiagonal: (vertex: number) => number,
  radius: number,
  count: number,
  budget: Budget,
): Float64Array {
  const { vertexCount } = network;
  const moments = budget.allocator.allocate(Float64Array, count);
  // Evaluating one time takes two more arrays of this size.
  budget.allocator.assertAvailable(2 * moments.byteLength);
  const diagonal = budget.allocator.allocate(Float64Array, vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) diagonal[vertex] = getDiagonal(vertex);
  let previous = budget.allocator.allocate(Float64Array, vertexCount);
  let current = budget.allocator.allocate(Float64Array, vertexCount);
  current[from] = 1;
  for (let order = 0; order < count; order++) {
    budget.tick();
    moments[order] = current[to];
    stepRecurrence(network, diagonal, (order === 0 ? 1 : 2) / radius, current, previous);
    [previous, current] = [current, previous];
  }
  return moments;
}

/** The hot loop: replaces `previous` by the next vector of Chebyshev's recurrence. */
function stepRecurrence(
  { vertexCount, offsets, arcTargets }: Network,
  diagonal: Float64Array,
  factor: number,
  current: Float64Array,
  previous: Float64Array,
): void {
  for (let vertex = 0, arc = 0; vertex < vertexCount; vertex++) {
    let sum = diagonal[vertex] * current[vertex];
    for (const end = offsets[vertex + 1]; arc < end; arc++) sum += current[arcTargets[arc]];
    previous[vertex] = factor * sum - previous[vertex];
  }
}
