"""What a token costs: list prices, the user's own, and how money is written. Start at `prices.Prices`.

A rule on when a price holds goes into `rates.PriceList.tiers`, as `peak_hours` does. A provider's cache is one line in
`caches`, and how it is paid is a pattern in `billing`.
"""
