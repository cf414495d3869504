"""From tokens to meanings. Every reading has a cost, and the cheapest that covers every word wins."""
