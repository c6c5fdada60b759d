import { uncapitalised } from '../wording.ts';
import type { AnswerOptions } from './options.ts';
import type { Question } from './question.ts';

export type Caller = 'script' | 'command';

/** A question as the reason for leaving a file out, with the options that answer it. */
export function describeQuestion({ text, refusal, examples, answers }: Question, caller: Caller): string {
  const choices = answers.map(
    ({ label, effect, option }) =>
      `${spellOption(option, caller)} (${uncapitalised(label)}: ${uncapitalised(effect)})`,
  );
  const example = examples[0] === undefined ? '' : ` For example, ${examples[0]}.`;
  return `${refusal ?? text}${example} ${refusal ? 'Or answer' : 'Answer'} with ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choices)}.`;
}

function spellOption(option: AnswerOptions, caller: Caller): string {
  if (caller === 'script') return JSON.stringify(option).replace('":', '": ');
  const [[name, value] = ['', true]] = Object.entries(option);
  const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  // The value may be scraped text, and the line is likely to be pasted into a shell.
  const quoted = /^[\w.,:-]+$/.test(String(value)) ? value : `'${String(value).replaceAll("'", "'\\''")}'`;
  return value === true ? flag : `${flag} ${quoted}`;
}
