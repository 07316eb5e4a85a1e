/**
 * Stands for the global `performance` in the command's bundles. Node makes that global on first use, by loading a dozen
 * modules, and Wick needs only its clock.
 */
export const performance = { now: (): number => process.uptime() * 1000 };
