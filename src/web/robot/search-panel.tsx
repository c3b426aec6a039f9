// A search's bounds and best card, as text and as a gauge.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatCount } from '../../common/counts.js';
import { DEFAULT_SLOTS } from '../../robot/model/card.js';
import { Button } from '../shared/button.js';
import { downloadText } from '../shared/download.js';
import { toSentence } from '../shared/format-text.js';
import { type Message, Status } from '../shared/status.js';
import { isProved, type SearchControl, type SearchState } from './use-search.js';

const COMPACT_FORMAT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

interface Props {
  readonly search: SearchControl;
  /** The maze's name, for a file. */
  readonly name: string;
  /** Whether to show the results. */
  readonly isRevealed: boolean;
  /** Rendered below the results. */
  readonly children: ComponentChildren;
}

export function SearchPanel({ search, name, isRevealed, children }: Props): VNode {
  const { certificate } = search;
  const panel = useRef<HTMLElement>(null);
  // The panel grows with its results. After Solve it is scrolled into view until the first card is found.
  const shouldScroll = useRef(false);
  useLayoutEffect(() => {
    if (shouldScroll.current) panel.current?.scrollIntoView({ block: 'nearest' });
    if (search.phase !== 'running' || search.card) shouldScroll.current = false;
  }, [search.isRequested, search.phase, search.card !== null]);
  const handleSolve = (): void => {
    shouldScroll.current = true;
    search.solve();
  };
  const isRunning = isRevealed && search.phase === 'running';
  return (
    <section ref={panel} class="panel search" aria-label="Shortest card">
      <div class="row wrap heading">
        <h2 class="grow">Shortest card</h2>
        {isRevealed && isProved(search) && certificate && (
          <Button icon="save" onClick={() => downloadText(`${name}.certificate.json`, certificate)}>
            Certificate
          </Button>
        )}
        <Button
          icon={isRunning ? 'stop' : 'search'}
          disabled={isRevealed && (isProved(search) || search.phase === 'withheld')}
          onClick={isRunning ? search.stop : handleSolve}
        >
          {isRunning ? 'Stop' : 'Solve'}
        </Button>
      </div>
      {isRevealed && <BoundsGauge {...search} />}
      {isRevealed && !search.card && search.longer && (
        <details>
          <summary>A longer card wins, in {search.longer.length} slots</summary>
          <code>{search.longer.join(' ')}</code>
          <p class="muted">It is not proved shortest.</p>
        </details>
      )}
      {isRevealed && children}
    </section>
  );
}

function BoundsGauge(state: SearchState): VNode {
  const { lowerBound, expanded } = state;
  const length = state.card?.length ?? null;
  const classifyLength = (slots: number): string => {
    if (slots === length) return 'best';
    if (slots < lowerBound) return 'excluded';
    return length === null || slots < length ? 'open' : 'beaten';
  };
  return (
    <>
      <Status name="Search" isSilent={state.phase === 'running'} {...describeSearch(state)} />
      <div class="gauge" aria-hidden="true">
        {Array.from({ length: DEFAULT_SLOTS }, (_, index) => (
          <span key={index} class={classifyLength(index + 1)} />
        ))}
      </div>
      <dl class="figures">
        <div>
          <dt>
            <i class="excluded" /> Lower bound
          </dt>
          <dd>{lowerBound}</dd>
        </div>
        <div>
          <dt>States</dt>
          <dd>{COMPACT_FORMAT.format(expanded)}</dd>
        </div>
        <div>
          <dt>
            <i class="best" /> Best card
          </dt>
          <dd>{length ?? 'none'}</dd>
        </div>
      </dl>
    </>
  );
}

function describeSearch({ phase, status, stoppedBy, lowerBound, card, error }: SearchState): Message {
  if (phase === 'withheld')
    return { tone: 'warn', title: 'No answer.', detail: 'Correct the maze’s size first.' };
  if (phase === 'failed')
    return { tone: 'bad', title: 'The search failed.', detail: toSentence(error as string) };
  if (status === 'optimal') {
    const title = `Proved shortest: ${formatCount(card?.length as number, 'slot')}.`;
    return { tone: 'good', title, detail: 'No shorter card exists.' };
  }
  if (status === 'unsolvable') {
    const detail = `No card of up to ${DEFAULT_SLOTS} slots reaches the goal.`;
    return { tone: 'bad', title: 'Proved unsolvable.', detail };
  }

  const found = card ? `The best so far takes ${card.length}` : 'No card so far';
  const detail = `${found}, and none is shorter than ${lowerBound}.`;
  if (phase === 'running' || phase === 'idle') return { tone: 'busy', title: 'Searching…', detail };
  const cause = stoppedBy ? `Out of ${stoppedBy}` : 'Stopped';
  return { tone: 'warn', title: `${cause}, not proved.`, detail };
}
