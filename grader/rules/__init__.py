"""Pure judges of evidence, and the oracles that they consult. No worker can read them."""
