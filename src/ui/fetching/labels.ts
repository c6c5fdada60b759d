/** The form's words for a fetcher's settings, by their paths. Its errors use them too. */
export const LABELS = {
  'rules.fields.name': 'Field',
  'rules.fields.attribute': 'Attribute',
  'follow.selector': 'Links that match',
  'follow.depth': 'Depth',
  'follow.maxPages': 'Page limit',
  'nextPages.maxPages': 'Pages of each listing, at most',
  'schedule.hours': 'Hours between fetches',
  'schedule.pagesPerDay': 'Budget, in pages a day',
  'schedule.longestWaitDays': 'Longest wait, in days',
  concurrency: 'Pages at once',
  delaySeconds: 'Seconds between pages of a host',
  dailyCap: 'Spending cap, in credits a day',
  freshHours: 'Hours that a page stays fresh',
  keepDays: 'Days that pages are kept',
};
