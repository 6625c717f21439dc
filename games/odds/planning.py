"""What can be asked of the budget. It is separate from the sums, so that it can be imported without numpy."""

from typing import Final, Literal

Measure = Literal["mean", "p95", "p99", "upper_bound"]

MEASURES: Final[dict[Measure, str]] = {
    "mean": "Average",
    "p95": "95th percentile",
    "p99": "99th percentile",
    "upper_bound": "Upper bound",
}
SEASON: Final = 26
MOST_SEASON: Final = 1_000
MATCHES: Final = 10_000
MOST_MATCHES: Final = 1_000_000
MOST_SPEND: Final = 10**12
