"""What the LaTeX and Markdown readers share: from pieces of printed text to lists, abstracts and prose."""
