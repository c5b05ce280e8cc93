"""`GUARDS=full` runs the limits at their defaults, and the fuzzers for longer. `GUARDS_SEED` picks other inputs."""

import os

FULL = os.environ.get("GUARDS") == "full"
SEED = int(os.environ.get("GUARDS_SEED", "0"))
