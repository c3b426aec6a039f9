import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { DEFAULT_MAX_MOVES } from '../../ant/highway.js';
import { parseSquares } from '../../ant/notation.js';
import { CLASSIC_RULE, parseRule } from '../../ant/start.js';
import { formatCount, formatInteger } from '../../common/counts.js';
import { InputError, quoteText } from '../../common/input-error.js';
import { toSentence } from '../shared/format-text.js';
import { registerTab, type TabProps } from '../shared/lazy-tab.js';
import { type Message, Status } from '../shared/status.js';
import { useDebouncedJob } from '../shared/use-job.js';
import { hasStrings, type Store, useStored } from '../storage/use-stored.js';
import { AntRun } from './ant-run.js';
import { StartGrid } from './start-grid.js';
import type { AntAnalysis, Jobs } from './worker.js';
import AntWorker from './worker.js?worker&inline';

/** As they are typed for `--rule` and `--paint`. */
interface AntSettings {
  readonly rule: string;
  readonly paint: string;
}

const EXAMPLES: Record<string, AntSettings> = {
  'The classic ant': { rule: CLASSIC_RULE, paint: '' },
  'One square turns it': { rule: CLASSIC_RULE, paint: '3,1' },
  'A quick highway': { rule: 'RRL', paint: '' },
  'A wide highway': { rule: 'LLRRRLRLRLLR', paint: '' },
  'A late highway': { rule: 'RRLR', paint: '' },
  Symmetry: { rule: 'LLRR', paint: '' },
  Chaos: { rule: 'RLR', paint: '' },
};

const STORE: Store<AntSettings> = {
  key: 'zoe.ant.v1',
  fallback: { rule: CLASSIC_RULE, paint: '' },
  parse(json) {
    const settings: unknown = JSON.parse(json);
    if (hasStrings(settings, 'rule', 'paint')) return settings;
    throw new TypeError('the stored rule and paint must be strings');
  },
};

function AntTab({ active }: TabProps): VNode {
  const [storageError, setStorageError] = useState<string | null>(null);
  const [settings, update] = useStored(STORE, setStorageError);
  const changeSettings = (change: Partial<AntSettings>): void => update((prev) => ({ ...prev, ...change }));
  const { paint, badTokens, parseError } = useMemo(() => parseSettings(settings), [settings]);
  // An incomplete square does not restart the search.
  const start = useMemo(
    () => (parseError ? null : { rule: settings.rule, paint }),
    [settings.rule, paint.join(' '), parseError],
  );
  const search = useDebouncedJob<Jobs['highway']>(AntWorker, 'highway', start);
  // The last run stays visible, dimmed and paused, until the next is ready.
  const lastResult = useRef<AntAnalysis | null>(null);
  lastResult.current = search.result ?? lastResult.current;

  const toggleSquare = (x: bigint, y: bigint): void => {
    const others = paint.filter(([east, north]) => east !== x || north !== y);
    const added = others.length < paint.length ? [] : [[x, y]];
    changeSettings({ paint: [...others, ...added, ...badTokens].join(' ') });
  };
  const example = Object.keys(EXAMPLES).find(
    (name) => EXAMPLES[name].rule === settings.rule && EXAMPLES[name].paint === settings.paint,
  );
  const renderField = (key: keyof AntSettings, label: string, placeholder: string): VNode => (
    <label class="field">
      {label}
      <input
        type="text"
        class="mono"
        spellcheck={false}
        placeholder={placeholder}
        value={settings[key]}
        onInput={(event) => changeSettings({ [key]: event.currentTarget.value })}
      />
    </label>
  );

  return (
    <div class="columns wide-first ant-tab">
      <section class="panel stage" aria-labelledby="ant-title" aria-busy={!search.result} inert={!start}>
        <div>
          <h2 id="ant-title">Langton’s ant</h2>
          <p>
            It turns as the rule says for the colour under it, gives that square the next colour, and steps
            on.
          </p>
        </div>
        {lastResult.current ? (
          <AntRun analysis={lastResult.current} active={active && Boolean(search.result)} />
        ) : (
          <div class="ant-field" />
        )}
      </section>
      <section class="panel" aria-labelledby="start-title">
        <div class="row heading">
          <h2 id="start-title" class="grow">
            The start
          </h2>
          <select
            aria-label="Example"
            value={example ?? ''}
            onChange={(event) => changeSettings(EXAMPLES[event.currentTarget.value])}
          >
            {!example && <option value="">Your own</option>}
            {Object.keys(EXAMPLES).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </div>
        <p class="muted">Paint a square before the ant sets out, and see where its highway goes.</p>
        <StartGrid paint={paint} onToggle={toggleSquare} />
        <div class="row">
          {renderField('rule', 'Rule', 'L, R, N or U')}
          {renderField('paint', 'Painted, as X,Y X,Y', 'none')}
        </div>
        {badTokens.length > 0 && (
          <p class="muted" role="status" aria-label="Squares">
            {quoteText(badTokens[0])} is not a square yet, and is left out. A square is two whole numbers,
            such as -7,3.
          </p>
        )}
        <Status name="Highway" {...describeHighway(search.result, parseError ?? search.error)} />
        {storageError && (
          <p class="problem" role="alert">
            {storageError}
          </p>
        )}
      </section>
    </div>
  );
}

function parseSettings(settings: AntSettings) {
  const badTokens: string[] = [];
  let paint: [bigint, bigint][] = [];
  try {
    paint = parseSquares(settings.paint, badTokens);
    parseRule(settings.rule);
    return { paint, badTokens };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { paint, badTokens, parseError: error.message };
  }
}

function describeHighway(result?: AntAnalysis, error?: string): Message {
  if (error) return { tone: 'bad', title: 'This ant cannot run.', detail: toSentence(error) };
  if (!result) return { tone: 'busy', title: 'Looking for the highway…' };
  const { highway } = result;
  if (highway.status === 'unknown') {
    const { stoppedBy, breaksAt } = highway;
    const limit = stoppedBy === 'moves' ? formatCount(DEFAULT_MAX_MOVES, 'move') : `the ${stoppedBy} limit`;
    const detail =
      breaksAt === null
        ? 'A highway may still come later.'
        : `The ant's path is periodic only until move ${formatInteger(breaksAt)}.`;
    return { tone: 'warn', title: `Nothing is proved within ${limit}.`, detail };
  }
  const period = formatCount(highway.period, 'move');
  if (!highway.direction) {
    const detail = `Proved: the ant goes the same round of ${period} for ever.`;
    return { tone: 'plain', title: 'No highway.', detail };
  }
  return {
    tone: 'good',
    title: `A highway to the ${highway.direction}, from move ${formatInteger(highway.onset)}.`,
    detail: `Proved: it repeats every ${period} for ever, and drifts by ${highway.drift.join(', ')} each time.`,
  };
}

registerTab('ant', AntTab);
