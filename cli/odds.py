"""paycards odds"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from cli.shared.options import data_option
from games.odds.planning import MOST_MATCHES, MOST_SEASON, MOST_SPEND, SEASON, Measure
from games.refusal import BadInput

if TYPE_CHECKING:
    from games.odds.sheet import Section

_BAR = 20
_QUICK = 1_000
_FEWEST = 100


class _Amount(click.IntRange):
    name = "amount in digits alone"  # click's refusal says: '5.000' is not a valid amount in digits alone


@click.command()
@click.argument("show")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option(
    "--season", type=click.IntRange(1, MOST_SEASON), default=SEASON, show_default=True, help="Episodes in a season."
)
@click.option(
    "--simulate",
    type=click.IntRange(0, MOST_MATCHES),
    default=_QUICK,
    show_default=True,
    help="Episodes to simulate. 10000 has a third of the sampling error; 0 gives the exact bonus odds alone.",
)
@click.option("--players", type=int, help="How many play. The default is the fewest that the show takes.")
@click.option(
    "--fit", "spend", type=_Amount(1, MOST_SPEND), metavar="N", help="Propose prizes for this spend on a season."
)
@click.option(
    "--by",
    "measure",
    type=click.Choice(get_args(Measure)),
    default="p95",
    show_default=True,
    help="The cost that --fit keeps within the spend.",
)
@click.option("--seed", type=int, default=0, help="Another seed simulates other matches.")
@data_option
def odds(
    show: str,
    as_json: bool,
    season: int,
    simulate: int,
    players: int | None,
    spend: int | None,
    measure: Measure,
    seed: int,
    data: Path,
) -> None:
    """Work out a show's odds and what it will cost."""
    from games.odds.fitting import fit, prize_name, repriced, summary
    from games.odds.report import Report, bonus_odds, estimates
    from games.odds.sheet import bonus_sheet, sheet
    from games.shows.problems import key_text
    from models.shows.library import Shows

    if 0 < simulate < _FEWEST:
        raise BadInput("too_few", f"Simulate at least {_FEWEST} episodes, or 0 for the exact odds alone.")
    given = Shows(data).named_or_at(show).passed()
    seats, money = given.seats[0] if players is None else players, given.voice().money
    found = fit(given, seats, season, spend, measure) if spend else None
    prizes = found.prizes if found else {}
    priced = repriced(given, prizes)
    report: Report = {"title": priced.title, "currency": priced.money.currency, "bonus": bonus_odds(priced)}
    with click.progressbar(
        length=simulate,
        label="Simulating",
        file=sys.stderr,
        hidden=not (simulate and sys.stderr.isatty()),
    ) as bar:
        for done, latest in estimates(priced, seats, simulate, season, seed):
            report = latest or report
            if latest:
                bar.label = f"About {money(round(latest['cost']['episode']['mean']['value']))} an episode"
            bar.update(round(done * simulate) - bar.pos)
    if as_json:
        fitted = {"fit": {key_text(key): amount for key, amount in prizes.items()}} if prizes else {}
        click.echo(json.dumps(report | fitted, indent=2))
        return
    click.secho(given.title, bold=True)
    if found and spend:
        click.secho("\nProposed prizes", bold=True)
        click.echo(summary(given, found, season, spend, measure))
        click.echo("The figures further down are for these prizes. The show’s file is unchanged.\n")
    for key, amount in prizes.items():
        click.echo(f"  {prize_name(given, key):<36}{money(given.prizes()[key]):>12} to {money(amount)}")
    if simulate:
        for section in sheet(priced, report):
            _print(section)
    elif report["bonus"]:
        _print(bonus_sheet(priced))
    else:
        click.echo("This show has no bonus round, so all of its odds come from simulating.")


def _print(section: "Section") -> None:
    click.secho(f"\n{section.title}", bold=True)
    click.echo(click.wrap_text(section.note))
    for chart in section.charts:
        click.echo(f"\n  {chart.title}. {chart.note}".rstrip())
        width = max(16, *(len(bar.label) for bar in chart.bars))
        for bar in chart.bars:
            drawn = "#" * round(bar.length * _BAR)
            click.echo(f"    {bar.label:<{width}} {bar.text:>14} {bar.error:<12} {drawn}".rstrip())
