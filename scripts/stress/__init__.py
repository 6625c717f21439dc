"""A hard day for real servers on loopback or in network namespaces, each on a scratch folder. Linux only."""

# The trial, and its size in the short form and in the full one. The full form's first four kill 200 times.
TRIALS = {
    "kills-in-play": ("kills.in_play", 3, 140),
    "kills-in-restore": ("kills.in_restore", 1, 20),
    "kills-in-migration": ("kills.in_migration", 1, 25),
    "kills-in-first-start": ("kills.in_first_start", 1, 15),
    "full-disk": ("disk.full", 2, 30),
    "read-only": ("disk.read_only", 5, 20),
    "race": ("crowd.race", 30, 1000),
    "stalled-screen": ("crowd.stalled_screen", 100, 4000),
    "marathon": ("marathon.marathon", 2, 100),
    "generated": ("generated.generated", 2, 40),
    "oversized": ("oversized.oversized", 100, 1500),
    "spare-takeovers": ("spare.takeovers", 2, 100),
    "spare-kills": ("spare.kills_of_the_spare", 1, 50),
    "spare-network": ("spare.bad_network", 2, 50),
}
# The spare's trials run under this, in a network of their own.
APART = ["unshare", "--map-root-user", "--net"]
