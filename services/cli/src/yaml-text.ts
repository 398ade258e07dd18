import { Document, isScalar, visit } from 'yaml';

/** YAML for a person to edit. Text that is not plain ASCII is quoted, so that `Output` may escape it. */
export function yamlOf(value: unknown): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'string' && /[^ -~]/.test(node.value)) node.type = 'QUOTE_DOUBLE';
    },
    Seq(_, node) {
      node.flow = node.items.every((item) => isScalar(item) && /^[\w.-]+$/.test(String(item.value)));
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
}

export const yamlLines = (value: unknown): string[] => yamlOf(value).trimEnd().split('\n');
