import { percentile } from './load.mjs';

const shown = (value) => (value >= 100 ? Math.round(value).toLocaleString('en') : value.toPrecision(3));

/** The median, then the least and the most. */
export const spread = (values, unit = '') =>
  `${shown(percentile(values, 0.5))}${unit} (${shown(Math.min(...values))} to ${shown(Math.max(...values))})`;

/** Runs each contender once a round, in an order that turns, so that a drifting machine favours none. */
export async function interleaved(rounds, contenders) {
  const names = Object.keys(contenders);
  const results = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 ? names.toReversed() : names) results[name].push(await contenders[name]());
  }
  const column = (name, field) => results[name].map((result) => result[field]);
  for (const name of names) {
    console.log(
      `  ${name.padEnd(28)} ${Object.keys(results[name][0])
        .map((field) => `${field} ${spread(column(name, field))}`)
        .join('; ')}`,
    );
  }
  /** Prints the ratio of two contenders, taken round by round. */
  return (one, other, field = 'rate') => {
    if (!results[one] || !results[other]) return;
    const ratios = column(one, field).map((value, round) => value / column(other, field)[round]);
    console.log(`  ${`${field}: ${one} / ${other}`.padEnd(60)} ${spread(ratios, 'x')}`);
  };
}
