/** For `catch`: takes an error of this code for `undefined`, and throws any other. */
export const ignoring = (code: string) => (error: NodeJS.ErrnoException) => {
  if (error.code !== code) throw error;
  return undefined;
};

export const ifMissing = ignoring('ENOENT');
