/** Raise it with any change to what a page gives, so that saved pages are read again. */
export const EXTRACTION_VERSION = 3;
