/** Files and folders that hold keys, tokens or state with secrets in it, wherever they lie. */
export const SECRET_NAMES = [
  ...['.env', '.env.*', '*.env', '.envrc', '.dev.vars', 'secrets.yml', 'secrets.yaml', 'secrets.json', 'secrets.toml'],
  ...['*.pem', '*.key', '*.p12', '*.pfx', '*.jks', '*.keystore', 'id_rsa', 'id_ecdsa', 'id_ed25519'],
  ...[
    '*.tfstate',
    '*.tfstate.*',
    'terraform.tfvars',
    '*.auto.tfvars',
    'credentials.json',
    '.credentials.json',
    'service-account*.json',
    'kubeconfig',
  ],
  ...[
    '.ssh',
    '.aws',
    '.azure',
    '.gnupg',
    '.kube',
    '.docker/config.json',
    '.config/gcloud',
    '.config/gh',
    '.codex/auth.json',
  ],
  ...[
    '.netrc',
    '.npmrc',
    '.pypirc',
    '.pgpass',
    '.vault-token',
    '.cargo/credentials*',
    '.git-credentials',
    '.git/config',
  ],
];

/** These look like secrets, and hold none. */
export const TEMPLATE_NAMES = ['example', 'sample', 'template', 'dist'].flatMap((kind) => [
  `.env*.${kind}`,
  `${kind}.env`,
]);
