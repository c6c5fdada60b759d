import { DEFAULT_PORT } from '../core/command-protocol.ts';
import type { Command } from './command.ts';

const ONE_COLLECTION = { '--collection NAME': 'Only this collection.' };
const ONE_FETCHER = { ...ONE_COLLECTION, '--fetcher NAME': 'Only this fetcher.' };

export const COMMANDS: Record<string, Command> = {
  serve: {
    operands: '',
    about: `Serves the app to this machine at http://localhost:${DEFAULT_PORT}/. This is the default.`,
    options: {
      '--port NUMBER': 'Use another port. Browsers keep data per port, so it starts as an empty larder.',
      '--folder FOLDER': 'The larder folder that paired browsers are kept in step with. It is remembered.',
    },
    load: () => import('./commands/serve.ts'),
  },
  link: {
    operands: '',
    about: 'Prints a new link that connects a browser to the running command. It works once, within an hour.',
    options: { '--port NUMBER': 'The port that the command serves on, if not the usual one.' },
    load: () => import('./commands/link.ts'),
  },
  import: {
    operands: 'FOLDER FILE…',
    about: 'Adds files, or folders of them, to a larder folder, creating it if need be.',
    options: {
      '--collection NAME': 'The collection to add them to. Required.',
      '--recipe FILE': 'A recipe, as JSON. By default the stored one that fits, or else a proposed one.',
      '--as-table NAME': 'Keep one file as a table of your own, or replace the table of that name.',
      '--table NAME': 'The sheet or SQLite table to read.',
      '--source NAME': 'The source of these files, whatever their records say.',
      '--time DATE': 'When these files were scraped, whatever their records say.',
      '--new-scrape': 'A file that repeats an earlier one, adds to it or has its time is a later scrape.',
      '--correction': 'A file that has the time of an earlier one corrects it.',
      '--scale PLACES': 'Prices that are 10, 100 or 1000 times too high have lost so many decimals.',
      '--date-from WHAT': '"name", "month" or "modified", for a file whose date is in doubt.',
      '--date-order ORDER': '"dmy", "mdy" or "ymd", for dates such as 03.04.2024.',
      '--decimal MARK': '"." or ",", for amounts such as 1.217.',
      '--price COLUMN': 'The other column that a question offers as the price.',
      '--key FIELDS': 'The other key that a question offers.',
      '--accept': 'Take doubtful files as they are read.',
      '--encoding NAME': 'Such as windows-1250.',
      '--separator SIGN': 'The sign between the cells of a CSV file.',
      '--header-line NUMBER': "The header's line, or 0 for none.",
      '--records-path PATH': 'Where the records are in JSON or XML, such as data.products.',
    },
    notes: `A file that would make a doubtful history is left out, and named with the options that answer the doubt.
The other files go in, and the exit status is 1. Most answers are remembered for the scraper's later files.`,
    load: () => import('./commands/import.ts'),
  },
  run: {
    operands: 'FOLDER',
    about: 'Fetches what is due, and sends new alerts to a webhook. It is safe to run from cron.',
    options: {
      ...ONE_FETCHER,
      '--all': 'Fetch every page afresh, due or not.',
      '--webhook URL': 'Where to send alerts. By default, $LARDER_WEBHOOK.',
      '--webhook-format NAME': 'json, slack, discord or ntfy. By default it goes by the address, else json.',
    },
    notes: `Keys come from SPARKPROXY_API_KEY, SCRAPINGBEE_API_KEY and FIRECRAWL_API_KEY. FIRECRAWL_API_URL and its like
name another address. A fetcher that costs credits and has no schedule runs only if --fetcher names it.
The exit status is 0 when pages were fetched, nothing was due or another run is at work. It is 1 when a run was
stopped or fetched nothing, a site's rules have stopped working, or alerts could not be sent.`,
    load: () => import('./commands/run.ts'),
  },
  due: {
    operands: 'FOLDER',
    about: 'Prints the URLs that are worth fetching, one on each line, the most urgent first.',
    options: {
      ...ONE_FETCHER,
      '--budget PAGES': 'Pages a day for a collection with no fetcher. By default, a fifth of its items.',
    },
    load: () => import('./commands/due.ts'),
  },
  export: {
    operands: 'FOLDER',
    about: 'Writes a table or a saved view as one file, or tables as a Parquet lake.',
    options: {
      '--collection NAME': 'Required, if the folder has several.',
      '--table NAME': 'items, history, daily, or any other table or view of the SQL screen.',
      '--view NAME':
        'A saved view of the Items screen, with its filter, columns and order. In place of --table.',
      '--all-columns': 'With --view, every column of items.',
      '--out FILE': 'A file that ends in .parquet, .csv, .jsonl or .xlsx.',
      '--lake DIR':
        'Parquet in DIR/source=…/month=…. With no --table, items, history and daily in DIR/<table>/.',
    },
    load: () => import('./commands/export.ts'),
  },
  report: {
    operands: 'FOLDER',
    about: "Writes a collection's overview as one HTML file, or as a workbook with the full lists.",
    options: {
      '--collection NAME': 'Required, if the folder has several.',
      '--out FILE': 'A file that ends in .html or .xlsx. By default, "<collection> report <last day>" here.',
      '--format NAME': 'html or xlsx. By default it goes by --out, else html.',
      '--from DATE': 'The first day, such as 2024-05-01. By default it covers 90 days.',
      '--to DATE': 'The last day. By default, that of the last scrape.',
      '--days NUMBER': 'So many days up to the last. In place of --from.',
      '--source NAME': 'Only this source.',
      '--category NAME': 'Only this category.',
      '--view NAME': 'Only the items of this saved view.',
      '--no-sales': 'Leave sales out of drops and rises.',
      '--trend METHOD': 'same or market. By default, the one that suits the items.',
    },
    notes: `The cards and their order are those of the app's overview. Numbers and dates follow $LANG.
If a pinned chart's query fails, the report is written without it, and the exit status is 1.`,
    load: () => import('./commands/report.ts'),
  },
  push: {
    operands: 'FOLDER',
    about: 'Loads items and history into PostgreSQL, writing only what has changed.',
    options: {
      '--to URL':
        'The database, as psql takes it: postgres://user@host/database, or "host=… dbname=…". Required.',
      ...ONE_COLLECTION,
      '--schema NAME': "The schema to use, which is created if need be. By default, the database's own.",
    },
    notes:
      'The password may be in $PGPASSWORD or ~/.pgpass. TLS follows sslmode, which by default is prefer.',
    load: () => import('./commands/push.ts'),
  },
};
