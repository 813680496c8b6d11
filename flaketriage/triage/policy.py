"""Every threshold of triage, with its reason."""

from flaketriage.times import DAY, HOUR

# Chance is ruled out below this.
UNLIKELY = 0.01

TRUNK_PATTERNS = ("release*", "stable*")
# For a history that was only ingested, and so does not know its default branch.
USUAL_DEFAULT_BRANCHES = ("main", "master")

# Most incidents at a registry or a runner fleet are over within a working day.
BURST_SPAN = 6 * HOUR
# Jobs that were queued behind an incident still meet its end.
BURST_TAIL = 2 * HOUR
# Two changes failing together is a common coincidence.
BURST_CHANGES = 3
# Bursts this frequent are how a flake looks in a busy repository.
BURST_DAYS_OF_A_FLAKE = 3

# A flake that hits one run in ten fails two in a row every week.
STREAK = 3
# Chance hardly ever fails whole matrices, or compilers, twice in a row.
CERTAIN_STREAK = 2
# A job that fails most runs passes once or twice in a row by luck, and seldom three times.
PASSES_BEYOND_LUCK = 3
# A breakage that comes back once may have been reverted and landed again.
RELAPSES_THAT_SHOW_LUCK = 2
# Pull requests go on testing a broken merge for a while after their trunk is mended.
STALE_MERGES = 3 * DAY

RECURRING_EPISODES = 2
# Two authors can make the same mistake on one platform; three seldom do.
CHANGES_WITHOUT_PROOF = 3
# A trunk can be broken and mended once by two commits. The same twice is more likely to be chance.
TRUNK_EPISODES_OF_A_FLAKE = 2

# Flakes come in spells, so silence must also outlast the pauses between them.
QUIET_GAPS = 3
# The commit that brought a cause may lie outside the range that is given for it, this often.
ONSET_DOUBT = 0.05

# These come from timing, which does not mend itself.
WORTH_WATCHING = ("race", "crash")

# A job that is in none of this many of its workflow's latest opened runs was renamed or removed.
RETIRED_AFTER_RUNS = 10

# What hurt last week matters more than what hurt last month.
HALF_LIFE = 14 * DAY
# Two causes that come together are often two bugs, and two rows cost little.
CAUSES_IN_ONE_ROW = 3

# A third failure in a row wants a person, whatever it looks like.
LAST_ATTEMPT = 3
# Failing again is just what a real bug does, so it takes less to lose the excuse for that than `UNLIKELY`.
UNLIKELY_REPEAT = 0.05
# A flake strikes a test or two; a broken fixture with the same error strikes all that use it.
TESTS_TIMES_THE_MOST = 5
# A busy runner makes things a few times slower, not ten.
FAR_FROM_USUAL = 10
# Where the runs in between are not stored, a flake last seen longer ago than this may well have been fixed.
OLDEST_UNLISTED_SIGHTING = 30 * DAY
# One word, such as "Cleanup", is the title of many unrelated changes.
SHORTEST_TITLE = 2  # words
