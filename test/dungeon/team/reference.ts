// A second model of the chase on a network, which shares nothing with the product and knows no intervals.
// Corridors are cut into small cells and time into ticks, and the thief steps between the cells' centres.
// Lengths, depths, waits and the sight must be whole, and the speed is p/q.

export class Simulation {
  /** `cops` has each cop's `start` and `moves`: a number to wait, or [corridor, from, to]. */
  constructor(corridors, sight, [p, q], cops) {
    // In half a tick the thief covers q units and a cop p.
    const foot = 4 * p * q * q;
    Object.assign(this, { corridors, foot, q, sight: sight * foot });
    const names = [...new Set(corridors.flatMap(({ from, to }) => [from, to]))];
    const table = names.map((a) => names.map((b) => (a === b ? 0 : Infinity)));
    this.ends = corridors.map(({ from, to }) => [names.indexOf(from), names.indexOf(to)]);
    for (const [i, [a, b]] of this.ends.entries())
      table[a][b] = table[b][a] = Math.min(table[a][b], corridors[i].length * foot);
    for (const k of names.keys())
      for (const row of table) for (const b of names.keys()) row[b] = Math.min(row[b], row[k] + table[k][b]);
    this.table = table;

    // Each cop's corridor and two depths, for each half tick.
    const tracks = cops.map(({ start, moves }) => {
      const first = corridors.findIndex(({ from, to }) => from === start || to === start);
      let position = [first, corridors[first].from === start ? 0 : corridors[first].length * foot];
      const track = [];
      for (const move of moves) {
        if (typeof move === 'number')
          track.push(...Array((move * foot) / q).fill([...position, position[1]]));
        else {
          const [corridor, from, to] = [move[0], move[1] * foot, move[2] * foot];
          const stride = p * Math.sign(to - from);
          for (let depth = from; depth !== to; depth += stride) track.push([corridor, depth, depth + stride]);
          position = [corridor, to];
        }
      }
      return { track, rest: [...position, position[1]] };
    });
    this.halves = Math.max(...tracks.map(({ track }) => track.length));
    this.copsAt = (half) => tracks.map(({ track, rest }) => track[half] ?? rest);
    this.time = (this.halves * q) / foot;
  }

  computeDistance(a, x, b, y) {
    const { ends, table, corridors, foot } = this;
    let minDistance = a === b ? Math.abs(x - y) : Infinity;
    for (let i = 0; i < 2; i++)
      for (let j = 0; j < 2; j++) {
        const endDistance =
          (i ? corridors[a].length * foot - x : x) + (j ? corridors[b].length * foot - y : y);
        minDistance = Math.min(minDistance, endDistance + table[ends[a][i]][ends[b][j]]);
      }
    return minDistance;
  }

  isUnseen(cops, corridor, from, to) {
    return cops.every(
      ([copCorridor, a, b]) =>
        this.computeDistance(corridor, from, copCorridor, a) > this.sight &&
        this.computeDistance(corridor, to, copCorridor, b) > this.sight &&
        (copCorridor !== corridor || from < a === to < b),
    );
  }

  get cleared() {
    const { corridors, ends, foot, q } = this;
    // A side is a cell's edge, named so that cells which meet there agree.
    const cells = corridors.flatMap(({ length }, corridor) => {
      const getSideId = (depth) =>
        depth === 0
          ? ends[corridor][0]
          : depth === length * foot
            ? ends[corridor][1]
            : `${corridor} ${depth}`;
      return Array.from({ length: (length * foot) / (2 * q) }, (_, i) => {
        const centre = (2 * i + 1) * q;
        return {
          corridor,
          centre,
          sides: [centre - q, centre + q].map((depth) => [getSideId(depth), depth]),
        };
      });
    });
    const standing = this.copsAt(0).map(([corridor, depth]) => [corridor, depth, depth]);
    let occupied = new Set(
      cells.filter(({ corridor, centre }) => this.isUnseen(standing, corridor, centre, centre)),
    );
    for (let half = 0; half < this.halves && occupied.size > 0; half += 2) {
      const [first, second] = [this.copsAt(half), this.copsAt(half + 1)];
      const reached = new Set();
      for (const { corridor, centre, sides } of occupied)
        for (const [side, depth] of sides)
          if (!reached.has(side) && this.isUnseen(first, corridor, centre, depth)) reached.add(side);
      occupied = new Set(
        cells.filter((cell) => {
          const { corridor, centre, sides } = cell;
          return (
            sides.some(
              ([side, depth]) => reached.has(side) && this.isUnseen(second, corridor, depth, centre),
            ) ||
            (occupied.has(cell) &&
              [first, second].every((cops) => this.isUnseen(cops, corridor, centre, centre)))
          );
        }),
      );
    }
    return occupied.size === 0;
  }

  /** What is wrong with a thief's route, or null if he escapes. */
  findRouteError(points) {
    const { foot, q } = this;
    const toUnits = (exact) => {
      const [top, bottom = 1] = String(exact).split('/');
      return (top * foot) / bottom;
    };
    const route = points.map(({ time, corridor, depth }) => [toUnits(time) / q, corridor, toUnits(depth)]);
    if (route[0][0] !== 0 || Math.abs(route.at(-1)[0] - this.halves) > 1e-9) return 'wrong period';
    for (let i = 1; i < route.length; i++) {
      const [[start, a, from], [end, b, to]] = [route[i - 1], route[i]];
      if (to < 0 || to > this.corridors[b].length * foot) return 'outside';
      if (
        start === end
          ? this.computeDistance(a, from, b, to) > 0
          : a !== b || Math.abs(to - from) > (end - start) * q + 1e-9
      )
        return 'too fast';
      for (let half = Math.floor(start); half < end && start < end; half++) {
        const times = [Math.max(half, start), Math.min(half + 1, end)];
        const cops = this.copsAt(half).map(([copCorridor, c, d]) => [
          copCorridor,
          ...times.map((time) => c + (d - c) * (time - half)),
        ]);
        if (
          !this.isUnseen(
            cops,
            a,
            ...times.map((time) => from + ((to - from) * (time - start)) / (end - start)),
          )
        )
          return 'seen';
      }
    }
    return null;
  }
}
