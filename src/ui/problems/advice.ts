import { NO_PRODUCT } from '../../core/formats/html/names.ts';
import { CONFLICT } from '../../core/history/conflict.ts';
import { REASONS } from '../../core/recipe/flaws.ts';
import { DAMAGED_FILE, type ProblemCause } from '../../core/views.ts';

interface Advice {
  text: string;
  /** The screen on which it can be put right. */
  fix: 'recipe' | 'files';
}

const IN_THE_FILE: Advice = {
  text: 'These places in the files hold no usable record. Everything around them was loaded. If a file can be mended, remove it and import the mended one.',
  fix: 'files',
};

export function adviceFor({ reason, field }: ProblemCause): Advice {
  const inRecipe = (text: string): Advice => ({ text, fix: 'recipe' });
  if (reason === CONFLICT) {
    return inRecipe(
      `Two records have the same key and time but differ in ${field}, so the later one was kept. If they are different things, add a field to the key. If they are of another shop or a later scrape, change their file's source or time on the Files screen.${field === 'price' ? '' : ` If ${field} is only noise, stop tracking it.`}`,
    );
  }
  if (reason === REASONS.noKey) {
    return inRecipe(
      'These records were rejected, because nothing says which item they are about. Choose a key that they fill.',
    );
  }
  if (reason === REASONS.required) {
    return inRecipe(`These records were rejected. Read ${field} from another place, or stop requiring it.`);
  }
  if (reason === REASONS.time && field === null) {
    return inRecipe("These records were rejected. Check the recipe's time field and date order.");
  }
  if (reason === REASONS.otherKind) {
    return inRecipe(
      `These records have no ${field}, and fields that the items lack, as reviews do. They are no items.`,
    );
  }
  if (reason === REASONS.future) {
    return {
      text: 'These records were rejected, because they are dated more than a week after their import.',
      fix: 'files',
    };
  }
  if (reason === REASONS.rounded) {
    return {
      text: `A spreadsheet has saved ${field} as a rounded number, so its last digits are lost. Import the file as the scraper wrote it.`,
      fix: 'files',
    };
  }
  if (reason === REASONS.tooSmall) {
    return inRecipe(
      `Money is kept to four decimals, which would change these amounts too much. The records count without ${field}. To keep it, rename the field and make it a number.`,
    );
  }
  if (reason === REASONS.formula) {
    return inRecipe(
      `The formula of ${field} gave no value for these records. Each line says why. Mend the formula or the table that it looks in, or pass over such records with if(…).`,
    );
  }
  if (reason === DAMAGED_FILE) {
    return {
      text: 'The other files are loaded. Import the original of this one again, or restore a backup that has it.',
      fix: 'files',
    };
  }
  if (reason === NO_PRODUCT) {
    return {
      text: "These saved pages show prices, and Larder cannot tell what is for sale. Pick a page's price, and its site's other pages are read in the same way.",
      fix: 'files',
    };
  }
  if (field === null) return IN_THE_FILE;
  return inRecipe(
    `The records count, but ${field} could not be read in full. If the text holds a value, check the field's type and where it comes from.`,
  );
}
