/** Files and folders that hold keys, tokens or state with secrets in it, wherever they lie. */
export const SECRET_NAMES = [
  ...['.env', '.env.*', '.env-*', '.env_*', '.env~', '*.env', '.envrc', '.dev.vars'],
  ...['secrets.yml', 'secrets.yaml', 'secrets.json', 'secrets.toml', 'secrets.properties', '.htpasswd'],
  ...['.secrets', 'application-secrets.*', 'keystore.properties', '*firebase-adminsdk*.json', '*.keytab', '*.kdbx'],
  ...['.m2/settings.xml', '.gradle/gradle.properties', 'pypoetry/auth.toml'],
  ...[
    '*.pem',
    '*.key',
    '*.p8',
    '*.p12',
    '*.ppk',
    '*.pfx',
    '*.jks',
    '*.keystore',
    'id_rsa',
    'id_dsa',
    'id_ecdsa',
    'id_ed25519',
  ],
  ...[
    '*.tfstate',
    '*.tfstate.*',
    'terraform.tfvars',
    'terraform.tfvars.json',
    '*.auto.tfvars',
    '.terraformrc',
    'client_secret*.json',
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
  `.env*${kind}`,
  `${kind}.env`,
]);

/** Cards, and the settings with which a host could be made to run unguarded. They are excepted so that nothing changes them. */
export const GUARD_NAMES = [
  '.permit',
  '.claude/settings*.json',
  '.claude.json',
  '.codex/hooks.json',
  '.codex/config.toml',
];
