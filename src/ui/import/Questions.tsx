import { chosenAnswer, LEAVE_OUT, type Question, type Reply } from '../../core/judge/question.ts';
import { countOf } from '../../display/format.ts';
import { TextSetting } from '../recipe/inputs.tsx';
import { Choice } from '../shared/Choice.tsx';

const SETTLED_BY = {
  'earlier answer': 'Answered as for the earlier files.',
  evidence: 'Larder has gone by the evidence. Change it if that is wrong.',
};

interface Props {
  questions: Question[];
  replies: Record<string, Reply>;
  onReply(question: Question, reply: Reply): void;
}

export function Questions({ questions, replies, onReply }: Props) {
  const needsNobody = ({ id, settled }: Question) => Number(settled !== undefined && !replies[id]);
  return questions
    .toSorted((a, b) => needsNobody(a) - needsNobody(b))
    .map((question) => {
      const { id, text, examples, answers, files, settled } = question;
      const reply = replies[id] ?? settled;
      const sourceName = chosenAnswer({
        ...question,
        settled: reply && { ...reply, by: 'user' },
      })?.sourceName;
      const leaveOut = {
        id: LEAVE_OUT,
        label: `Leave ${files.length === 1 ? 'the file' : `these ${countOf(files.length, 'file')}`} out`,
        effect: 'Nothing is kept',
      };
      const by = !replies[id] && settled?.by;
      return (
        <Choice
          key={id}
          question={text}
          answers={[...answers, leaveOut]}
          chosen={reply?.answer}
          onChange={(answer) => onReply(question, { answer })}
        >
          {examples.length > 0 && <p>{examples.join('; ')}.</p>}
          {files.length > 1 && <p>The answer holds for {countOf(files.length, 'file')}.</p>}
          {(by === 'evidence' || by === 'earlier answer') && <p>{SETTLED_BY[by]}</p>}
          {reply && sourceName !== undefined && (
            <div className="row">
              <TextSetting
                label="Name of the new source"
                value={reply.sourceName ?? sourceName}
                onChange={(name) => onReply(question, { answer: reply.answer, sourceName: name })}
              />
            </div>
          )}
        </Choice>
      );
    });
}
