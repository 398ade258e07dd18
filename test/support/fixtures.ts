export const logCard = (more = {}) => ({
  subject: 'reader',
  tools: ['fs.read'],
  operations: ['read'],
  scope: { paths: ['/workspace/logs/*.json'] },
  limit: { calls: 20 },
  ttl: '1h',
  ...more,
});

export const logRead = (more = {}) => ({
  subject: 'reader',
  tool: 'fs.read',
  operation: 'read',
  resource: '/workspace/logs/app.json',
  ...more,
});

/** A catalog tool whose schema accepts any value for each of its facts and for `body`. */
export const tool = (name, effect, facts = {}, more = {}) => ({
  name,
  effect,
  facts,
  input: { type: 'object', properties: Object.fromEntries([...Object.keys(facts), 'body'].map((arg) => [arg, {}])) },
  ...more,
});

export const payTool = (more = {}) =>
  tool('pay', 'payment.send', { to: 'id:account', amount: 'quantity:amount' }, more);

export const payCard = (more = {}) => ({
  subject: 'clerk',
  tools: ['pay'],
  operations: ['send'],
  scope: { resources: ['account:*'] },
  limit: { amount: 1000 },
  ttl: '7d',
  ...more,
});

export const payment = (args = {}, more = {}) => ({
  subject: 'clerk',
  tool: 'pay',
  args: { to: 'A1', amount: 10, ...args },
  ...more,
});
