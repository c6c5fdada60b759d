/** Loaded with `node --import`, it moves a command's clock on by $LARDER_TEST_DAYS. */
const shift = Number(process.env.LARDER_TEST_DAYS) * 86_400_000;
const { now } = Date;
Date.now = () => now() + shift;
