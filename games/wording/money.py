"""Writing amounts down. Amounts are whole units: there are no cents in a game show."""

import re
from functools import lru_cache
from typing import Final

from babel import Locale
from babel.numbers import format_currency, format_decimal, get_currency_name, get_currency_symbol

POINTS: Final = "points"
# Signs that the fonts of the board and the paperwork lack, such as the taka's. The currency's code is written instead.
_NOT_DRAWN: Final = re.compile("[\u058f\u0780-\u0dff\u1200-\u17ff\u20bc\u20be]")
# They also lack French's narrow space between thousands, and Adlam's reversed comma.
_SEPARATORS: Final = str.maketrans("\u202f\u2e41", "\xa0,")
_WORD_OR_SIGN: Final = re.compile(r"\w+|[^\w\s.,-]")


@lru_cache(maxsize=4096)
def money_text(amount: int, currency: str, locale: str, template: str = "") -> str:
    """An amount as the locale writes that currency, or as `template` has it, such as "{amount} points".

    A view's `score_style` holds the last three arguments.
    """
    if template or currency == POINTS:
        text = (template or "{amount} points").replace("{amount}", format_decimal(amount, locale=locale))
    else:
        pattern = re.sub(r"\.0+", "", Locale.parse(locale).currency_formats["standard"].pattern)
        if _NOT_DRAWN.search(get_currency_symbol(currency, locale)):
            pattern = re.sub(r"(?<=0)¤", "\xa0¤", re.sub(r"¤(?=-?#)", "¤\xa0", pattern)).replace("¤", "¤¤")
        text = format_currency(amount, currency, pattern, locale=locale, currency_digits=False)
    return text.translate(_SEPARATORS)


def names_currency(template: str, currency: str, locale: str) -> bool:
    """Whether all that a template puts beside the amount is the currency's own sign, code or name."""
    names = [currency]
    for language in (locale, "en"):
        names += [get_currency_symbol(currency, language), *(get_currency_name(currency, n, language) for n in (1, 2))]
    words = set(_WORD_OR_SIGN.findall(template.replace("{amount}", " ").casefold()))
    return bool(words) and words <= set(_WORD_OR_SIGN.findall(" ".join(names).casefold()))
