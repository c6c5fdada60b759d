const SCIENTIFIC = /^\d(?:[.,](\d+))?e\+(0[7-9]|[1-9]\d)$/i;
/** A rounded barcode whose cell was then given a plain number format. */
const ZERO_FILLED = /^(?=\d{12,14}$)[1-9]\d{5}0+$/;
const PLUS = '+'.charCodeAt(0);

/** Whether a spreadsheet took a long code for a number and dropped its last digits, as in `4.00638E+12`. */
export function isRoundedCode(text: string): boolean {
  if (text.charCodeAt(text.length - 3) !== PLUS) return false;
  const [found, decimals = '', exponent] = SCIENTIFIC.exec(text) ?? [];
  return found !== undefined && decimals.length < Number(exponent);
}

export function isRoundedBarcode(text: string): boolean {
  return isRoundedCode(text) || (text.endsWith('000000') && ZERO_FILLED.test(text));
}
