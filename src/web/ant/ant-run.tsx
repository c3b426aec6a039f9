import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Ant } from '../../ant/ant.js';
import { HEADINGS } from '../../ant/compass.js';
import { computeDefaultMoves, type Viewport } from '../../ant/image.js';
import type { Square } from '../../ant/start.js';
import { formatCount, formatInteger } from '../../common/counts.js';
import { PlaybackControls } from '../shared/playback-controls.js';
import { usePlayhead } from '../shared/use-playhead.js';
import { AntView, computeFullView, computeZoomView, seekAnt } from './ant-view.js';
import type { AntAnalysis } from './worker.js';

const MOVES_PER_SECOND = 10;
const SPEEDS = [1, 10, 100, 1000, 10_000];
const INITIAL_SPEED = 100;
/** Seeking applies or undoes every move in between, which must fit in a frame or two. */
const MAX_MOVES = 1_000_000;
const MOVES_WITHOUT_HIGHWAY = 200_000;
/** Below this fraction of painted squares, the full view is too sparse to read. */
const MIN_PAINTED_FRACTION = 0.01;

const VIEW_MODES = { whole: 'The whole run', ant: 'Follow the ant', highway: 'The highway’s start' };
type ViewMode = keyof typeof VIEW_MODES;

/** Plays one ant's run into its highway. It starts at the last move, to show the effect of a change. */
export function AntRun({ analysis, active }: { analysis: AntAnalysis; active: boolean }): VNode {
  const run = useMemo(() => simulateRun(analysis), [analysis]);
  const { length, ant, fullView, proved, highway, isSparse } = run;
  const [selectedMode, setSelectedMode] = useState<ViewMode | null>(null);
  const playhead = usePlayhead(length, MOVES_PER_SECOND, active, INITIAL_SPEED);
  useLayoutEffect(() => playhead.seek(length), [analysis]);
  seekAnt(ant, Math.ceil(playhead.position));
  const paintedCount = useMemo(() => ant.grid.paintedCount, [ant, ant.moveCount]);

  const requestedMode = selectedMode ?? (isSparse && highway ? 'ant' : 'whole');
  const viewMode = requestedMode === 'highway' && !highway ? 'whole' : requestedMode;
  const isFullView = viewMode === 'whole';
  const centre: Square = viewMode === 'highway' && highway ? [highway.x, highway.y] : ant.position;
  const view = isFullView ? fullView : computeZoomView(centre);
  const { paint = [] } = analysis.start;
  const outsideCount = isFullView ? paint.filter((square) => !containsSquare(view, square)).length : 0;

  return (
    <>
      <select
        class="framing"
        aria-label="View"
        value={viewMode}
        onChange={(event) => setSelectedMode(event.currentTarget.value as ViewMode)}
      >
        {Object.entries(VIEW_MODES).map(([value, name]) => (
          <option key={value} value={value} disabled={value === 'highway' && !highway}>
            {name}
          </option>
        ))}
      </select>
      <AntView ant={ant} view={view} highway={highway} />
      <ul class="legend">
        <li>
          <i class="ant" /> The ant, at {ant.position.join(', ')}, facing {HEADINGS[ant.heading]}
        </li>
        <li>
          <i class="painted" /> {formatCount(paintedCount, 'square')} painted
        </li>
        {outsideCount > 0 && <li>Painted at the start: {formatInteger(outsideCount)} outside the picture</li>}
        {highway && (
          <li>
            <i class="highway" /> The highway, from move {formatInteger(highway.onset)}
          </li>
        )}
        {proved && !highway && (
          <li>The highway starts at move {formatInteger(proved.onset)}, after this picture ends.</li>
        )}
      </ul>
      <PlaybackControls playhead={playhead} unit="Move" speeds={SPEEDS} />
    </>
  );
}

/** `proved` is any highway, and `highway` one that starts within the run. */
function simulateRun({ start, highway: result }: AntAnalysis) {
  const moveCount = result.status === 'proved' ? computeDefaultMoves(result) : MOVES_WITHOUT_HIGHWAY;
  const length = Math.min(MAX_MOVES, moveCount);
  const proved = result.status === 'proved' && result.direction ? result : null;
  const ant = new Ant(start);
  ant.run(length);
  const fullView = computeFullView(ant);
  const isSparse =
    Number(ant.grid.paintedCount) < MIN_PAINTED_FRACTION * (fullView.east - fullView.west) ** 2;
  const highway = proved && proved.onset <= length ? proved : null;
  return { length, ant, fullView, proved, highway, isSparse };
}

function containsSquare({ west, east, south, north }: Viewport, [x, y]: Square): boolean {
  return west <= x && x <= east && south <= y && y <= north;
}
