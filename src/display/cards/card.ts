/** What a card of the overview is. The screen, the saved page and the workbook are all made from this. */
import type { PlotOptions } from '@observablehq/plot';
import type { ReadLookup } from '../../core/comparison/basket-lines.ts';
import type { SavedQuery } from '../../core/journal/entries.ts';
import type { Slice } from '../../core/overview/slice.ts';
import type { Row } from '../../core/sql/results.ts';
import type { CollectionView, SourceHealth } from '../../core/views.ts';
import type { Ask } from '../rows.ts';
import type { Span, Target, Text } from '../text.ts';

/** What the overview's URL, or the command's options, ask for. */
export interface Settings {
  from?: number;
  to?: number;
  source?: string;
  category?: string;
  /** A saved view's id. */
  view?: string;
  sales?: string;
  trend?: string;
  by?: string;
  changed?: string;
}

export interface CardContext {
  collection: CollectionView;
  /** Of the chosen source, or of all. */
  health: SourceHealth[];
  settings: Settings;
  slice: Slice;
  withSales: boolean;
  today: number;
  readLookup: ReadLookup;
  /** How many rows a list shows. */
  listRows: number;
}

export interface Card {
  /** Stored in the user's arrangement. */
  id: string;
  title: string;
  caption?: string;
  /** Another screen that tells more. */
  more?: Span;
  isWide?: boolean;
  /** It is slow, so the screen works it out only once it is scrolled to. */
  isLazy?: boolean;
  pinned?: SavedQuery;
  /** What its content depends on, beside the data and the filters. */
  inputs?: unknown;
  /** It follows the content, but needs no query, and so shows while DuckDB starts. */
  footnote?: Block | undefined;
  /** These need no query, and stand even if the card is hidden or fails. */
  notices?: Notice[];
  load(ask: Ask): Promise<Content>;
}

export interface Content {
  /** Where "Rows and SQL" leads. */
  sql?: string;
  choices?: Choice[];
  blocks: Block[];
  /** The query of each of its sheets in the workbook, by name. */
  sheets?: [name: string, sql: string][];
}

export interface Choice {
  setting: 'trend' | 'by' | 'changed';
  label: string;
  value: string;
  /** Options with a detail say something of the data, so all of them are shown. */
  options: { value: string; label: string; detail?: string }[];
}

export type Block =
  | { kind: 'sentence' | 'note' | 'empty'; text: Text }
  | Notice
  | { kind: 'figures'; figures: Figure[] }
  | List
  | Chart;

export interface Notice {
  kind: 'notice';
  text: Text;
  isError?: boolean;
  action?:
    | { type: 'retire'; source: string; state: SourceHealth['state'] }
    | { type: 'accept'; source: string; day: SourceHealth['days'][number] };
}

export interface Figure {
  label: string;
  text: string;
  /** Set where the figure is a number of rows. */
  count?: number;
  sql: string;
}

export interface List {
  kind: 'list';
  label: string;
  columns: ListColumn[];
  rows: Row[];
  /** Gives the whole list. */
  sql: string;
  hasMore: boolean;
}

export interface ListColumn {
  id: string;
  header: string;
  kind: 'name' | 'source' | 'text' | 'number' | 'day';
  cell(row: Row): Text;
}

export interface Chart {
  kind: 'chart';
  label: string;
  options: PlotOptions;
  /** Further options, which depend on the width in pixels. */
  atWidth?(width: number): PlotOptions;
  legend: { label: string; color: string }[];
  /** Where a mark leads, given its datum. */
  targetOf?(datum: unknown): Target;
  targetLabel?: string;
  /** The field of a datum that tells its series. */
  seriesField?: string;
}

export const sentence = (...text: Text): Block => ({ kind: 'sentence', text });
export const note = (...text: Text): Block => ({ kind: 'note', text });
export const empty = (...text: Text): Block => ({ kind: 'empty', text });
export const notice = (...text: Text): Notice => ({ kind: 'notice', text });
