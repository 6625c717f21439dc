"""A winnings statement for each player to sign."""

from collections.abc import Iterable

from exports.pdf.paper import INK, MUTED, Paper
from models.office.account import Account, PlayerAccount


def statements_of(account: Account, players: Iterable[PlayerAccount]) -> Paper:
    paper = Paper(account, "Winnings statement")
    for player in players:
        _statement(paper, account, player)
    return paper


def _statement(paper: Paper, account: Account, player: PlayerAccount) -> None:
    paper.masthead()
    paper.say(player.full_name, 16, bold=True)
    facts = [player.hometown, player.name != player.full_name and f"appeared as {player.name}"]
    facts += [f"contestant {player.contestant}", account.episode.winner == player.seat and "won the match"]
    paper.say(" · ".join(fact for fact in facts if fact), 9.5, MUTED)
    paper.ln(5)
    lines, sums, total = player.statement
    paper.grid(("Round", "For", "Amount"), [*lines, *sums], (22, 58, 20), figures=1)
    paper.room_for(78)
    paper.rule(INK, 0.4)
    paper.ln(3)
    paper.style(15, family="display")
    paper.set_x(paper.l_margin + 2)
    paper.cell(60, 8, "Total winnings")
    paper.cell(paper.epw - 64, 8, paper.legible(total), align="R", new_x="LMARGIN", new_y="NEXT")
    paper.ln(8)
    paper.say(f"I, {player.full_name}, agree that {total} is what I won in this episode. It is stated before any tax.")
    for signer in ("Contestant’s signature", "For the production"):
        paper.ln(16)
        paper.set_draw_color(MUTED)
        paper.set_line_width(0.2)
        paper.style(8, MUTED)
        paper.cell(115, 6, signer, border="T")
        paper.cell(10)
        paper.cell(0, 6, "Date", border="T")
    paper.ln(12)
    paper.say(f"From the episode’s log as of entry {len(account.log) - 1}: {account.last_hash}", 7, MUTED)
