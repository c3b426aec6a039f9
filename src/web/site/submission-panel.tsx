import type { VNode } from 'preact';
import { formatCount } from '../../common/counts.js';
import type { Site } from '../../event/site.js';
import { formatBits } from '../../robot/model/card.js';
import { formatCard } from '../../robot/model/card-labels.js';
import { Button } from '../shared/button.js';
import { CopyButton } from '../shared/copy-button.js';
import { downloadText } from '../shared/download.js';
import { TextArea } from '../shared/text-area.js';
import type { MazeEntry } from '../storage/saved-work.js';
import type { TeamState } from './use-team.js';

/** Punctuation after an address belongs to the sentence. */
const URL_PATTERN = /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)])/i;

interface Props {
  readonly site: Site<string>;
  readonly team: TeamState;
  readonly entry: MazeEntry;
}

/** The team's name, and its best card for `entry` in the format that the standings read. */
export function SubmissionPanel({ site, team, entry }: Props): VNode {
  const name = site.teams.length === 1 ? site.teams[0] : site.teams.find((option) => option === team.name);
  const best = team.best.get(entry.id);
  const text = best
    ? formatCard({ card: best, team: name, maze: entry.name }, site.legend ? String : formatBits)
    : '';
  const saveCard = (): void => downloadText(`${name} ${entry.name}.card`, text);
  return (
    <section class="panel hand-in" id="hand-in" aria-labelledby="hand-in-title" tabIndex={-1}>
      <div class="row heading">
        <h2 id="hand-in-title" class="grow">
          Hand in
        </h2>
        <select
          aria-label="Team"
          value={name ?? ''}
          onChange={(event) => team.rename(event.currentTarget.value)}
        >
          <option value="" disabled>
            Choose your team
          </option>
          {site.teams.map((teamName) => (
            <option key={teamName} value={teamName}>
              {teamName}
            </option>
          ))}
        </select>
      </div>
      {!best ? (
        <p class="muted">When a card wins, it is kept here to hand in.</p>
      ) : (
        <>
          <p>
            <strong>Your best card: {formatCount(best.length, 'slot')}.</strong>{' '}
            {entry.scored === false && 'This maze is not scored. '}
            {!name && 'Choose your team to copy or save it. '}
            {renderLinks(site.handin)}
          </p>
          {name && <TextArea class="mono" aria-label="Card to hand in" readOnly value={text.trimEnd()} />}
          <div class="row">
            <Button icon="save" disabled={!name} onClick={saveCard}>
              Save card
            </Button>
            <CopyButton text={text} disabled={!name}>
              Copy card
            </CopyButton>
          </div>
        </>
      )}
    </section>
  );
}

/** Splits `text` into plain text and links. */
function renderLinks(text: string): (string | VNode)[] {
  return text.split(URL_PATTERN).map((part, index) => {
    if (index % 2 === 0) return part;
    return (
      <a key={index} href={part} target="_blank" rel="noreferrer">
        {part}
      </a>
    );
  });
}
