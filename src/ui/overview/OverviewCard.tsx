import { PinOff } from 'lucide-react';
import { useRef, useState } from 'react';
import type { Choice, Card as Description } from '../../display/cards/card.ts';
import type { Overview } from '../../display/cards/overview.ts';
import { AllRuleNotices } from '../fetching/RuleNotices.tsx';
import { Notices } from '../health/HealthNotices.tsx';
import { LinkedText } from '../shared/LinkedText.tsx';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { unpin } from '../sql/unpin.ts';
import { AnswerState, Card } from './Card.tsx';
import { CardBlock } from './CardBlock.tsx';
import { useAnswerTo } from './use-answer.ts';
import { useWasSeen } from './use-was-seen.ts';

interface Props {
  card: Description;
  overview: Overview;
  /** The overview was made from the health of older data. */
  isOutdated: boolean;
}

export function OverviewCard({ card, overview, isOutdated }: Props) {
  const { id, title, caption, more, pinned, footnote, notices, inputs } = card;
  const { collection, slice, withSales } = overview;
  const section = useRef<HTMLElement>(null);
  const wasSeen = useWasSeen(section, Boolean(card.isLazy));
  const question = JSON.stringify([id, inputs, pinned ? null : [slice, withSales]]);
  const answer = useAnswerTo(wasSeen ? question : null, card.load, {
    mayReadClock: Boolean(pinned),
    priority: -overview.shown.indexOf(card),
    isHeld: isOutdated,
  });
  const { result } = answer;
  // A control stays while its choice is worked out, so that it keeps the keyboard's focus.
  const [choices, setChoices] = useState<Choice[]>();
  if (result && result.choices !== choices) setChoices(result.choices);
  const hasDetails = ({ options }: Choice) => options.some(({ detail }) => detail);
  const controlsOf = (some: Choice[] = []) =>
    some.map((choice) => (
      <ChoiceControl
        key={choice.setting}
        choice={choice}
        hasDetails={hasDetails(choice)}
        isSettled={Boolean(result)}
      />
    ));

  const controls = (
    <>
      {caption && <span className="muted">{caption}</span>}
      {controlsOf(choices?.filter((choice) => !hasDetails(choice)))}
      {more && <LinkedText text={[more]} />}
      {pinned && (
        <button
          type="button"
          className="button quiet"
          aria-label={`Unpin ${title}`}
          title="Unpin. The query stays saved."
          onClick={() => unpin(collection.id, pinned)}
        >
          <PinOff />
        </button>
      )}
    </>
  );
  return (
    <Card
      ref={section}
      title={title}
      sql={pinned?.sql ?? result?.sql}
      chart={pinned?.chart}
      controls={controls}
      layout={card.isWide ? 'wide' : undefined}
      isWorking={wasSeen && answer.isWorking}
    >
      {controlsOf(choices?.filter(hasDetails))}
      <AnswerState answer={answer} />
      {result?.blocks.map((block, index) => (
        <CardBlock key={index} block={block} />
      ))}
      {footnote && <CardBlock block={footnote} />}
      {notices && <Notices notices={notices} />}
      {notices && collection.hasFetched && <AllRuleNotices />}
    </Card>
  );
}

function ChoiceControl({
  choice,
  hasDetails,
  isSettled,
}: {
  choice: Choice;
  hasDetails: boolean;
  isSettled: boolean;
}) {
  const { setting, label, options } = choice;
  const [url, update] = useUrlState<Choice['setting']>();
  const value =
    (isSettled ? undefined : options.find((one) => one.value === url[setting])?.value) ?? choice.value;
  if (!hasDetails)
    return (
      <Select
        bare
        label={label}
        value={value}
        options={options.map((one) => [one.value, one.label] as const)}
        onChange={(chosen) => update({ [setting]: chosen })}
      />
    );
  return (
    <div className="row">
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          className="button"
          aria-pressed={option.value === value}
          onClick={() => update({ [setting]: option.value })}
        >
          {option.label} {isSettled && <span className="muted">{option.detail}</span>}
        </button>
      ))}
    </div>
  );
}
