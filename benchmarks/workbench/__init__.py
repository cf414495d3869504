"""WorkBench (Styles et al., 2024): workplace requests, scored by the state that they leave."""
