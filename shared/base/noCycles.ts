// The command and the job worker import this first, since a schema reads the setting when it is made.

import { z } from 'zod'

// Our schemas check what was parsed from text, which has no cycles. Looking for them takes a quarter of the time.
z.config({ memoizer: { attach() {}, guard() {}, alloc: (_schema, _payload, empty) => empty } })
