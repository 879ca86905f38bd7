"""What the fork server does after its imports, so that the processes that it forks need not."""

import gc

from onceward.policy.loading import policy_for_url

# Pydantic builds the policy's validators on their first use, which is half of a forked start.
policy_for_url("http://127.0.0.1:9")
# A collection writes to every object that it visits, so each fork would copy the server's memory.
gc.freeze()
