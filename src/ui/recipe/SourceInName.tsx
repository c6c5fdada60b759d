import { sourceSetFor } from '../../core/recipe/file-place.ts';
import { partsOfName } from '../../core/recipe/name-parts.ts';
import { countOf } from '../../display/format.ts';

const SOURCES_NAMED = 6;

interface Props {
  fileNames: string[];
  pattern: string;
  onChange(pattern: string): void;
}

/** The name of one file, in parts to click, and the sources that the chosen part gives to all of them. */
export function SourceInName({ fileNames, pattern, onChange }: Props) {
  const sources = fileNames.map((name) => sourceIn(name, pattern));
  const found = [...new Set(sources.filter((source) => source !== null))];
  const missed = sources.filter((source) => source === null).length;
  return (
    <fieldset className="name-parts">
      <legend>Click the part that names the source</legend>
      <span>
        {partsOfName(fileNames[0] ?? '').map(({ text, pattern: own }, index) =>
          own === undefined ? (
            text
          ) : (
            <button
              key={index}
              type="button"
              className="button"
              aria-pressed={own === pattern}
              onClick={() => onChange(own)}
            >
              {text}
            </button>
          ),
        )}
      </span>
      <span className="muted">
        {found.length > 0 &&
          `Gives ${found.slice(0, SOURCES_NAMED).join(', ')}${found.length > SOURCES_NAMED ? ' and more' : ''}.`}
        {missed > 0 && ` ${countOf(missed, 'name has', 'names have')} no such part.`}
      </span>
    </fieldset>
  );
}

function sourceIn(name: string, fileName: string): string | null {
  try {
    return sourceSetFor({ name }, { source: { fileName } });
  } catch {
    // A pattern that is being typed may be no regular expression yet, which the preview points out.
    return null;
  }
}
