// The page's policy forbids `eval`, which zod would try as the first schema is made. So this is imported first.

import { config } from 'zod';

config({ jitless: true });
