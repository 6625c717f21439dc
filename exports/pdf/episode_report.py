"""An episode's report: its result, rounds, rulings and the evidence of its deals."""

from datetime import datetime

from exports.pdf.paper import CARD_HEIGHT, CARD_WIDTH, MUTED, RED, Paper
from models.office.account import Account, RoundAccount, SeatInRound

_NAME_WIDTH, _CARDS_WIDTH, _CARDS_A_ROW = 46, 62, 7


def episode_report(account: Account) -> Paper:
    paper = Paper(account, "Episode report")
    paper.masthead()
    _result(paper, account)
    for played in account.rounds:
        _round(paper, account, played)
    for seat, line in account.standing_prizes:
        paper.say(f"{account.players[seat].name}: {line.what}, {line.amount}")
    _rulings(paper, account)
    _evidence(paper, account)
    return paper


def _clock(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000):%H:%M:%S}"


def _result(paper: Paper, account: Account) -> None:
    episode = account.episode
    if episode.status == "continued" and not episode.rehearsal:
        paper.say("This match is continued in another programme, and is paid once, when it ends.", 11, bold=True)
        paper.ln(3)
    elif episode.rehearsal or episode.status != "finished":
        what = "a rehearsal" if episode.rehearsal else episode.status
        paper.say(f"This episode is {what}. It counts for nothing, and nothing below is owed.", 11, RED, bold=True)
        paper.ln(3)
    rows = [
        (
            player.name,
            player.hometown,
            "Winner" if player.seat == episode.winner else "",
            player.score if account.chips else "",
            player.statement.total,
        )
        for player in account.players
    ]
    head = ("Player", "Hometown", "", "Chips" if account.chips else "", "Winnings")
    paper.grid(head, rows, (36, 26, 10, 13, 15), figures=2)


def _round(paper: Paper, account: Account, played: RoundAccount) -> None:
    paper.section(played.heading)
    if played.result:
        paper.say(played.result, 9, MUTED)
        paper.ln(1)
    for seat, held in played.hands:
        _hand(paper, account.players[seat].name, held)


def _hand(paper: Paper, name: str, held: SeatInRound) -> None:
    rows = -(-len(held.cards) // _CARDS_A_ROW)
    paper.room_for(max(rows * (CARD_HEIGHT + 1), 9 * len(held.awards), 14) + 4)
    paper.rule()
    left, top, page = paper.l_margin, paper.y + 1.8, paper.page
    for at, card in enumerate(held.cards):
        row, column = divmod(at, _CARDS_A_ROW)
        paper.card(left + _NAME_WIDTH + column * (CARD_WIDTH + 1), top + row * (CARD_HEIGHT + 1), card)
    paper.set_xy(left, top)
    for text, bold in ((name, True), (held.hand, False)):
        if text:
            paper.style(9, bold=True) if bold else paper.style(8.5, MUTED)
            paper.multi_cell(_NAME_WIDTH - 3, 4.4, paper.legible(text), align="L", new_x="LMARGIN", new_y="NEXT")
    bottom = max(paper.y, top + rows * (CARD_HEIGHT + 1) - 1)
    paper.set_y(top)
    paper.style(9)
    for award in held.awards:
        paper.set_x(left + paper.epw - 22)
        paper.cell(22, 4.4, paper.legible(award.amount), align="R")
        paper.set_x(left + _NAME_WIDTH + _CARDS_WIDTH)
        paper.multi_cell(44, 4.4, paper.legible(award.what), align="L", new_x="LMARGIN", new_y="NEXT")
    paper.set_y(max(bottom if paper.page == page else 0, paper.y) + 1.8)


def _rulings(paper: Paper, account: Account) -> None:
    paper.section("Rulings and corrections")
    undone = {True: " (undone)", False: ""}
    rows = [
        (str(told["number"]), _clock(told["at"]), told["by"], told["what"] + undone[told["undone"]], told["why"])
        for told in account.log
        if told["kind"] in ("ruling", "undo", "redo", "rename")
    ]
    if rows:
        paper.grid(("Entry", "Time", "By", "What", "Why"), rows, (8, 11, 13, 38, 30))
    else:
        paper.say("There were none.", colour=MUTED)


def _evidence(paper: Paper, account: Account) -> None:
    paper.section("The deals")
    paper.say(
        "Each fingerprint was logged before the deal’s first card was turned. It is the SHA-256 of the line beneath "
        "it: a random salt, then the cards from slot 1, or each seat’s hand. Any SHA-256 tool checks it. Put the "
        "line in place of LINE, with a single space wherever it wraps, and compare the answer:",
        9,
    )
    paper.ln(1)
    paper.say("printf %s 'LINE' | shasum -a 256", 9, bold=True)
    paper.say("python -c \"import hashlib; print(hashlib.sha256(b'LINE').hexdigest())\"", 9, bold=True)
    for dealt in account.deals:
        paper.room_for(26)
        paper.ln(2)
        paper.rule()
        paper.ln(2)
        unused = "" if dealt["used"] else " · later reshuffled, undone or replayed"
        paper.say(f"{dealt['title']} · entry {dealt['entry']} at {_clock(dealt['at'])}{unused}", 9, bold=True)
        paper.say(dealt["fingerprint"], 8.5, MUTED)
        paper.say(dealt["line"] or "Secret until the episode is finished.", 8.5)
    paper.section("The log’s last hash")
    paper.say(account.last_hash, 10, bold=True)
    paper.ln(1)
    paper.say(
        f"It seals entries 0 to {len(account.log) - 1}: changing any of them changes it, unless a name is erased. "
        "Someone with the data folder could rewrite the whole log, so this page is evidence only while it is kept "
        "apart from that folder.",
        9,
        MUTED,
    )
