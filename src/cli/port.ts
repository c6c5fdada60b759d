/** Browsers keep data per origin, so the port never changes by itself: on another one the larder is empty. */
export const DEFAULT_PORT = 5273;
