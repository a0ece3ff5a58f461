"""LaTeX, read by a small tolerant imitation of TeX: parse, expand the author's macros, note what would be printed."""
