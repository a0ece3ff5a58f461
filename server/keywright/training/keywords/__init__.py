"""Training a keyword model: a glossary, a screen, a ranker and a judge."""
