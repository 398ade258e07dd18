/** Sends `count` calls through `post(path, body)`. One in ten is refused, and the first is the only one by `early`. */
export async function fillLedger(post, count) {
  const subjects = Array.from({ length: 20 }, (_, index) => `reader-${index}`);
  const rights = { tools: ['fs.read'], operations: ['read'], scope: { paths: ['/logs/**'] }, ttl: '1d' };
  await post(
    '/v1/cards',
    subjects.map((subject) => ({ ...rights, subject, limit: { calls: count } })),
  );
  const callOf = (index) => ({
    subject: index === 0 ? 'early' : subjects[index % subjects.length],
    tool: 'fs.read',
    operation: 'read',
    resource: `/${index % 10 === 0 ? 'etc' : 'logs'}/${index}`,
  });
  for (let from = 0; from < count; from += 1000) {
    const calls = Array.from({ length: Math.min(1000, count - from) }, (_, index) => callOf(from + index));
    const allowed = (await post('/v1/calls', calls)).filter(({ decision }) => decision === 'allow');
    await post(
      '/v1/outcomes',
      allowed.map(({ call }) => ({ call, status: 'succeeded' })),
    );
  }
}
