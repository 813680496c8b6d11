"""Every threshold of triage, with its reason."""

from flaketriage.times import DAY, HOUR

# Chance is ruled out below this.
UNLIKELY = 0.01

TRUNK_PATTERNS = ("release*", "stable*")
# For a history that was only ingested, and so does not know its default branch.
USUAL_DEFAULT_BRANCHES = ("main", "master")

# Most incidents at a registry or a runner fleet are over within a working day.
BURST_SPAN = 6 * HOUR
# Two changes failing together is a common coincidence.
BURST_CHANGES = 3
# Bursts this frequent are how a flake looks in a busy repository.
BURST_DAYS_OF_A_FLAKE = 3

# A flake that hits one run in ten fails two in a row every week.
STREAK = 3
DETERMINISTIC_STREAK = 2
# Pull requests go on testing a broken merge for a while after their trunk is mended.
STALE_MERGES = 3 * DAY

RECURRING_EPISODES = 2
# Two authors can make the same mistake on one platform; three seldom do.
CHANGES_WITHOUT_PROOF = 3

# Flakes come in spells, so silence must also outlast the pauses between them.
QUIET_GAPS = 3

# These come from timing, which does not mend itself.
WORTH_WATCHING = ("race", "crash")

# A job that is in none of this many of its workflow's latest opened runs was renamed or removed.
RETIRED_AFTER_RUNS = 10

# What hurt last week matters more than what hurt last month.
HALF_LIFE = 14 * DAY

# A third failure in a row wants a person, whatever it looks like.
LAST_ATTEMPT = 3
# Fail-fast stops the other legs within moments of the first failure.
FAIL_FAST_DELAY = 300
