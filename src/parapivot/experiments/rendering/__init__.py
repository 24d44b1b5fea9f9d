"""Result tables as Markdown and LaTeX, and figures drawn from those tables alone."""
