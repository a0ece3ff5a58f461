- &hook
  id: keywright
  name: keywright
  description: Check the whole manuscript of each changed file.
  entry: keywright check --changed
  language: python
  files: (?i)\.(tex|ltx|latex|rnw|md|markdown|qmd|rmd)$
  require_serial: true # One process loads the models once, and checks a manuscript once for all of its chapters.

- <<: *hook
  id: keywright-installed
  description: The same check, by the keywright that is already on PATH.
  language: system
