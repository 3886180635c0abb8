"""Whether a fold pays. It changes the prompt, and all that follows the change is then paid for again, once."""

from typing import NamedTuple

from dsh_engine.logs.model import Event, Route
from dsh_engine.prices.caches import CacheRule, RequestEnd, update_request_ends
from dsh_engine.prices.prices import Prices
from dsh_engine.shorten.fold.dsh_config import LONG_CACHE_MS

# Should the session end right after a fold, its input bill is at most this much higher than without folding.
_MOST_AT_RISK = 0.08
# A fold is expected to serve for at most this many times as long as the last one has.
_TIMES_AS_LONG = 3
# Sizes are estimates, so only this share of what earlier folds saved may be spent on the next.
_SAVINGS_AT_RISK = 0.5
# A server that has reported no hit in so many requests is taken to have no cache.
_REQUESTS_TO_JUDGE = 5
# A self-hosted server that reads this many tokens a second keeps nobody waiting.
_QUICK_READING = 5000


class Request(NamedTuple):
    """One request, as the bill sees it.

    `end` counts its messages alone. Of their tokens, `system` are the system prompt. Without folding they would be
    `unfolded` tokens. `tools` is the size of its tool schemas.
    """

    route: Route
    end: RequestEnd
    system: int
    unfolded: int
    tools: int


class Payback:
    """Keeps the input bill so far, with and without folding, in units of one uncached token."""

    def __init__(self, prices: Prices) -> None:
        self._prices = prices
        self.has_long_cache = False
        self._ends: list[RequestEnd] = []
        self._last: Request | None = None
        # How many tokens at the start of the prompt are as they were in the last request.
        self._unchanged = self._unchanged_if_unfolded = 0
        self._bill = self._bill_if_unfolded = 0.0
        self._requests = self._cold_requests = self._requests_at_fold = 0
        self._start_model()

    def _start_model(self) -> None:
        """Forget what the last model's replies showed about its cache."""
        self._reports = 0
        self._has_hit = self._reads_quickly = False

    def note_change(self, tokens_before: int, is_fold: bool) -> None:
        """Note that the prompt has changed after its first `tokens_before` tokens."""
        self._unchanged = min(self._unchanged, tokens_before)
        if is_fold:
            self._requests_at_fold = self._requests
        else:
            self._unchanged_if_unfolded = min(self._unchanged_if_unfolded, tokens_before)

    def note_request(self, request: Request, reply: Event, took_ms: int) -> None:
        """Add a request to both bills, and learn from its reply whether the model has a cache."""
        is_cold, hit_share = self.is_cold(request), self._hit_share(request)
        hits = self._hits(request, self._unchanged)
        hits_if_unfolded = 0 if is_cold else min(self._unchanged_if_unfolded, request.unfolded)
        tools = request.tools * (1 if is_cold else hit_share)
        self._bill += _cost(tools + request.end.tokens, hits, hit_share)
        self._bill_if_unfolded += _cost(tools + request.unfolded, hits_if_unfolded, hit_share)
        self._requests += 1
        if is_cold and self._last is not None:
            self._cold_requests += 1
        if self._is_other_model(request):
            self._start_model()
        else:
            new_tokens = request.end.tokens - self._unchanged
            self._reads_quickly |= new_tokens * 1000 > _QUICK_READING * max(took_ms, 1)
        if reply.usage and reply.usage.prompt:
            self._reports += 1
            self._has_hit |= bool(reply.usage.cached or reply.usage.written)
        update_request_ends(self._ends, 0 if is_cold else self._unchanged, request.end)
        self._last, self._unchanged, self._unchanged_if_unfolded = request, request.end.tokens, request.unfolded

    def is_cold(self, request: Request) -> bool:
        """Whether the whole prompt will be read again anyway, so that a fold costs nothing."""
        if self._last is None or self._is_other_model(request) or self._unchanged <= request.system:
            return True
        return self._rule(request).has_expired(request.end.time - self._last.end.time) or self._has_no_cache(request)

    def can_pay(self, request: Request) -> bool:
        """Whether any fold could pay now. Where a hit is free, as on a self-hosted server, it only adds to the wait."""
        return self.is_cold(request) or self._hit_share(request) > 0

    def worth(self, request: Request, tokens_before: int, gain: int) -> float:
        """Work out what it saves to take `gain` tokens out of what follows the first `tokens_before`.

        That is what the coming requests save, less what this one costs more. It is 0 if too much would be at risk.
        """
        hit_share, tokens = self._hit_share(request), request.end.tokens
        cost_as_it_is = _cost(tokens, self._hits(request, self._unchanged), hit_share)
        cost_if_folded = _cost(tokens - gain, self._hits(request, min(self._unchanged, tokens_before)), hit_share)
        extra_cost = cost_if_folded - cost_as_it_is

        bill_without_folds = _cost(self._bill_if_unfolded + request.unfolded, self._unchanged_if_unfolded, hit_share)
        saved_so_far = bill_without_folds - (self._bill + cost_as_it_is)
        # A loss so far counts in full.
        to_spend = _SAVINGS_AT_RISK * saved_so_far if saved_so_far > 0 else saved_so_far
        if extra_cost > _MOST_AT_RISK * bill_without_folds + to_spend:
            return 0

        cold_share = self._cold_requests / self._requests
        cost_of_keeping_a_token = hit_share + (1 - hit_share) * cold_share
        # The session is taken to go on for as long again. But soon after one fold, more is about to become
        # needless, and the next had better take that too.
        requests_to_come = min(self._requests, _TIMES_AS_LONG * (self._requests - self._requests_at_fold))
        return gain * cost_of_keeping_a_token * requests_to_come - extra_cost

    def _hit_share(self, request: Request) -> float:
        return self._prices.hit_share(request.route, request.end.time)

    def _hits(self, request: Request, unchanged: int) -> int:
        """How many tokens of a request the cache holds, if its first `unchanged` are as before."""
        if self.is_cold(request):
            return 0
        return self._rule(request).hit_tokens(
            min(unchanged, request.end.tokens), request.system, self._ends, request.end
        )

    def _rule(self, request: Request) -> CacheRule:
        rule = self._prices.cache_rule(request.route)
        if self.has_long_cache and rule.lasts_ms:
            return rule._replace(lasts_ms=max(rule.lasts_ms, LONG_CACHE_MS))
        return rule

    def _is_other_model(self, request: Request) -> bool:
        last, route = self._last, request.route
        return last is None or (last.route.provider, last.route.model) != (route.provider, route.model)

    def _has_no_cache(self, request: Request) -> bool:
        """Whether the replies so far show that there is no cache to lose."""
        if self._has_hit:
            return False
        if self._prices.is_self_hosted(request.route):
            # Many such servers cache without saying so. There, only the time that they take tells.
            return self._reads_quickly
        return self._reports >= _REQUESTS_TO_JUDGE


def _cost(tokens: float, hits: int, hit_share: float) -> float:
    """What tokens cost, if `hits` of them are cached and cost `hit_share` of the full price."""
    return tokens - hits * (1 - hit_share)
