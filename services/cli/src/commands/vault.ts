import { ERASABLE, type EraseRequest } from '@permit/contracts';
import type { Action } from '../command.ts';
import { withPermit } from '../open.ts';

export const erase: Action<EraseRequest> = async (invocation) => {
  const { options, out } = invocation;
  const [kind, another] = ERASABLE.filter((one) => options[one] !== undefined);
  if (!kind || another) throw new Error('Say what to erase, with one of --address, --resource and --call.');
  const erasure = await withPermit(invocation, (permit) => permit.erase({ [kind]: options[kind] }), 'refuse');
  out.result(erasure, [erasure.message, 'What remains:', ...erasure.remains.map((what) => `- ${what}`)]);
};

export const retention: Action = async (invocation) => {
  const period = invocation.args.at(0);
  const answer = await (period === undefined
    ? withPermit(invocation, (permit) => permit.retention(), 'refuse')
    : withPermit(invocation, (permit) => permit.setRetention({ period }), 'refuse'));
  const erased = 'erased' in answer && answer.erased ? ` Older entries erased: ${answer.erased}.` : '';
  invocation.out.result(answer, `The vault holds clear text for ${answer.period} after its last use.${erased}`);
};
