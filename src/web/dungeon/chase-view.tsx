import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatCount } from '../../common/counts.js';
import type { ChasePlayback } from '../../dungeon/draw/chase-playback.js';
import { FittedLayout } from '../../dungeon/draw/fitted-layout.js';
import type { Point } from '../../dungeon/draw/layout.js';
import type { Stretch, TeamMoment } from '../../dungeon/model/chase.js';

/** In the drawing's units. */
const WIDTH = 560;
const MARGIN = 50;
const FONT_SIZE = 19;
const TOKEN_RADIUS = 13;

/** The corridors from above. */
export function ChaseView({ chase, snapshot }: { chase: ChasePlayback; snapshot: TeamMoment }): VNode {
  const stage = useMemo(() => {
    const box = { left: MARGIN, right: WIDTH - MARGIN, top: 0, bottom: WIDTH - 2 * MARGIN };
    return new FittedLayout(chase.layout, box, { width: WIDTH, fontSize: FONT_SIZE, maxStrokeWidth: 26 });
  }, [chase]);
  const { top, bottom } = stage.bounds;
  const renderIntervals = (intervals: readonly Stretch[], className: string): VNode => (
    <g class={className}>
      <path d={stage.formatPath(intervals)} />
      <path stroke-linecap="round" d={stage.formatJointPath(intervals)} />
    </g>
  );
  const renderToken = ({ x, y }: Point, className: string, text: string): VNode => (
    <g class={`token ${className}`} transform={`translate(${x} ${y})`}>
      <circle r={TOKEN_RADIUS} />
      <text y="5">{text}</text>
    </g>
  );

  return (
    <svg
      class="board chase"
      role="img"
      aria-label={`A dungeon of ${formatCount(chase.corridorNames.length, 'corridor')}`}
      viewBox={`0 ${top - MARGIN} ${WIDTH} ${bottom - top + 2 * MARGIN}`}
      stroke-width={stage.strokeWidth}
    >
      <pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect class="hatch-ground" width="7" height="7" />
        <rect class="hatch-line" width="3" height="7" />
      </pattern>
      <path class="masonry" stroke-width={1.35 * stage.strokeWidth} d={stage.corridorPath} />
      <path class="corridor" d={stage.corridorPath} />
      {renderIntervals(snapshot.seen, 'seen')}
      <g stroke="url(#hatch)">{renderIntervals(snapshot.hiding, 'hiding')}</g>
      <path class="masonry" stroke-width={stage.strokeWidth / 2} d={stage.junctionPath} />
      {stage.labels.map(({ text, x, y }) => (
        <text key={`${x} ${y}`} class="place-name" font-size={FONT_SIZE} x={x} y={y}>
          {text}
        </text>
      ))}
      {snapshot.thief && renderToken(stage.toPoint(snapshot.thief), 'thief', 'T')}
      {stage
        .groupPositions(snapshot.cops)
        .map(({ count, ...point }) => renderToken(point, 'cop', count > 1 ? `${count}` : 'C'))}
    </svg>
  );
}
