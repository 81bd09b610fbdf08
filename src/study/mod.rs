//! What is worked out about the game: allocations, standings, tuning and prices.
