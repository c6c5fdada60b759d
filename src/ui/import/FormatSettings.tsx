import type { ReadingChoices } from '../../core/formats/format.ts';
import { describeShape } from '../../core/formats/shapes/describe-shape.ts';
import type { IncomingFile } from '../../core/intake.ts';
import { ENCODINGS } from '../../core/judge/encoding.ts';
import { TextSetting } from '../recipe/inputs.tsx';
import { Select } from '../shared/Select.tsx';

const SEPARATORS = [
  [',', 'Comma'],
  [';', 'Semicolon'],
  ['\t', 'Tab'],
  ['|', 'Bar'],
] as const;

interface Props {
  /** The first of the files, as it is read now. */
  incoming: Pick<IncomingFile, 'format' | 'table' | 'tables' | 'recordsPaths' | 'shape' | 'choices'>;
  choices: ReadingChoices;
  onChange(choices: ReadingChoices): void;
}

/** How the files' bytes become records. */
export function FormatSettings({ incoming, choices, onChange }: Props) {
  const { format, table, tables, recordsPaths, shape } = incoming;
  const change = (changes: ReadingChoices) => onChange({ ...incoming.choices, ...choices, ...changes });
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
          options={ENCODINGS.map(([encoding, label]) => [encoding, label] as const)}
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
