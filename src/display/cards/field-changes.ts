import { changesOf, changesPerField } from '../../core/overview/field-change-queries.ts';
import type { Column } from '../../core/recipe/columns.ts';
import { wordsFor } from '../../core/recipe/followed.ts';
import type { Value } from '../../core/values.ts';
import { shortened } from '../../core/wording.ts';
import { countOf, formatValue, labelOf } from '../format.ts';
import { rowsOf } from '../rows.ts';
import { type Card, type CardContext, empty, type ListColumn, note } from './card.ts';
import { type AmountText, amountTextOf, dayColumn, itemColumns, LONGEST_TEXT, listOf } from './lists.ts';

export const fieldChangesCard = (context: CardContext): Card => ({
  id: 'fields',
  title: 'Fields that changed',
  isWide: true,
  isLazy: true,
  inputs: context.settings.changed,
  async load(ask) {
    const { slice, settings, listRows } = context;
    const sql = changesPerField(slice);
    const changed = rowsOf(await ask(sql)).flatMap((row) =>
      slice.columns
        .filter(({ name }) => name === row.field)
        .map((field) => ({
          field,
          items: Number(row.items),
          changes: Number(row.changes),
          sql: changesOf(slice, field),
        })),
    );
    const chosen = changed.find(({ field }) => field.name === settings.changed) ?? changed[0];
    if (!chosen) return { sql, blocks: [empty('No field changed in these days.')] };
    const { field } = chosen;
    const amountText = amountTextOf(context, field);
    const columns = [
      ...itemColumns(context),
      sideColumn(field, 'before', amountText),
      sideColumn(field, 'after', amountText),
      dayColumn('observed_at'),
    ];
    const options = changed.map((one) => ({
      value: one.field.name,
      label: labelOf(one.field.name),
      detail: countOf(one.items, 'item'),
    }));
    return {
      sql,
      choices: [{ setting: 'changed', label: 'Field', value: field.name, options }],
      blocks: [
        await listOf(ask, `Changes of ${wordsFor(field)}`, chosen.sql, columns, listRows),
        note(
          { text: countOf(chosen.changes, 'change'), to: { sql: chosen.sql } },
          ` of ${wordsFor(field)}, the latest first.`,
        ),
      ],
      sheets: changed.map((one) => [`Changes of ${wordsFor(one.field)}`, one.sql]),
    };
  },
});

const sideColumn = ({ type }: Column, side: 'before' | 'after', amountText: AmountText): ListColumn => ({
  id: side,
  header: labelOf(side),
  kind: type === 'money' || type === 'number' ? 'number' : type === 'time' ? 'day' : 'text',
  cell(row) {
    const cell = row[side] ?? null;
    if (cell === null) return [{ text: '–', style: 'muted' }];
    if (type !== 'money')
      return [
        shortened(
          formatValue(type === 'time' ? Date.parse(String(cell)) : (cell as Value), type),
          LONGEST_TEXT,
        ),
      ];
    const amount = amountText(cell, row[`${side}_currency`], row[`${side}_unit`]);
    return side === 'after' && row.suspect ? [{ text: 'suspect', style: 'badge' }, ` ${amount}`] : [amount];
  },
});
