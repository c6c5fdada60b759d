import { version } from '../../package.json';
import { messageOf } from '../core/errors.ts';
import { columns, helpFor, parse, UsageError } from './command.ts';
import { COMMANDS } from './commands.ts';
import { shown, withoutSecrets } from './secrets.ts';
import { printable, type Terminal } from './terminal.ts';

const HELP = `Usage: larder [COMMAND] [options]

${columns(Object.fromEntries(Object.entries(COMMANDS).map(([name, { about }]) => [name, about])))}

FOLDER is a larder folder: the app's backup folder, or an unzipped backup.
larder COMMAND --help tells more, and larder --version the version.`;

const [FAILED, MISUSED] = [1, 2];

/** Resolves to the exit status. */
export async function main(args: string[], terminal: Terminal): Promise<number> {
  const isNamed = args[0] !== undefined && !args[0].startsWith('-');
  const [name = 'serve', ...rest] = isNamed ? args : [undefined, ...args];
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  const asJson = args.includes('--json');
  try {
    if (args.includes('--version')) terminal.print(version);
    else if (name === 'help' || args.includes('--help') || args.includes('-h'))
      terminal.print(isNamed && command ? helpFor(name, command) : HELP);
    else if (!command) throw new UsageError(`There is no command "${shown(name)}".`);
    else {
      const given = parse(command, rest as string[], terminal);
      const { data, text, failures = [] } = await (await command.load()).run(given);
      terminal.print(asJson ? JSON.stringify(data, null, 2) : printable(text));
      for (const failure of failures) terminal.warn(withoutSecrets(failure, args));
      if (failures.length > 0) return FAILED;
    }
    return 0;
  } catch (error) {
    const isMisuse = error instanceof UsageError;
    const message = withoutSecrets(messageOf(error), args);
    if (asJson) terminal.print(JSON.stringify({ error: message }));
    terminal.warn(`${message}${isMisuse ? ` See larder ${command ? `${name} ` : ''}--help.` : ''}`);
    return isMisuse ? MISUSED : FAILED;
  }
}
