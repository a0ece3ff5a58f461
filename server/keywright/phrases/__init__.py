"""From prose to candidate phrases, and from a candidate to the words that an author would paste."""
