"""Writing an amount of money. Amounts are US dollars everywhere, until they are shown."""

from enum import StrEnum


class Currency(StrEnum):
    USD = "USD"
    CNY = "CNY"

    @property
    def symbol(self) -> str:
        return "¥" if self is Currency.CNY else "$"


def format_money(amount: float, currency: Currency = Currency.USD) -> str:
    """Cents, or as many more digits as a small amount needs not to look like nothing."""
    size, sign = abs(amount), "−" if amount < 0 else ""
    if 0 < size < 0.00005:
        return f"{sign}<{currency.symbol}0.0001"
    digits = 4 if 0 < size < 0.00995 else 2 if size < 999.995 else 0
    return f"{sign}{currency.symbol}{size:,.{digits}f}"
