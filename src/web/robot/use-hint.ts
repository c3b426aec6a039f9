import { useMemo, useState } from 'preact/hooks';
import { describeHint, type HintLevel } from '../../event/coach/hint-text.js';
import { toSentence } from '../shared/format-text.js';
import type { Message } from '../shared/status.js';
import { useJob } from '../shared/use-job.js';
import { useDisclosure } from './disclosure.js';
import { NOT_A_CARD } from './run-status.js';
import type { CardEditor } from './use-card-editor.js';
import type { HintRequest, Jobs } from './worker.js';

/** The hint at its current level, and the label and action of the button that advances it. */
interface HintControls {
  readonly message: Message | null;
  readonly label: string;
  advance(): void;
}

/** Each `advance` raises the hint's level, and the last punches the hinted instruction. */
export function useHint(request: HintRequest, editor: CardEditor, isDraft: boolean): HintControls {
  const { maze, card } = request;
  const disclosure = useDisclosure();
  const resetKey = useMemo(() => ({}), [maze, card, isDraft]);
  const [rejectedKey, setRejectedKey] = useState<object | null>(null);
  const { phase, result, error, start } = useJob<Jobs['hint']>('solver', 'hint', resetKey);
  const [level, setLevel] = useState<HintLevel>(1);

  const initial = {
    label: 'Hint',
    advance() {
      setLevel(1);
      if (isDraft) setRejectedKey(resetKey);
      else start(request);
    },
  };
  if (rejectedKey === resetKey) return { ...initial, message: NOT_A_CARD };
  if (phase === 'running') return { ...initial, message: { tone: 'busy', title: 'Thinking…' } };
  if (error)
    return { ...initial, message: { tone: 'bad', title: 'The search failed.', detail: toSentence(error) } };
  if (!result) return { ...initial, message: null };

  const [title, ...rest] = describeHint(result, level, disclosure);
  const message: Message = { tone: 'hint', title, detail: rest.join(' ') };
  const { keep, next } = result;
  if (!next) return { ...initial, message };
  if (level < 3) return { message, label: 'Tell me more', advance: () => setLevel(level === 1 ? 2 : 3) };
  const punchHint = (): void => editor.punchCard([...card.slice(0, keep as number), next]);
  return { message, label: 'Punch it', advance: punchHint };
}
