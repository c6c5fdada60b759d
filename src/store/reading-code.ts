export { forecastReplay } from './forecast.ts';
export { Ingest } from './ingest/ingest.ts';
export { deliver } from './intake/deliver.ts';
export { planImport } from './intake/plan.ts';
export { previewRecipe } from './intake/preview.ts';
export { replaceRecipe } from './intake/replace-recipe.ts';
export { importUnattended } from './intake/unattended.ts';
export { entriesOf, sourceTextOf } from './record-files.ts';
