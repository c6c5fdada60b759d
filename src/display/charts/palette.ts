/** How many series can be told apart. palette.css has their colours, for both themes. */
export const SERIES_COLORS = 10;

export const seriesColor = (index: number) => `var(--series-${index % SERIES_COLORS})`;
