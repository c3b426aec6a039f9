import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { InputError } from '../../common/input-error.js';
import { buildDoubleBackPlan } from '../../dungeon/chase/double-back.js';
import { ChasePlayback } from '../../dungeon/draw/chase-playback.js';
import { formatPlan, parseAnyPlan } from '../../dungeon/formats/plan-file.js';
import type { Plan } from '../../dungeon/model/plan.js';
import { isTeamPlan, type TeamPlan } from '../../dungeon/model/team-plan.js';
import { Button } from '../shared/button.js';
import { downloadText } from '../shared/download.js';
import { registerTab, type TabProps } from '../shared/lazy-tab.js';
import { useInvalidFields } from '../shared/number-field.js';
import { OpenButton } from '../shared/open-button.js';
import { PlaybackControls } from '../shared/playback-controls.js';
import { type Message, Status } from '../shared/status.js';
import { useDebouncedJob } from '../shared/use-job.js';
import { usePlayhead } from '../shared/use-playhead.js';
import { useStored } from '../storage/use-stored.js';
import { ChaseView } from './chase-view.js';
import { describeFile, describeMoment, describeSearch, formatNumber, formatParameters } from './messages.js';
import { type DungeonSettings, SettingsFields, STORE, toPlanRequest } from './settings.js';
import type { Jobs } from './worker.js';
import DungeonWorker from './worker.js?worker&inline';

const SPEEDS = [0.25, 0.5, 1, 2, 5, 20];
/** At speed 1 a cop traverses the longest corridor in this many seconds. */
const SECONDS_PER_CORRIDOR = 1.5;
const MAX_WAYPOINTS = 5000;
const INVALID_SETTINGS: Message = {
  tone: 'warn',
  title: 'No answer.',
  detail: 'Correct the number above. For one outside this page’s limits, run zoe dungeon solve.',
};

interface PlanFile {
  readonly name: string;
  readonly plan: Plan | TeamPlan;
  readonly chase: ChasePlayback;
}

function DungeonTab({ active }: TabProps): VNode {
  const [storageError, setStorageError] = useState<string | null>(null);
  const [settings, update] = useStored(STORE, setStorageError);
  const [file, setFile] = useState<PlanFile | null>(null);
  const [fileError, setFileError] = useState<string | null>(null);
  const [isInvalid, onInvalid] = useInvalidFields();
  const request = useMemo(() => toPlanRequest(settings), [settings]);
  const search = useDebouncedJob<Jobs['plan']>(DungeonWorker, 'plan', file || isInvalid ? null : request);
  const response = search.result ?? search.progress;
  const plan = useMemo(
    () =>
      file?.plan ?? (response?.covers === 'strategy' ? buildDoubleBackPlan(request.dungeon) : response?.plan),
    [file, response],
  );
  // The final plan may equal the one reported as progress, and must not rebuild the playback.
  const planText = useMemo(() => plan && formatPlan(plan), [plan]);
  const latest = useMemo(() => {
    const cops = Array(request.cops).fill({ waypoints: [] });
    return file?.chase ?? new ChasePlayback(plan ?? { ...request.dungeon, cops });
  }, [file, planText, request]);

  const [chase, setChase] = useState(latest);
  const rate = Math.max(...chase.layout.lengths) / chase.speed / SECONDS_PER_CORRIDOR;
  const playhead = usePlayhead(chase.duration, rate, active);
  const showLatest = (): void => {
    setChase(latest);
    playhead.seek(0);
  };
  useLayoutEffect(showLatest, [file, request, isInvalid]);
  // A quicker plan replaces the current one only while playback is idle.
  const isIdle = playhead.position === 0 && !playhead.isPlaying;
  useLayoutEffect(() => {
    if (isIdle) setChase(latest);
  }, [latest, isIdle]);
  // With no plan the cops do not move, so no thief is drawn.
  const snapshot = { ...chase.getMoment(playhead.position), ...(!plan && { thief: null }) };

  const selectFile = (opened: PlanFile | null): void => {
    setFile(opened);
    setFileError(null);
  };
  const changeSettings = (patch: Partial<DungeonSettings>): void => {
    update((prev) => ({ ...prev, ...patch }));
    setFileError(null);
  };
  const searchMessage = isInvalid ? INVALID_SETTINGS : describeSearch(search);
  const message = file ? describeFile(file.name, file.chase) : searchMessage;
  const timeText = `${formatNumber(snapshot.time)} of ${formatNumber(chase.duration)}`;

  return (
    <div class="columns wide-first dungeon-tab">
      <section class="panel stage" aria-labelledby="dungeon-title" inert={isInvalid}>
        <div>
          <h2 id="dungeon-title">The dungeon</h2>
          <p>The thief is invisible and knows the plan. It works if it leaves him nowhere to be.</p>
        </div>
        <ChaseView chase={chase} snapshot={snapshot} />
        <ul class="legend">
          <li>
            <i class="cop">C</i> Cop
          </li>
          <li>
            <i class="seen" /> In sight
          </li>
          <li>
            <i class="hiding" /> The thief may be here
          </li>
          {snapshot.thief && (
            <li>
              <i class="thief">T</i> A thief who escapes
            </li>
          )}
        </ul>
        <PlaybackControls playhead={playhead} unit="Time" valueText={timeText} speeds={SPEEDS} />
        <div class="row outcome tall">
          <Status
            name="Chase"
            isSilent={playhead.isPlaying}
            {...(isInvalid ? { tone: 'plain', title: 'No chase.' } : describeMoment(snapshot, chase))}
          />
        </div>
        {latest.duration < chase.duration && !isIdle && (
          <Button icon="first" onClick={showLatest}>
            Watch the quicker plan
          </Button>
        )}
      </section>
      <section class="panel" aria-labelledby="plan-title">
        <h2 id="plan-title">{file ? 'A plan from a file' : 'Three equal arms'}</h2>
        {file ? (
          <dl class="facts">
            {Object.entries(formatParameters(file.chase)).map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        ) : (
          <SettingsFields settings={settings} onChange={changeSettings} onInvalid={onInvalid} />
        )}
        <Status name="Plan" {...message} />
        <div class="row wrap">
          <OpenButton onOpen={(text, name) => selectFile(readPlanFile(text, name))} onError={setFileError}>
            Open a plan
          </OpenButton>
          <Button icon="save" disabled={!plan} onClick={() => downloadText('plan.json', planText as string)}>
            Save the plan
          </Button>
          <Button icon="cross" disabled={!file} onClick={() => selectFile(null)}>
            Close the file
          </Button>
        </div>
        {[fileError, storageError].filter(Boolean).map((text) => (
          <p key={text} class="problem" role="alert">
            {text}
          </p>
        ))}
      </section>
    </div>
  );
}

function readPlanFile(text: string, name: string): PlanFile {
  const plan = parseAnyPlan(text);
  const cops = isTeamPlan(plan) ? plan.cops : [plan];
  const count = cops.reduce((sum, { waypoints }) => sum + waypoints.length, 0);
  if (count > MAX_WAYPOINTS)
    throw new InputError(
      `the page plays up to ${MAX_WAYPOINTS} waypoints, not ${count}: use zoe dungeon verify`,
    );
  return { name, plan, chase: new ChasePlayback(plan) };
}

registerTab('dungeon', DungeonTab);
