import type { Budget } from '../../search/budget.js';
import { ApproximateCholesky } from './cholesky.js';
import type { WalkProblem } from './probabilities.js';

/** The relative residual at which double precision is exhausted. */
const TOLERANCE = 1e-15;
const MAX_JACOBI_ITERATIONS = 150;

/**
 * The mean steps of the plain random walk. With h = 0 at the target, Lh is the degree at every other vertex.
 * The Jacobi preconditioner suffices for a well-connected graph. A long, thin one needs a Cholesky factor.
 */
export function computeHittingTime(problem: WalkProblem, budget: Budget): number {
  const { network, to } = problem;
  const applyJacobi = (vector: Float64Array): void => {
    for (let vertex = 0; vertex < network.vertexCount; vertex++) vector[vertex] /= network.getDegree(vertex);
    vector[to] = 0;
  };
  const jacobiResult = budget.runInScope(() =>
    runConjugateGradients(problem, applyJacobi, MAX_JACOBI_ITERATIONS, budget),
  );
  if (jacobiResult !== null) return jacobiResult;
  const factor = new ApproximateCholesky(network, to, budget);
  return runConjugateGradients(problem, (vector) => factor.solveInPlace(vector), Infinity, budget) as number;
}

/** Null if it does not converge within `maxIterations`. */
function runConjugateGradients(
  { network, from }: WalkProblem,
  precondition: (vector: Float64Array) => void,
  maxIterations: number,
  budget: Budget,
): number | null {
  const { vertexCount, offsets, arcTargets } = network;
  const [times, residual, direction, scratch] = Array.from({ length: 4 }, () =>
    budget.allocator.allocate(Float64Array, vertexCount),
  );
  for (let vertex = 0; vertex < vertexCount; vertex++) residual[vertex] = network.getDegree(vertex);

  for (let iteration = 0, firstEnergy = 0, lastEnergy = Infinity; iteration < maxIterations; iteration++) {
    budget.tick();
    scratch.set(residual);
    precondition(scratch);
    const energy = computeDotProduct(residual, scratch);
    firstEnergy ||= energy;
    if (energy <= TOLERANCE ** 2 * firstEnergy) return times[from];
    for (let vertex = 0; vertex < vertexCount; vertex++)
      direction[vertex] = scratch[vertex] + (energy / lastEnergy) * direction[vertex];
    lastEnergy = energy;
    // Differences along the edges keep their digits where the times themselves are huge.
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      let sum = 0;
      for (let arc = offsets[vertex]; arc < offsets[vertex + 1]; arc++)
        sum += direction[vertex] - direction[arcTargets[arc]];
      scratch[vertex] = sum;
    }
    const stepSize = energy / computeDotProduct(direction, scratch);
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      times[vertex] += stepSize * direction[vertex];
      residual[vertex] -= stepSize * scratch[vertex];
    }
  }
  return null;
}

function computeDotProduct(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
