import { describeShape } from '../../core/formats/shapes/shape.ts';
import type { Arrival, ReadingChoices } from '../../core/intake.ts';
import { TextSetting } from '../recipe/inputs.tsx';
import { Select } from '../shared/Select.tsx';

const ENCODINGS = [
  ['utf-8', 'UTF-8'],
  ['utf-16le', 'UTF-16'],
  ['utf-16be', 'UTF-16, big-endian'],
  ['windows-1252', 'Western (Windows-1252)'],
  ['windows-1250', 'Central European (Windows-1250)'],
  ['iso-8859-2', 'Central European (ISO 8859-2)'],
  ['windows-1251', 'Cyrillic (Windows-1251)'],
  ['windows-1253', 'Greek (Windows-1253)'],
  ['windows-1254', 'Turkish (Windows-1254)'],
  ['windows-1255', 'Hebrew (Windows-1255)'],
  ['windows-1256', 'Arabic (Windows-1256)'],
  ['windows-1257', 'Baltic (Windows-1257)'],
  ['macintosh', 'Western (Mac)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['euc-kr', 'Korean (EUC-KR)'],
  ['gb18030', 'Chinese (GB 18030)'],
  ['big5', 'Chinese (Big5)'],
] as const;

const SEPARATORS = [
  [',', 'Comma'],
  [';', 'Semicolon'],
  ['\t', 'Tab'],
  ['|', 'Bar'],
] as const;

interface Props {
  /** The first of the files, as it is read now. */
  arrival: Arrival;
  choices: ReadingChoices;
  onChange(choices: ReadingChoices): void;
}

/** How the files' bytes become records. */
export function FormatSettings({ arrival, choices, onChange }: Props) {
  const { format, table, tables, recordsPaths, shape } = arrival;
  const change = (changes: ReadingChoices) => onChange({ ...arrival.choices, ...choices, ...changes });
  const paths = [...new Set([...recordsPaths, ...(format?.kind === 'xml' ? [] : [''])])];
  return (
    <div className="settings">
      {tables.length > 1 && (
        <Select
          label="Table or sheet"
          value={table}
          options={tables}
          onChange={(table) => onChange({ table })}
        />
      )}
      {format?.encoding !== undefined && (
        <Select
          label="Encoding"
          value={format.encoding.toLowerCase()}
          options={ENCODINGS}
          onChange={(encoding) => change({ encoding })}
        />
      )}
      {format?.separator !== undefined && (
        <Select
          label="Separator"
          value={format.separator}
          options={SEPARATORS}
          onChange={(separator) => change({ separator })}
        />
      )}
      {format?.headerLine !== undefined && (
        <TextSetting
          type="number"
          label="Header on line (0: none)"
          value={format.headerLine}
          onChange={(line) => change({ headerLine: line === undefined ? undefined : Number(line) })}
        />
      )}
      {format?.recordsPath !== undefined && paths.length > 1 && (
        <Select
          label="Records in"
          value={format.recordsPath}
          options={paths.map((path) => [path, path || 'The top level'] as const)}
          onChange={(recordsPath) => change({ recordsPath })}
        />
      )}
      {(shape || choices.reshape === false) && (
        <Select
          label="Each row holds"
          value={shape ? 'many' : 'one'}
          options={[
            ['many', shape ? describeShape(shape) : 'Several prices'],
            ['one', 'One record, as it is'],
          ]}
          onChange={(holds) => change({ reshape: holds === 'many' })}
        />
      )}
    </div>
  );
}
